package cli

import (
	"context"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

const maxListed = 1000

// RunsCommand is `rouse runs`.
type RunsCommand struct {
	Limit  int    `short:"n" default:"20" help:"How many to list, up to 1000."`
	Status string `placeholder:"STATUS" help:"Only runs that are pending, running, completed or error. A stopped run counts as error, and an undelivered one as completed."`
	JSON   bool   `name:"json" help:"Print one JSON object a line."`
	Connection
}

func (r *RunsCommand) Run(ctx context.Context, env *Env) error {
	if r.Limit < 1 || r.Limit > maxListed {
		return fault.New(fault.BadInput, "--limit goes from 1 to %d", maxListed)
	}
	// The table spells a status in lower case, and JSON in upper case.
	status := optional(domain.RunStatus(strings.ToUpper(r.Status)))
	if status != nil && !slices.Contains(status.Values(), string(*status)) {
		return fault.New(fault.BadInput, "--status is one of %s", strings.ToLower(strings.Join(status.Values(), ", ")))
	}
	c := r.open(env, r.JSON)
	runs, err := c.listRuns(ctx, r.Limit, status)
	if err != nil {
		return err
	}
	if len(runs) == 0 {
		c.screen.Note("No runs.")
		return nil
	}
	c.screen.Runs(runs)
	return c.screen.Err()
}

func (c *client) listRuns(ctx context.Context, limit int, status *domain.RunStatus) (runs []*api.ListedRun, err error) {
	found, err := api.ListRuns(ctx, c, limit, status)
	if err != nil {
		return nil, err
	}
	for _, edge := range found.Runs.Edges {
		runs = append(runs, edge.Node)
	}
	return runs, nil
}
