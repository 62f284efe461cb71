package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"rouse/cli/render"
	"rouse/server"
)

type backupCommand struct {
	File string `arg:"" type:"path" help:"The file to write. It holds the server's keys."`
	server.Storage
}

func (c *backupCommand) Run(ctx context.Context) error {
	// An interrupt leaves time to remove what is half made.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return c.Backup(ctx, c.File, func(warning string) { fmt.Fprintln(os.Stderr, "warning:", render.Plain(warning)) })
}

type restoreCommand struct {
	File string `arg:"" type:"path" help:"A file that rouse backup wrote."`
	server.Storage
}

func (c *restoreCommand) Run(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return c.Restore(ctx, c.File)
}
