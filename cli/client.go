package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/cli/api"
	"rouse/cli/render"
	"rouse/cli/terminal"
	"rouse/fault"
)

// patience covers a restart of the server.
const patience = time.Minute

// client is what a command needs to talk to the server and to the user.
type client struct {
	server *api.Client
	screen *render.Screen
	flags  []string
	stdin  io.Reader
	// terminal is set while the command can ask its user. Only the holder of an open render.Question reads it.
	terminal *terminal.Terminal
	// refusals is what the transcripts have shown so far.
	refusals refusals
	// steered holds, by the id of a run that was going already, the message that this command sent to it.
	steered map[string]string
}

// Client finds the server and the token by the flags, then the environment, then the data directory.
func (c Connection) Client(getenv func(string) string) *api.Client {
	return &api.Client{Locate: c.locator(getenv), Patience: patience, OnOutage: func() {}}
}

func (c Connection) open(env *Env, asJSON bool) *client {
	screen := render.NewScreen(env.stdout, env.stderr, render.Options{
		JSON:   asJSON,
		Colour: env.getenv("NO_COLOR") == "" && env.getenv("TERM") != "dumb",
	})
	server := c.Client(env.getenv)
	server.OnOutage = func() { screen.Warn("Lost the server. Trying again for a minute.") }
	return &client{server: server, screen: screen, flags: c.flags(), stdin: env.stdin, steered: map[string]string{}}
}

// MakeRequest sends a request once, and says how to start a server if there is none.
func (c *client) MakeRequest(ctx context.Context, req *graphql.Request, resp *graphql.Response) error {
	err := c.server.MakeRequest(ctx, req, resp)
	if fault.CodeOf(err) == fault.Unavailable {
		return fmt.Errorf("%w\nStart one with `make run` or `rouse serve`, or name another with --server or --data", err)
	}
	return err
}

// prompt asks for the answer to a question, and gives the line that is typed next. showErr is from showing the question.
func (c *client) prompt(question *render.Question, showErr error) (<-chan string, error) {
	typed, readErr := c.terminal.NextLine()
	if err := cmp.Or(showErr, readErr, question.Prompt()); err != nil {
		return nil, fmt.Errorf("use the terminal: %w", err)
	}
	return typed, nil
}

// command spells a command that reaches the same server as this one.
func (c *client) command(name string, arguments ...string) string {
	return render.Command(slices.Concat([]string{program()}, strings.Fields(name), c.flags, arguments)...)
}

// program names this one so that it can be called from any directory, even if it is not on the PATH.
func program() string {
	if absolute, err := filepath.Abs(os.Args[0]); err == nil && filepath.Base(os.Args[0]) != os.Args[0] {
		return absolute
	}
	return os.Args[0]
}

func getRun(ctx context.Context, server graphql.Client, id string) (api.Run, error) {
	found, err := api.GetRun(ctx, server, id)
	if err != nil {
		return api.Run{}, err
	}
	if found.Run == nil {
		return api.Run{}, fault.New(fault.NotFound, "there is no run %s in a workspace of yours", id)
	}
	return *found.Run, nil
}

// optional turns an empty string into GraphQL's null.
func optional[T ~string](value T) *T {
	if value == "" {
		return nil
	}
	return &value
}
