package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/steer"
	"rouse/ent/viewer"
	"rouse/runtime/adapter"
	"rouse/store"
)

// maxWaitingSteers bounds the messages that one run has not taken yet. Further ones get runs of their own.
const maxWaitingSteers = 100

func steerTopic(runID uuid.UUID) string { return "steer:" + runID.String() }

// steerRun hands a message to the agent's running run, in the transaction that holds the conversation's
// lock. It returns nil if the message needs a run of its own: one from another person than the run's
// caller does, as does one that brings its own identity or variables, or would overtake a waiting run.
func (d *Dispatcher) steerRun(ctx context.Context, room *ent.Space, conversationID uuid.UUID, woken *ent.Agent, cause wake) (*ent.Run, error) {
	runs, err := d.db.Run.Query().Where(unfinished, run.ConversationID(conversationID), run.AgentID(woken.ID)).Limit(2).All(ctx)
	if err != nil || len(runs) != 1 || cause.sealedCaller != nil {
		return nil, err
	}
	r := runs[0]
	if driver := d.parts.Drivers[r.Program]; driver == nil || !driver.Capabilities().Steers ||
		r.Status != domain.RunRunning || r.StopRequested || r.Mode != room.Mode || valueOf(r.CallerID) != *cause.callerID {
		return nil, nil
	}
	if waiting, err := r.QuerySteers().Where(steer.Delivered(false)).Count(ctx); err != nil || waiting >= maxWaitingSteers {
		return nil, err
	}
	d.db.Notify(ctx, steerTopic(r.ID))
	return r, d.db.Steer.Create().SetRunID(r.ID).SetMessageID(*cause.messageID).Exec(ctx)
}

// nextSteer waits for a message that has not been handed to the adapter yet. One goroutine at a time calls it.
func (e *execution) nextSteer(ctx context.Context) (adapter.Steer, error) {
	ctx = viewer.System(ctx)
	watch := e.db.Watch(steerTopic(e.run.ID))
	defer watch.Close()
	for {
		changed := watch.Changed()
		next, err := e.db.Steer.Query().Where(steer.RunID(e.run.ID), steer.Delivered(false), steer.IDNotIn(e.steersHandedOut...)).Order(steer.ByID()).First(ctx)
		var said *ent.Message
		if err == nil {
			said, err = e.db.Message.Get(ctx, next.MessageID)
		}
		if err == nil {
			e.steersHandedOut = append(e.steersHandedOut, next.ID)
			return adapter.Steer{Text: said.Text, Delivered: func() error {
				return e.db.Steer.UpdateOneID(next.ID).SetDelivered(true).Exec(e.lifetime)
			}}, nil
		}
		if ctx.Err() == nil && !ent.IsNotFound(err) && !store.Transient(err) {
			return adapter.Steer{}, err
		}
		select {
		case <-changed:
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
	woken, err := r.QueryAgent().Only(ctx)
	if err != nil || woken.Status == domain.AgentArchived {
		return err
	}
	room, err := r.QueryConversation().QuerySpace().Only(ctx)
	if err != nil {
		return err
	}
	for _, row := range missed {
		said, err := d.db.Message.Get(ctx, row.MessageID)
		if err != nil {
			return err
		}
		if _, err := d.queueRun(ctx, room, r.ConversationID, woken, wake{reason: domain.WakeUserMessage, messageID: &said.ID, callerID: said.UserID}); err != nil {
			return err
		}
	}
	return nil
}
