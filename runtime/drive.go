package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/meter"
	"rouse/runtime/price"
)

func (e *execution) runAgent(ctx context.Context) error {
	if err := e.awaitRoom(ctx); err != nil {
		return err
	}
	if err := e.load(ctx); err != nil {
		return err
	}
	// This commit waits for the disk while the worktrees are looked at.
	recorded := make(chan error, 1)
	go func() { recorded <- e.recordSetting(ctx) }()
	e.forge = e.leaseForge()
	defer e.forge.Close()
	err := e.inherit(ctx)
	if err == nil {
		err = e.provision(ctx)
	}
	defer os.RemoveAll(e.scratch)
	if err = cmp.Or(err, <-recorded); err != nil {
		return err
	}
	if err := e.drive(ctx); err != nil {
		return err
	}
	return e.verify(ctx)
}

// drive returns once the agent's processes are gone and its last checkpoint is taken.
func (e *execution) drive(ctx context.Context) (err error) {
	spec, err := e.boxSpec(ctx)
	if err != nil {
		return err
	}
	if e.box, err = e.parts.Sandbox.Open(ctx, spec); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, e.box.Close())
		err = cmp.Or(err, e.checkpointLast(ctx))
	}()
	door := e.openGateway()
	defer door.Close()
	e.env = e.environment(door, e.driver.OwnLogin)
	if e.driver.isProgram() {
		return e.driveProgram(ctx, door)
	}
	return e.driveHarness(ctx)
}

// driveHarness runs an agent inside the server.
func (e *execution) driveHarness(ctx context.Context) error {
	request, err := e.brief(ctx)
	if err != nil {
		return err
	}
	authorize := e.authorize
	if e.endpoint.KeySource == domain.NoKey {
		authorize = nil
	}
	request.Provider = e.meter.Provider(e.parts.Connect(e.endpoint, authorize))
	facts, _ := price.Describe(e.endpoint.Kind, e.endpoint.Model)
	request.Loop = adapter.Loop{
		Boundary: e.boundary, ContextWindow: cmp.Or(int64(valueOf(e.agent.ContextWindow)), facts.ContextWindow),
		Past: valueOf(e.past), HasFallback: e.hasFallback(),
	}
	// The model's answer takes longer than the first checkpoint, and only its tools need that.
	go func() {
		defer func() { _ = recover() }() // The run's own call of begin panics again, and gets its error too.
		_ = e.trail.begin()
	}()
	return cmp.Or(e.driver.Run(ctx, request, e.box, e.sink), e.trail.begin())
}

func (e *execution) load(ctx context.Context) error {
	r, err := e.db.Run.Query().Where(run.ID(e.run.ID)).WithAgent().WithCaller().WithMessage().WithGoal().
		WithConversation(func(q *ent.ConversationQuery) { q.WithSpace() }).Only(ctx)
	if err != nil {
		return err
	}
	e.run, e.agent, e.caller, e.conversation = r, r.Edges.Agent, r.Edges.Caller, r.Edges.Conversation
	e.space, e.agent.Model = e.conversation.Edges.Space, cmp.Or(r.FallbackModel, e.agent.Model)
	if e.agent.Status == domain.AgentArchived {
		return errArchived
	}
	if e.driver, err = e.driverOf(r); err == nil && e.driver.isProgram() {
		e.program, err = e.driver.locate()
	}
	if err != nil {
		return err
	}
	if e.carried, err = e.unsealCaller(r.SealedCaller); err != nil {
		return err
	}
	if err := e.resolveEndpoint(ctx); err != nil {
		return err
	}
	e.meter = e.newMeter()
	if e.driver.OwnLogin {
		return e.meter.Unmetered(ctx)
	}
	return nil
}

// recordSetting stores what the run works with.
func (e *execution) recordSetting(ctx context.Context) error {
	update := e.update().SetKeySource(e.endpoint.KeySource).SetSandbox(e.parts.Sandbox.Name())
	if e.endpoint.Model != "" {
		update.SetModel(e.endpoint.Model)
	}
	return update.Exec(ctx)
}

func (e *execution) announceLaunch() error {
	message := fmt.Sprintf("%s started on the %s adapter with %s (key: %s, sandbox: %s)", e.agent.Name,
		e.run.Program, cmp.Or(e.endpoint.Model, "its own model"), e.endpoint.KeySource, e.parts.Sandbox.Name())
	if e.driver.OwnLogin {
		message += "; its cost is self-reported"
	}
	return e.sink.Emit(event.Debug{Topic: event.TopicLaunch, Message: message})
}

func (e *execution) newMeter() *meter.Meter {
	return meter.New(meter.Config{
		DB: e.db, Journal: e.journal, Budgets: e.parts.Budgets, Log: e.parts.Log, Run: e.run, Root: e.top().run,
		Kind: e.endpoint.Kind, Model: e.endpoint.Model, ContextWindow: int64(valueOf(e.agent.ContextWindow)),
		Price: func(ctx context.Context, model string) (price.Price, bool, error) {
			return e.parts.Catalog.Price(viewer.System(ctx), e.endpoint, model)
		},
		Sink: e.sink, Lifetime: e.lifetime, Wait: e.wait, Refused: e.upstream.end,
	})
}
