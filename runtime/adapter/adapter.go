// Package adapter is the contract between the dispatcher and whatever drives an agent.
package adapter

import (
	"context"

	"rouse/domain"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
)

// Adapter runs one agent to its end.
type Adapter interface {
	Capabilities() Capabilities
	// Run returns nil when the agent stopped by itself, the context's cause when
	// it was cancelled, and otherwise an error with a fault code. It emits neither
	// that error nor Done, and every tool call that it emits gets one final result.
	Run(ctx context.Context, req Request, box sandbox.Box, sink event.Sink) error
}

// Capabilities is what the dispatcher may ask of an adapter, in place of which one it is.
type Capabilities struct {
	// GatesTools is true if the agent can act only through calls that the guardrails see first.
	GatesTools bool
}

// Request is everything that a run is given.
type Request struct {
	// System holds the sections that stay byte-identical from run to run.
	System string
	// Prompt holds this run's context, and ends with the task.
	Prompt string

	Model    string
	Effort   domain.Effort
	Provider model.Provider
	// Meter prices and records the tokens of one model request, finished or not.
	Meter func(model string, tokens domain.Tokens) error

	Tools []tool.Tool
}
