// Package acp drives any agent that speaks version 1 of the Agent Client Protocol.
package acp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
)

const (
	// cancelWait is how long an agent has to end its turn before its input is closed.
	cancelWait = time.Second
	// patience is how long a preset waits for a tool of the server's, which may be waiting a day for a person.
	patience = 25 * time.Hour
)

var errFinished = errors.New("the agent has finished")

// agent is what the protocol leaves open about one program.
type agent struct {
	capabilities adapter.Capabilities
	// prepare writes the run's configuration.
	prepare func(adapter.Request) (launch, error)
}

// New returns the adapter for a command that has no preset. Such an agent decides for itself when to ask.
func New(command []string) adapter.Adapter {
	return agent{
		capabilities: adapter.Capabilities{
			Command:   command,
			Providers: []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI, domain.ProviderGemini},
		},
		prepare: func(req adapter.Request) (launch, error) {
			return launch{env: vendorVariables(req), model: req.Model, system: req.System}, nil
		},
	}
}

func (a agent) Capabilities() adapter.Capabilities { return a.capabilities }

func (a agent) Run(ctx context.Context, req adapter.Request, box sandbox.Box, sink event.Sink) error {
	name := filepath.Base(a.capabilities.Command[0])
	launch, err := a.prepare(req)
	if err != nil {
		return fault.New(fault.AdapterFailed, "configure %s: %w", name, err)
	}
	process, err := child.Start(ctx, box, sandbox.Command{
		Program: req.Child.Program.Path,
		Args:    slices.Concat(req.Child.Program.Args, launch.args),
		Dir:     cmp.Or(launch.dir, req.Child.Dir),
		Env:     slices.Concat(req.Child.Env, launch.env),
	})
	if err != nil {
		return err
	}

	s := newSession(ctx, req, launch, sink, process)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		s.stop(cmp.Or(s.converse(), errFinished))
	}()
	if <-s.ctx.Done(); ctx.Err() != nil {
		go s.cancelTurn()
		select {
		case <-finished:
		case <-time.After(cancelWait):
		}
	}
	exitCode := process.Close()
	<-finished
	s.link.close()
	closing := s.calls.close()

	switch outcome := context.Cause(s.ctx); {
	case errors.Is(outcome, errFinished):
		return closing
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(outcome, io.EOF):
		return process.Explain(child.Lost(name, exitCode))
	default:
		return process.Explain(outcome)
	}
}
