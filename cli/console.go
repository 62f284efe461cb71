package cli

import (
	"context"
	"net/url"

	"rouse/cli/api"
)

// ConsoleCommand is `rouse console`.
type ConsoleCommand struct{ Connection }

// Run puts the token in the link's fragment, which a browser sends to no server or proxy.
func (command *ConsoleCommand) Run(ctx context.Context, env *Env) error {
	c := command.open(env, false)
	made, err := api.CreateToken(ctx, c, "Console")
	if err != nil {
		return err
	}
	endpoint, err := c.server.Locate()
	if err != nil {
		return err
	}
	c.screen.Export(endpoint.URL + "/#token=" + url.QueryEscape(made.CreateToken.Secret) + "\n")
	c.screen.Note("The link holds a new token of yours, which works until it is revoked. Do not share it.")
	return c.screen.Err()
}
