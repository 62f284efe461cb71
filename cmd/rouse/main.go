// Command rouse is the server and its command-line client.
package main

import (
	"context"
	"os"

	"github.com/alecthomas/kong"

	"rouse/cli"
	"rouse/release"
	"rouse/runtime/sandbox/supervisor"
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Start the server."`
	Doctor  doctorCommand  `cmd:"" help:"Check what the server needs, and say how to mend it. Takes the flags of serve."`
	Backup  backupCommand  `cmd:"" help:"Write the database, keys and worktrees to one file. The server may be running."`
	Restore restoreCommand `cmd:"" help:"Fill an empty data directory from a backup."`
	cli.Commands
	Schema  schemaCommand    `cmd:"" help:"Print the GraphQL schema. Needs no server."`
	Build   versionCommand   `cmd:"" name:"version" help:"Print the version, commit, Go release and platform of this program."`
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	supervisor.Main()

	parser := kong.Must(&commands{},
		kong.Name("rouse"), kong.Description("Run coding agents on a server, and watch them work."),
		kong.Vars{"version": release.Version, "data_dir": cli.DefaultDataDir()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(context.Background(), (*context.Context)(nil)),
		kong.Bind(cli.NewEnv(os.Stdin, os.Stdout, os.Stderr, os.Getenv)),
	)
	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	command, err := parser.Parse(arguments)
	if err == nil {
		err = command.Run()
	}
	os.Exit(cli.Report(err, os.Stderr))
}
