package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/fault"
)

// DiffCommand is `rouse diff`.
type DiffCommand struct {
	RunChoice
	Stat         bool   `help:"List the commits and files, without the patch."`
	Conversation bool   `help:"Show everything that the run's conversation has changed so far."`
	Repo         string `placeholder:"NAME" help:"Show only this repo. A patch is of one repo, so piping it needs this if several changed."`
	Connection
}

func (d *DiffCommand) Run(ctx context.Context, env *Env) error {
	c := d.open(env, false)
	run, err := d.findWriter(ctx, c)
	if err != nil {
		return err
	}
	repos, err := d.read(ctx, c, run)
	if err != nil {
		return err
	}
	var names []string
	for _, repo := range repos {
		names = append(names, repo.Name)
	}
	if d.Repo != "" {
		repos = slices.DeleteFunc(repos, func(repo api.RepoPatch) bool { return !strings.EqualFold(repo.Name, d.Repo) })
	}
	piped := c.screen.Piped() && !d.Stat
	switch {
	case len(names) == 0 && d.Conversation:
		c.screen.Note("The conversation has changed nothing.")
	case len(names) == 0:
		c.screen.Note("The run has changed nothing. For its whole conversation: %s", c.command("diff", "--conversation", run.Id))
	case len(repos) == 0:
		return fault.New(fault.NotFound, "no repo named %q has changed. These have: %s", d.Repo, strings.Join(names, ", "))
	case piped && len(repos) > 1:
		return fault.New(fault.BadInput, "a patch is of one repo. Choose one with --repo: %s", strings.Join(names, ", "))
	}
	var outcome error
	for _, repo := range repos {
		flaw := d.flaw(repo)
		switch {
		case d.Stat:
			c.screen.Stat(repo.RepoDiff)
		case !piped:
			c.screen.Heading(repo.Name)
			c.screen.Patch(repo.Patch)
		case flaw == "":
			c.screen.Export(repo.Patch)
		default:
			// The next command of a pipeline would apply part of a patch, whatever this one's exit code.
			flaw, outcome = flaw+", so it is not written", exitFailed
		}
		if flaw != "" {
			c.screen.Warn("The diff of %s %s. To get the work as it is: %s", repo.Name, flaw, c.command("fetch", run.Id))
		}
	}
	return cmp.Or(c.screen.Err(), outcome)
}

func (d *DiffCommand) flaw(repo api.RepoPatch) string {
	switch {
	case repo.Truncated:
		return "is truncated at the server's limit"
	case !repo.Exact && !d.Stat:
		return "is not exact, because some of its bytes are not UTF-8"
	}
	return ""
}

func (d *DiffCommand) read(ctx context.Context, c *client, run api.Run) ([]api.RepoPatch, error) {
	if d.Conversation {
		found, err := api.GetConversationDiff(ctx, c, run.ConversationID, !d.Stat)
		if err != nil || found.Conversation == nil || found.Conversation.Diff == nil {
			return nil, err
		}
		return found.Conversation.Diff.Repos, nil
	}
	found, err := api.GetRunDiff(ctx, c, run.Id, !d.Stat)
	if err != nil {
		return nil, err
	}
	if found.Run == nil || found.Run.Diff == nil {
		return nil, fault.New(fault.NotFound, "the run has no diff of its own: it can only read, has not started, or is a subagent.\nFor its whole conversation: %s",
			c.command("diff", "--conversation", run.Id))
	}
	return found.Run.Diff.Repos, nil
}
