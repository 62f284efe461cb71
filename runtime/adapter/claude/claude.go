// Package claude drives the Claude Code CLI, headless, over its stream-json protocol.
package claude

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
)

const (
	name = "Claude Code"
	// historyFile, in the state directory, holds the id of the history that the next run resumes.
	historyFile = "history-id"
)

var errNoHistory = errors.New("the history cannot be resumed")

type claude struct{ command []string }

// New returns the adapter for the CLI that command starts.
func New(command []string) adapter.Adapter { return claude{slices.Clone(command)} }

func (c claude) Capabilities() adapter.Capabilities {
	return adapter.Capabilities{
		Command: c.command, Providers: []domain.ProviderKind{domain.ProviderAnthropic}, GatesTools: true, Steers: true,
	}
}

func (claude) Run(ctx context.Context, req adapter.Request, box sandbox.Box, sink event.Sink) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	calls := newCalls(sink)
	hookCtx, endHooks := context.WithCancel(ctx)
	defer endHooks()
	command, err := configure(req, req.Child.Serve("/hook", hook{hookCtx, req.Child, calls}))
	if err != nil {
		return err
	}
	history, err := loadHistoryID(req.Child.StateDir)
	if err != nil {
		return err
	}
	err = converse(ctx, req, box, sink, calls, command, history)
	if errors.Is(err, errNoHistory) {
		err = sink.Emit(event.Debug{Topic: event.TopicContextLost, Message: name + " no longer has its history of this conversation, and starts afresh."})
		if err == nil {
			err = converse(ctx, req, box, sink, calls, command, "")
		}
	}
	endHooks()
	if unanswered := calls.finishAll(); err == nil {
		return unanswered
	}
	return err
}

func loadHistoryID(stateDir string) (string, error) {
	id, err := os.ReadFile(filepath.Join(stateDir, historyFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	// The id goes on a command line, and a crash can have left it half written.
	if err != nil || uuid.Validate(string(id)) != nil {
		return "", err
	}
	return string(id), nil
}

func saveHistoryID(stateDir, id string) error {
	return os.WriteFile(filepath.Join(stateDir, historyFile), []byte(id), 0o600)
}
