// Package acp drives any agent that speaks version 1 of the Agent Client Protocol.
package acp

import (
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

// cancelWait is how long an agent has to end its turn before its input is closed.
const cancelWait = time.Second

// agent is what the protocol leaves open about one program.
type agent struct {
	capabilities adapter.Capabilities
	// prepare writes the run's configuration.
	prepare func(adapter.Request) (launch, error)
}

// launch is how one run starts its program.
type launch struct {
	args, env []string
	// model is the run's model as the program names it.
	model string
	// system is the system prompt, if the configuration could not carry it.
	system string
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

// vendorVariables leads each vendor's SDK to the gateway.
func vendorVariables(req adapter.Request) []string {
	url, token := req.Child.ModelURL, req.Child.Token
	env := []string{"ROUSE_MODEL=" + req.Model}
	switch req.Child.ModelKind {
	case domain.ProviderAnthropic:
		return append(env, "ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY="+token, "ANTHROPIC_MODEL="+req.Model)
	case domain.ProviderOpenAI:
		return append(env, "OPENAI_BASE_URL="+url+"/v1", "OPENAI_API_KEY="+token, "OPENAI_MODEL="+req.Model)
	case domain.ProviderGemini:
		return append(env, "GOOGLE_GEMINI_BASE_URL="+url, "GEMINI_API_KEY="+token, "GEMINI_MODEL="+req.Model)
	default:
		return env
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
		Dir:     req.Child.Dir,
		Env:     slices.Concat(req.Child.Env, launch.env),
	})
	if err != nil {
		return err
	}

	s := newSession(ctx, req, launch, sink, process)
	finished := make(chan struct{})
	var failure error
	go func() {
		defer close(finished)
		failure = s.converse()
	}()
	select {
	case <-finished:
	case <-s.ctx.Done():
		go s.cancelTurn()
		select {
		case <-finished:
		case <-time.After(cancelWait):
		}
	}
	// Whatever ended the conversation first is its outcome; the rest follows from closing it.
	select {
	case <-finished:
		s.stop(errors.Join(failure, errFinished))
	default:
	}
	exitCode := process.Close()
	<-finished
	s.link.close()
	closing := s.calls.close()

	switch cause := context.Cause(s.ctx); {
	case !errors.Is(cause, errFinished):
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return process.Explain(cause)
	case errors.Is(failure, io.EOF):
		return process.Explain(child.Lost(name, exitCode))
	case failure != nil:
		return process.Explain(failure)
	}
	return closing
}

var errFinished = errors.New("the agent has finished")
