// Package tool is the contract for what an agent can call.
package tool

import (
	"context"
	"encoding/json"
)

// Tool is one callable thing.
type Tool struct {
	Name string
	// Description never names another tool, since a run may lack it.
	Description string
	// Schema is the JSON Schema of the arguments.
	Schema json.RawMessage
	// ReadOnly tools change nothing, so they may run side by side and in read-only modes.
	ReadOnly bool
	Run      Func
}

// Func runs a tool. It may report pieces of output through progress, never
// after it returns. All output is valid UTF-8 of bounded size.
type Func func(ctx context.Context, arguments json.RawMessage, progress func(string)) Result

// Result is what the model is told. A tool that fails says so here; it never fails the run.
type Result struct {
	Output  string
	IsError bool
}
