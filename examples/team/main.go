// Command team takes a team of agents through one orchestration on a running server, and narrates it.
// It knows the server only through the GraphQL API. Its model is a script, so it needs no key.
package main

import (
	"context"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"

	"rouse/cli"
)

// timeLimit ends the example on a server that cannot run two agents at once, where each would wait for the other.
const timeLimit = 2 * time.Minute

func main() {
	var connection cli.Connection
	kong.Parse(&connection, kong.Name("team"), kong.Description("Watch a scripted team of agents carry out an orchestration."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	_, err := play(ctx, connection.Client(os.Getenv), os.Stdout)
	stop()
	os.Exit(cli.Report(err, os.Stderr))
}
