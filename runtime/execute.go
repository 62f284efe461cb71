package runtime

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"rouse/ent"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/catalog"
	"rouse/runtime/checkpoint"
	"rouse/runtime/credential"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/meter"
	"rouse/runtime/redact"
	"rouse/runtime/sandbox"
	"rouse/runtime/skill"
	"rouse/runtime/worktree"
	"rouse/store"
)

// redactionPause is far longer than the gap between two deltas of one word.
const redactionPause = 500 * time.Millisecond

// workplace is what a run shares with its subagents.
type workplace struct {
	secrets redact.Secrets
	gates   gates
	trail   trail

	agent        *ent.Agent
	conversation *ent.Conversation
	space        *ent.Space
	// caller is nil for a run that acts for nobody.
	caller   *ent.User
	carried  callerContext
	endpoint catalog.Endpoint
	forge    *credential.Lease
	driver   *Driver
	shelf    *skill.Shelf

	// repos and root.Trees are in the same order.
	repos []*ent.Repo
	root  worktree.Root
	// merged is what became of the work that waited for the conversation.
	merged *checkpoint.Merged
	// goalClaim is the summary of a goal that is met if the checks pass.
	goalClaim atomic.Pointer[string]
	// home is the conversation's home directory.
	// scratch is the server's own for this run, and state the adapter's own from run to run.
	home, scratch, state string
	// tenancy is that of its boxes. See sandbox.Spec.
	tenancy string

	box sandbox.Box
	env []string
}

// execution is one run while this node holds it.
type execution struct {
	*Dispatcher
	*workplace
	run *ent.Run
	// parent is set for a subagent.
	parent *execution
	// sink watches for repetition, and redacts secrets on the way to the journal.
	sink   event.Sink
	meter  *meter.Meter
	status status
	inbox  inbox
	inheritance
	// term is set for a script: that of the lease in which it began.
	term context.Context

	// The rest is for an agent that is a program of its own.
	program  adapter.Program
	upstream upstream
	watchdog atomic.Pointer[watchdog]
}

func (d *Dispatcher) newExecution(r *ent.Run, place *workplace, parent *execution) *execution {
	e := &execution{Dispatcher: d, workplace: place, run: r, parent: parent, inbox: inbox{nudged: make(chan struct{}, 1)}}
	e.sink = &repetitionGuard{Sink: e.secrets.LiveSink(d.journal.Writer(journal.PositionOf(r)), redactionPause), run: e}
	return e
}

// top is the run that no other started: e itself, or the one above its parents.
func (e *execution) top() *execution {
	if e.parent == nil {
		return e
	}
	return e.parent.top()
}

func (e *execution) depth() int {
	if e.parent == nil {
		return 0
	}
	return e.parent.depth() + 1
}

// execute returns once the run's processes are gone and all its events are stored.
func (d *Dispatcher) execute(ctx context.Context, r *ent.Run) outcome {
	e := d.newExecution(r, &workplace{}, nil)
	return e.conclude(ctx, e.runAgent)
}

func (e *execution) conclude(ctx context.Context, work func(context.Context) error) outcome {
	err := func() (err error) {
		defer func() {
			// One run's bug must not end the others.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return work(ctx)
	}()
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	} else {
		err = e.asOutage(err)
	}
	if _, unstored := e.sink.Sync(); err == nil {
		err = unstored
	}
	return outcome{err: e.presentable(err), productive: e.status.productive.Load(), looping: e.status.looping.Load(), owes: e.owesDeliverable(), resetAt: e.resetOf(err)}
}

// presentable returns what the run log may say of a failure.
func (e *execution) presentable(err error) error {
	if err == nil {
		return nil
	}
	code, message := fault.CodeOf(err), e.secrets.String(err.Error())
	if code != fault.Internal {
		return fault.New(code, "%s", message)
	}
	e.parts.Log.WithField("run", e.run.ID).WithField("error", message).Error("Run failed")
	if store.Transient(err) {
		return fault.New(fault.Unavailable, "the database was unavailable")
	}
	return fault.New(fault.Internal, "the server failed; its log has the cause")
}

// update changes the run's row only while this node holds it.
func (e *execution) update() *ent.RunUpdate {
	return e.db.Run.Update().Where(run.ID(e.run.ID), run.Epoch(e.run.Epoch))
}

// whileHeld runs change in a transaction that holds the conversation's lock, unless the run is no longer this node's.
func (e *execution) whileHeld(ctx context.Context, change func(context.Context) error) error {
	return e.inConversation(ctx, e.run.ConversationID, func(ctx context.Context, _ *ent.Conversation) error {
		if err := e.requireHeld(ctx); err != nil {
			return err
		}
		return change(ctx)
	})
}

// warn logs a failure that the run goes on without.
func (e *execution) warn(err error, what string) {
	e.parts.Log.WithError(err).WithField("run", e.run.ID).Warn(what)
}

// note emits a debug event. A sink that fails ends the run at its next step.
func (e *execution) note(topic event.Topic, format string, args ...any) {
	_ = e.sink.Emit(event.Debug{Topic: topic, Message: fmt.Sprintf(format, args...)})
}

func valueOf[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
