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

type doctorCommand struct{ server.Config }

func (c *doctorCommand) Run(ctx context.Context) error {
	// Neither an interrupt nor a closed pipe kills the process before it has removed its scratch files.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	var checks, failed int
	server.Examine(ctx, c.Config, server.RealHost(), func(found server.Finding) {
		if checks++; found.Health == server.Broken {
			failed++
		}
		if ctx.Err() == nil {
			fmt.Printf("%-4s  %-10s  %s\n", found.Health, found.Subject, render.Plain(found.Text))
		}
	})
	if failed > 0 && ctx.Err() == nil {
		return fmt.Errorf("%d of %d checks failed", failed, checks)
	}
	return context.Cause(ctx)
}
