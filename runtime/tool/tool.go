// Package tool is the contract for what an agent can call.
package tool

import (
	"context"
	"encoding/json"
	"fmt"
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
	// Intent says what a call would do, without doing it. It is empty for
	// arguments that Run will refuse as malformed.
	Intent func(arguments json.RawMessage) Intent
	Run    Func
}

// Intent is what guardrails judge. Paths are absolute, with symbolic links
// resolved as far as they exist, so one that leads out of the working root shows as outside.
type Intent struct {
	Command                string
	Reads, Writes, Deletes []string
}

// Func runs a tool. It may report pieces of output through progress, never
// after it returns. All output is valid UTF-8 of bounded size.
type Func func(ctx context.Context, arguments json.RawMessage, progress func(string)) Result

// Result is what the model is told. A tool that fails says so here; it never fails the run.
type Result struct {
	Output  string
	IsError bool
	// Refused describes, in one line, a path that was refused for leaving the working root.
	Refused string
}

// Errorf returns a failed call's result.
func Errorf(format string, args ...any) Result {
	return Result{Output: fmt.Sprintf(format, args...), IsError: true}
}
