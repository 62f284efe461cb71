package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"rouse/cli/api"
	"rouse/fault"
)

// drive starts runs, if start gives any, and watches them and their goals to their ends. The first interrupt
// stops them, even one that comes while they are being started. A second kills this process.
func (c *client) drive(ctx context.Context, attended scope, start func() ([]api.Run, error)) error {
	interrupted, release := onInterrupt(func() { c.screen.Warn("Stopping. Press Ctrl-C again to leave at once.") })
	defer release()

	leave, err := c.attend(interrupted, attended)
	if interrupted.Err() != nil && err != nil {
		return exitStopped
	} else if err != nil {
		return err
	}
	defer leave()

	runs, err := start()
	if err != nil {
		return err
	}
	if len(runs) == 0 {
		return c.screen.Err()
	}

	ended, err := c.pursue(ctx, interrupted, runs)
	if err != nil {
		return err
	}
	if runs, err = c.takenOver(ctx, ended); err != nil {
		return err
	}
	later, err := c.pursue(ctx, interrupted, runs)
	if err != nil {
		return err
	}
	ended = append(ended, later...)
	segments, goals, err := c.followGoals(ctx, interrupted, ended)
	if err != nil {
		return err
	}
	ended = append(ended, segments...)
	err = cmp.Or(c.conclude(ctx, ended), c.offerPlan(ctx, interrupted, ended))
	return cmp.Or(err, verdict(ended, goals))
}

// pursue watches runs, then their recoveries and those that their failed checks were sent back to, and returns them all in that order.
func (c *client) pursue(ctx, interrupted context.Context, runs []api.Run) (all []api.Run, err error) {
	for len(runs) > 0 {
		if len(all) > 0 {
			c.screen.Gap()
		}
		ended, err := c.watchOrStop(ctx, interrupted, runs)
		if err != nil {
			return nil, err
		}
		all = append(all, ended...)
		if runs, err = c.continuations(ctx, ended); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// continuations needs no wait, since a run is closed and continued in one transaction.
func (c *client) continuations(ctx context.Context, ended []api.Run) (next []api.Run, err error) {
	for _, run := range ended {
		if !run.Continued {
			continue
		}
		found, err := api.GetRunsCausedBy(ctx, c.server.Resending(), run.Id, run.ConversationID, run.AgentID)
		if err != nil {
			return nil, err
		}
		for _, edge := range found.Runs.Edges {
			// The one run that a failed run causes is its recovery.
			if edge.Node.CheckRound > run.CheckRound || run.Failed() {
				next = append(next, *edge.Node)
			}
		}
	}
	return next, nil
}

func (c *client) watchOrStop(ctx, interrupted context.Context, runs []api.Run) ([]api.Run, error) {
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	stopped := make(chan error, 1)
	disarm := context.AfterFunc(interrupted, func() {
		err := c.stopAll(ctx, runs)
		if err != nil {
			stopWatching()
		}
		stopped <- err
	})
	ended, err := c.watch(watching, runs)
	if !disarm() {
		err = cmp.Or(<-stopped, err)
	}
	return ended, err
}

// stopAll goes from the last, so that no run starts in the place of one that was just stopped.
func (c *client) stopAll(ctx context.Context, runs []api.Run) error {
	for _, run := range slices.Backward(runs) {
		if _, err := api.StopRun(ctx, c.server.Resending(), run.Id); err != nil {
			return fault.New(fault.CodeOf(err), "%w\nThe run may still be going. To stop it: %s", err, c.command("stop", run.Id))
		}
	}
	return nil
}

// onInterrupt catches one SIGINT or SIGTERM, and leaves the next to kill the process.
func onInterrupt(announce func()) (interrupted context.Context, release func()) {
	// Ctrl-C also ends the rest of a pipeline. Writing to it must not kill this process before it has stopped its runs.
	signal.Ignore(syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	interrupted, interrupt := context.WithCancel(context.Background())
	go func() {
		if _, caught := <-signals; caught {
			signal.Stop(signals)
			announce()
		}
		interrupt()
	}()
	return interrupted, func() {
		signal.Stop(signals)
		close(signals)
	}
}
