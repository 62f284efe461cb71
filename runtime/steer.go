package runtime

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/ent/steer"
	"rouse/ent/viewer"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/prompt"
	"rouse/runtime/wake"
	"rouse/store"
)

// maxWaitingSteers bounds the messages that one run has not taken yet. Further ones get runs of their own.
const maxWaitingSteers = 100

// steerRun hands a message to the agent's running run, in the transaction that holds the conversation's
// lock. It answers the run's question if one is open. It returns nil if the message needs a run of its own.
func (d *Dispatcher) steerRun(ctx context.Context, in domain.Mode, said *ent.Message, woken *ent.Agent, cause wake.Wake) (*ent.Run, error) {
	runs, err := d.db.Run.Query().Where(unfinished, topLevel, due(), run.ConversationID(said.ConversationID), run.AgentID(woken.ID)).
		Order(run.ByID()).All(ctx)
	running := slices.IndexFunc(runs, func(r *ent.Run) bool { return r.Status == domain.RunRunning })
	if err != nil || running < 0 {
		return nil, err
	}
	r := runs[running]
	if r.StopRequested || r.Mode != in || !d.mayDirect(r, cause) {
		return nil, nil
	}
	// With a person in it, the run's chain starts anew.
	if r.Hops > 0 {
		if err := d.db.Run.UpdateOneID(r.ID).SetHops(0).Exec(ctx); err != nil {
			return nil, err
		}
	}
	row := d.db.Steer.Create().SetRunID(r.ID).SetMessageID(said.ID)
	if answered, err := d.parts.Questions.AnswerWith(ctx, r.ID, said); err != nil {
		return nil, err
	} else if answered {
		return r, row.SetDelivered(true).Exec(ctx)
	}
	// A steer must not overtake a message that waits for a run of its own.
	if driver := d.parts.Drivers[r.Program]; driver == nil || !driver.Capabilities().Steers || len(runs) > 1 {
		return nil, nil
	}
	if waiting, err := r.QuerySteers().Where(steer.Delivered(false)).Count(ctx); err != nil || waiting >= maxWaitingSteers {
		return nil, err
	}
	d.db.Notify(ctx, directionTopic(r.ConversationID))
	return r, row.Exec(ctx)
}

// mayDirect keeps one person's identity and variables from another, and a message's own from being ignored.
func (d *Dispatcher) mayDirect(r *ent.Run, cause wake.Wake) bool {
	if len(r.SealedCaller) == 0 || valueOf(r.CallerID) != valueOf(cause.CallerID) {
		return len(r.SealedCaller)+len(cause.SealedCaller) == 0
	}
	has, err := d.unsealCaller(r.SealedCaller)
	brings, otherErr := d.unsealCaller(cause.SealedCaller)
	return len(cause.SealedCaller) == 0 || errors.Join(err, otherErr) == nil && reflect.DeepEqual(has, brings)
}

// takeSteers returns the oldest messages that have not been handed to the adapter yet.
func (e *execution) takeSteers(ctx context.Context, limit int) ([]adapter.Steer, error) {
	rows, err := e.db.Steer.Query().Where(steer.RunID(e.run.ID), steer.Delivered(false), steer.IDNotIn(e.inbox.steersHandedOut...)).
		Order(steer.ByID()).Limit(limit).All(ctx)
	if err != nil {
		return nil, err
	}
	var steers []adapter.Steer
	for _, row := range rows {
		said, err := e.db.Message.Query().Where(message.ID(row.MessageID)).WithUser().WithAgent().Only(ctx)
		if err != nil {
			return nil, err
		}
		steers = append(steers, adapter.Steer{Text: prompt.Steering(spoken(said).Author, said.Text), Delivered: func() error {
			// The event is stored first, so that a recovery finds every message that counts as taken.
			_ = e.sink.Emit(event.Debug{Topic: event.TopicSteering, Message: fmt.Sprintf("The agent took message %s.", said.ID), MessageID: said.ID})
			if _, err := e.sink.Sync(); err != nil {
				return err
			}
			_, err := outlast(e.lifetime, e.Dispatcher, e.db.Steer.Update().Where(steer.ID(row.ID)).SetDelivered(true).Save)
			return err
		}})
	}
	for _, row := range rows {
		e.inbox.steersHandedOut = append(e.inbox.steersHandedOut, row.ID)
	}
	return steers, nil
}

// nextSteer waits for something to tell a program.
func (e *execution) nextSteer(ctx context.Context) (adapter.Steer, error) {
	ctx = viewer.System(ctx)
	watch := e.db.Watch(directionTopic(e.run.ConversationID))
	defer watch.Close()
	for {
		changed := watch.Changed()
		if nudge, ok := e.inbox.nextNudge(); ok {
			return nudge, nil
		}
		steers, err := e.takeSteers(ctx, 1)
		if len(steers) > 0 {
			return steers[0], nil
		}
		if err != nil && ctx.Err() == nil && !store.Transient(err) {
			return adapter.Steer{}, err
		}
		select {
		case <-changed:
		case <-e.inbox.nudged:
		case <-ctx.Done():
			return adapter.Steer{}, context.Cause(ctx)
		}
	}
}

// requeueSteers gives each message that a run did not take a run of its own, in the transaction that closes it.
func (d *Dispatcher) requeueSteers(ctx context.Context, r *ent.Run) error {
	missed, err := r.QuerySteers().Where(steer.Delivered(false)).Order(steer.ByID()).All(ctx)
	if err != nil || len(missed) == 0 {
		return err
	}
	if woken, err := r.QueryAgent().Only(ctx); err != nil || woken.Status == domain.AgentArchived {
		return err
	}
	for _, row := range missed {
		said, err := d.db.Message.Get(ctx, row.MessageID)
		if err != nil {
			return err
		}
		cause := wake.Wake{Reason: domain.WakeUserMessage, MessageID: &said.ID}.ActingFor(said.UserID, r)
		if _, err := d.queueRun(ctx, r.ConversationID, r.AgentID, cause); err != nil {
			return err
		}
	}
	return nil
}
