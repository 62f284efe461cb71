package cli

import (
	"context"

	"rouse/cli/api"
)

// AdaptersCommand is `rouse adapters`.
type AdaptersCommand struct {
	JSON bool `name:"json" help:"Print one JSON object a line."`
	Connection
}

func (a *AdaptersCommand) Run(ctx context.Context, env *Env) error {
	c := a.open(env, a.JSON)
	found, err := api.GetAdapters(ctx, c)
	if err != nil {
		return err
	}
	c.screen.Adapters(found.Adapters)
	return c.screen.Err()
}
