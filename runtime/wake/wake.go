// Package wake is how tickets, schedules and pipelines ask the dispatcher for work.
package wake

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/predicate"
	"rouse/ent/viewer"
	"rouse/runtime/tool"
)

// Wake is why a run is dispatched, and for whom.
type Wake struct {
	Reason domain.WakeReason
	// A run's task is its message, or else Task, which is the server's own text.
	MessageID *uuid.UUID
	Task      string
	// Mode, if set, replaces the conversation's for this run.
	Mode domain.Mode

	CallerID *uuid.UUID
	// SealedCaller is what the caller's message carried. ActingFor passes it on.
	SealedCaller []byte
	// CausedBy is the run that led to this wake. Hops counts the wakes that agents caused since a person acted.
	CausedBy *uuid.UUID
	Hops     int

	// MergeKey, if set, joins the wake to the agent's pending run in the conversation that has the same key and caller.
	MergeKey  string
	NotBefore *time.Time

	RetryOf, GoalID, StepRunID, ReviewOf *uuid.UUID
	CheckRound                           int
	CapMicros, CapTokens                 *int64
}

// ActingFor sets the caller. What an earlier run carried goes on only to the same person,
// so that nobody gets the use of another's identity or variables.
func (w Wake) ActingFor(callerID *uuid.UUID, earlier *ent.Run) Wake {
	if w.CallerID = callerID; callerID != nil && earlier.CallerID != nil && *earlier.CallerID == *callerID {
		w.SealedCaller = earlier.SealedCaller
	}
	return w
}

// After is a wake that the server makes of a run's end, for the same caller. It is no hop.
func After(ended *ent.Run, reason domain.WakeReason) Wake {
	return Wake{Reason: reason, CausedBy: &ended.ID, Hops: ended.Hops}.ActingFor(ended.CallerID, ended)
}

// Dispatcher acts as the server, and checks no permission. All but RunScript join the transaction in ctx.
type Dispatcher interface {
	// Wake queues a run, or returns the pending one that the wake joined. With no SealedCaller, it passes on what
	// CausedBy carried. A wake that must not happen is dropped: its agent is archived, its chain is too long, or
	// its caller may no longer message here. The conversation is then told why, and so is the caller of Wake.
	Wake(ctx context.Context, conversationID, agentID uuid.UUID, w Wake) (queued *ent.Run, dropped string, err error)
	// Post stores a message of the server's own, which wakes nobody.
	Post(ctx context.Context, conversationID uuid.UUID, text string) error
	// Halt closes the pending runs among which, and asks the running ones to stop. It does not wait for them.
	// The follow-ups that any of them scheduled, ended ones too, are deleted.
	Halt(ctx context.Context, which predicate.Run) error
	// MergeInto has the work of other conversations merged into this one's worktrees, before anything next runs there.
	MergeInto(ctx context.Context, conversationID uuid.UUID, from ...uuid.UUID) error

	// Enqueue adds a job, which runs as the system viewer, at once if at is zero. A job must be safe to repeat.
	Enqueue(ctx context.Context, job river.JobArgs, at time.Time) error
	// MaxHops is the length at which a chain of wakes is cut.
	MaxHops() int

	// RunScript runs a script in the sandbox, in a conversation in which nothing has run, and checkpoints what it changed.
	// A script that fails or times out is a result. An error with a fault code is why it could not start.
	RunScript(ctx context.Context, script Script) (ScriptResult, error)
}

const (
	// ScriptQueue keeps the jobs that call RunScript out of the way of quick ones.
	ScriptQueue = "scripts"
	// MaxScriptTime bounds a script's time-out.
	MaxScriptTime = 2 * time.Hour
)

// Script is a pipeline step's shell script.
type Script struct {
	ConversationID uuid.UUID
	CallerID       *uuid.UUID
	Text           string
	// Inputs reach the script as data: all of them as a JSON file, and each also as a file and, if small, a variable.
	Inputs  map[string]json.RawMessage
	Timeout time.Duration
}

// ScriptResult is bounded, valid UTF-8 without NUL, and free of known secrets.
type ScriptResult struct {
	// ExitCode is nil if the script timed out.
	ExitCode *int
	// Log has both of its streams, and Stdout the one.
	Log, Stdout string
	// Output is what it wrote to the file that ROUSE_OUTPUT names.
	Output string
}

// Actor is the run that calls a tool.
type Actor struct {
	Run *ent.Run
	// Permit puts a change to the guardrails. Its error is for the model to read.
	Permit func(ctx context.Context, summary string) error
	// Clean makes a model's text fit to store, and removes the run's secrets from it.
	Clean func(string) string
	// Delivered marks the run as PRODUCTIVE.
	Delivered func()
	// Failure tells the model of an error, but nothing of the server's insides.
	Failure func(error) tool.Result
}

// AddJob registers a kind of job.
func AddJob[A river.JobArgs](workers *river.Workers, work func(context.Context, A) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[A]) error {
		return work(viewer.System(ctx), job.Args)
	}))
}
