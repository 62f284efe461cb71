package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/catalog"
	"rouse/runtime/credential"
	"rouse/runtime/event"
	"rouse/runtime/gateway"
	"rouse/runtime/journal"
	"rouse/runtime/redact"
	"rouse/runtime/sandbox"
	"rouse/runtime/worktree"
	"rouse/store"
)

// redactionPause is far longer than the gap between two deltas of one word.
const redactionPause = 500 * time.Millisecond

// execution is one run while this node holds it.
type execution struct {
	*Dispatcher
	run *ent.Run
	// sink redacts secrets on the way to the journal.
	sink    event.Sink
	secrets redact.Secrets
	gates   gates

	agent        *ent.Agent
	conversation *ent.Conversation
	space        *ent.Space
	// caller is nil for a run that acts for nobody.
	caller   *ent.User
	carried  callerContext
	endpoint catalog.Endpoint
	forge    *credential.Lease

	driver *Driver
	// The rest of this group is for an agent that is a program of its own.
	program         adapter.Program
	upstream        upstream
	watchdog        atomic.Pointer[watchdog]
	steersHandedOut []uuid.UUID

	// repos and root.Trees are in the same order.
	repos []*ent.Repo
	root  worktree.Root
	// home is the conversation's home directory.
	// scratch is the server's own for this run, and state the adapter's own from run to run.
	home, scratch, state string
	// fingerprint is the worktrees' state when the run began.
	fingerprint string
	changed     atomic.Bool
}

// execute returns once the run's processes are gone and all its events are stored.
func (d *Dispatcher) execute(ctx context.Context, r *ent.Run) outcome {
	e := &execution{Dispatcher: d, run: r}
	e.sink = e.secrets.LiveSink(d.journal.Writer(journal.PositionOf(r)), redactionPause)
	err := e.runAgent(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if _, unstored := e.sink.Sync(); err == nil {
		err = unstored
	}
	return outcome{err: e.presentable(err), changed: e.changed.Load()}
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
		return fault.New(fault.Unavailable, "the database was unavailable; retry the run")
	}
	return fault.New(fault.Internal, "the server failed; its log has the cause")
}

func (e *execution) runAgent(ctx context.Context) (err error) {
	defer func() {
		// One run's bug must not end the others.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := e.load(ctx); err != nil {
		return err
	}
	e.forge = e.leaseForge()
	defer e.forge.Close()
	if err := e.provision(ctx); err != nil {
		return err
	}
	defer os.RemoveAll(e.scratch)
	spec, err := e.boxSpec(ctx)
	if err != nil {
		return err
	}
	box, err := e.parts.Sandbox.Open(ctx, spec)
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, box.Close()); err == nil {
			e.noticeChanges(ctx)
		}
	}()
	door := e.openGateway(box)
	defer door.Close()
	return e.drive(ctx, box, door)
}

func (e *execution) drive(ctx context.Context, box sandbox.Box, door *gateway.Gateway) error {
	tools := e.serverTools()
	if !e.driver.isProgram() {
		tools = append(e.localTools(box, e.environment(door)), tools...)
	}
	request, err := e.brief(ctx, tools)
	if err != nil {
		return err
	}
	if err := e.announceLaunch(); err != nil {
		return err
	}
	if e.driver.isProgram() {
		return e.driveProgram(ctx, request, box, door)
	}
	authorize := e.authorize
	if e.endpoint.KeySource == domain.NoKey {
		authorize = nil
	}
	request.Provider, request.Meter = e.parts.Connect(e.endpoint, authorize), e.meter
	return e.driver.Run(ctx, request, box, e.sink)
}

func (e *execution) load(ctx context.Context) error {
	r, err := e.db.Run.Query().Where(run.ID(e.run.ID)).WithAgent().WithCaller().WithMessage().
		WithConversation(func(q *ent.ConversationQuery) { q.WithSpace() }).Only(ctx)
	if err != nil {
		return err
	}
	e.run, e.agent, e.caller, e.conversation = r, r.Edges.Agent, r.Edges.Caller, r.Edges.Conversation
	e.space = e.conversation.Edges.Space
	if e.agent.Status == domain.AgentArchived {
		return errArchived
	}
	if e.driver, err = e.driverOf(r); err == nil && e.driver.isProgram() {
		e.program, err = e.driver.locate()
	}
	if err != nil {
		return err
	}
	if e.carried, err = e.unsealCaller(r); err != nil {
		return err
	}
	if err := e.resolveEndpoint(ctx); err != nil {
		return err
	}
	update := e.update().SetKeySource(e.endpoint.KeySource).SetSandbox(e.parts.Sandbox.Name())
	if e.endpoint.Model != "" {
		update.SetModel(e.endpoint.Model)
	}
	return update.Exec(ctx)
}

// update changes the run's row only while this node holds it.
func (e *execution) update() *ent.RunUpdate {
	return e.db.Run.Update().Where(run.ID(e.run.ID), run.Epoch(e.run.Epoch))
}

func (e *execution) announceLaunch() error {
	message := fmt.Sprintf("%s started on the %s adapter with %s (key: %s, sandbox: %s)", e.agent.Name,
		e.run.Program, cmp.Or(e.endpoint.Model, "its own model"), e.endpoint.KeySource, e.parts.Sandbox.Name())
	if e.driver.OwnLogin {
		message += "; its cost is self-reported"
	}
	return e.sink.Emit(event.Debug{Topic: event.TopicLaunch, Message: message})
}

// meter prices and records one model request. It works after the run is cancelled, since a cut request costs money too.
func (e *execution) meter(model string, tokens domain.Tokens) error {
	model = cmp.Or(model, e.endpoint.Model)
	rate, known, err := e.parts.Catalog.Price(e.lifetime, e.endpoint, model)
	if err != nil {
		e.parts.Log.WithError(err).WithField("run", e.run.ID).Error("Cannot read a price")
	}
	usage := domain.Usage{Tokens: tokens}
	// A provider that reports no tokens has still charged for them.
	if usage.Priced = e.endpoint.Kind == domain.ProviderDemo || known && tokens != (domain.Tokens{}); usage.Priced {
		usage.CostMicros = rate.Cost(tokens)
	}
	return e.sink.Emit(event.Usage{Model: model, Usage: usage})
}

func valueOf[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
