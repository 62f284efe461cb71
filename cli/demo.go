package cli

import (
	"context"

	"rouse/cli/api"
)

// DemoCommand is `rouse demo`.
type DemoCommand struct {
	Output
	Connection
}

func (d *DemoCommand) Run(ctx context.Context, env *Env) error {
	c := d.open(env, d.JSON)
	return c.drive(ctx, func() ([]api.Run, error) {
		started, err := api.StartDemo(ctx, c)
		if err == nil {
			c.screen.Warn("This agent follows a script, not a model. Its tools, worktree and commit are real.")
		}
		return started.StartDemo.Runs, err
	})
}
