package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"rouse/cli"
	"rouse/cli/render"
	"rouse/server"
)

type serveCommand struct{ server.Config }

func (c *serveCommand) Run(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	node, err := server.Start(ctx, c.Config, server.RealHost())
	if err != nil {
		return err
	}
	defer node.Close()
	if err := node.Welcome(ctx, os.Stdout, c.clientCommand); err != nil {
		return err
	}
	if err := node.Wait(ctx); err != nil {
		return err
	}
	// A second signal cuts the drain short, and one after the drain ends the process at once.
	draining, hurry := signal.NotifyContext(context.WithoutCancel(ctx), os.Interrupt, syscall.SIGTERM)
	defer hurry()
	stop()
	node.Drain(draining)
	return nil
}

// clientCommand works from any directory when pasted into a shell.
func (c *serveCommand) clientCommand(subcommand string) string {
	program, err := os.Executable()
	if err != nil {
		program = os.Args[0]
	}
	words := []string{program, subcommand}
	if c.Data != cli.DefaultDataDir() {
		words = append(words, "--data", c.Data)
	}
	return render.Command(words...)
}
