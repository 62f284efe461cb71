package cli

import (
	"context"

	"rouse/cli/api"
)

const demoWorkspace = "demo"

// DemoCommand is `rouse demo`.
type DemoCommand struct {
	Output
	Connection
}

func (d *DemoCommand) Run(ctx context.Context, env *Env) error {
	c := d.open(env, d.JSON)
	installation, err := api.GetInstallation(ctx, c)
	if err != nil {
		return err
	}
	// The conversation does not exist yet, so the whole workspace is attended. One that is still to be made has no rule that asks.
	var attended scope
	for _, edge := range installation.Workspaces.Edges {
		if edge.Node.Name == demoWorkspace {
			attended.workspaceID = edge.Node.Id
		}
	}
	return c.drive(ctx, attended, func() ([]api.Run, error) {
		started, err := api.StartDemo(ctx, c)
		if err == nil {
			c.screen.Warn("This agent follows a script, not a model. Its tools, worktree and commit are real.")
		}
		return started.StartDemo.Runs, err
	})
}
