package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

const minShortID = 4

// RunChoice is the argument of the commands that act on a run's work.
type RunChoice struct {
	ID string `arg:"" name:"run" optional:"" help:"The run's id, or its start or end. Default: the newest run of the current checkout."`
}

// find returns the run that is named, or else the current checkout's newest that fits. what describes such a run.
func (r RunChoice) find(ctx context.Context, c *client, what string, fits func(*api.RecentRun) bool) (api.Run, error) {
	if r.ID != "" {
		return c.namedRun(ctx, r.ID)
	}
	newest, err := c.newestHere(ctx, what, fits)
	if err != nil {
		return api.Run{}, err
	}
	run, err := getRun(ctx, c, newest.Id)
	if err == nil {
		c.screen.Note("@%s · run %s", run.Agent.Name, run.Id)
	}
	return run, err
}

func anyRun(*api.RecentRun) bool { return true }

// findWriter is find for the commands that act on what a run changed.
func (r RunChoice) findWriter(ctx context.Context, c *client) (api.Run, error) {
	return r.find(ctx, c, "run that could change files", func(run *api.RecentRun) bool { return run.Mode == domain.ModeChat && run.StartedAt != nil })
}

// newestHere takes a checkout that is one of a conversation's worktrees for that conversation's own.
func (c *client) newestHere(ctx context.Context, what string, fits func(*api.RecentRun) bool) (*api.RecentRun, error) {
	here, err := openClone(ctx, ".")
	if err != nil {
		return nil, fault.New(fault.NotARepository, "%w\nGo to a checkout, or give an id. For the runs: %s", err, c.command("runs"))
	}
	recent, err := c.recentRuns(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range recent {
		for _, tree := range run.Conversation.Worktrees {
			if run.SpawnedByID == nil && fits(run) && (here.isOf(tree.Repo.Source) || here.isAt(tree.Path)) {
				return run, nil
			}
		}
	}
	return nil, fault.New(fault.NotFound, "%s has no %s. For the runs of every checkout: %s", here.dir, what, c.command("runs"))
}

func (c *client) recentRuns(ctx context.Context) (runs []*api.RecentRun, err error) {
	found, err := api.ListRecentRuns(ctx, c, maxListed)
	if err != nil {
		return nil, err
	}
	for _, edge := range found.Runs.Edges {
		runs = append(runs, edge.Node)
	}
	return runs, nil
}

func (c *client) namedRun(ctx context.Context, given string) (api.Run, error) {
	id, err := c.fullID(ctx, "run", given, idOfRun)
	if err != nil {
		return api.Run{}, err
	}
	return getRun(ctx, c, id)
}

func idOfRun(run *api.RecentRun) string { return run.Id }

// fullID completes an id from the recent runs.
func (c *client) fullID(ctx context.Context, noun, given string, idOf func(*api.RecentRun) string) (string, error) {
	return completeID(noun, given, func() (ids []string, err error) {
		recent, err := c.recentRuns(ctx)
		for _, run := range recent {
			ids = append(ids, idOf(run))
		}
		return ids, err
	})
}

// completeID takes the start or the end of one of the recent ids. Ids of the same time start alike, and end differently.
func completeID(noun, given string, recent func() ([]string, error)) (string, error) {
	if uuid.Validate(given) == nil {
		return given, nil
	}
	if len(given) < minShortID {
		return "", fault.New(fault.BadInput, "%q is too short for a %s's id: give at least %d characters of its start or end", given, noun, minShortID)
	}
	ids, err := recent()
	if err != nil {
		return "", err
	}
	part := strings.ToLower(given)
	ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, part) && !strings.HasSuffix(id, part) })
	slices.Sort(ids)
	switch ids = slices.Compact(ids); len(ids) {
	case 0:
		return "", fault.New(fault.NotFound, "no recent %s has an id that starts or ends with %q", noun, given)
	case 1:
		return ids[0], nil
	}
	return "", fault.New(fault.BadInput, "%q fits %d %ss: give more of the id, or its end", given, len(ids), noun)
}
