package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/store"
)

// maxPendingRuns bounds one workspace's queue.
const maxPendingRuns = 1000

// wake is why a run is dispatched, and for whom.
type wake struct {
	reason       domain.WakeReason
	messageID    *uuid.UUID
	callerID     *uuid.UUID
	sealedCaller []byte
	retryOf      *uuid.UUID
}

// checkQueue refuses a person's request to add to a full queue. What has been accepted is never refused later.
func (d *Dispatcher) checkQueue(ctx context.Context, workspaceID uuid.UUID) error {
	pending, err := d.db.Run.Query().Where(run.StatusEQ(domain.RunPending), run.WorkspaceID(workspaceID)).Count(ctx)
	if err == nil && pending >= maxPendingRuns {
		return fault.New(fault.LimitExceeded, "the workspace already has %d runs waiting; nothing was sent", maxPendingRuns)
	}
	return err
}

// queueRun adds a PENDING run and its job to the transaction in ctx, which holds the conversation's lock.
func (d *Dispatcher) queueRun(ctx context.Context, room *ent.Space, conversationID uuid.UUID, woken *ent.Agent, cause wake) (*ent.Run, error) {
	queued, err := d.db.Run.Create().
		SetWorkspaceID(room.WorkspaceID).SetConversationID(conversationID).SetAgentID(woken.ID).
		SetWakeReason(cause.reason).SetNillableMessageID(cause.messageID).SetNillableRetryOfID(cause.retryOf).
		SetNillableCallerID(cause.callerID).SetSealedCaller(cause.sealedCaller).
		SetMode(room.Mode).SetAdapter(woken.Adapter).SetProgram(driverName(woken)).
		SetStatus(domain.RunPending).SetLiveness(domain.LivenessAlive).Save(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := d.jobs.InsertTx(ctx, store.SQLTx(ctx), dispatchJob{RunID: queued.ID}, nil); err != nil {
		return nil, err
	}
	store.AfterCommit(ctx, d.lookAgain)
	return queued, d.journal.Note(ctx, conversationID, journal.RunQueued, queued.ID)
}

// RetryRun dispatches an ended run's message again, for the viewer, as a new run with a fresh log.
func (d *Dispatcher) RetryRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	old, err := d.runForMember(ctx, id)
	if err != nil {
		return nil, err
	}
	if !old.Status.Ended() {
		return nil, fault.New(fault.Conflict, "the run has not ended; stop it first")
	}
	userID := viewer.From(ctx).UserID
	cause := wake{reason: old.WakeReason, messageID: old.MessageID, callerID: &userID, retryOf: &old.ID}
	if old.CallerID != nil && *old.CallerID == userID {
		// Nobody gets the use of another person's identity or variables.
		cause.sealedCaller = old.SealedCaller
	}
	var queued *ent.Run
	err = d.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		conversation, err := d.journal.Lock(ctx, old.ConversationID)
		if err != nil {
			return err
		}
		room, err := d.db.Space.Get(ctx, conversation.SpaceID)
		if err != nil {
			return err
		}
		woken, err := d.db.Agent.Get(ctx, old.AgentID)
		if err != nil {
			return err
		}
		if woken.Status == domain.AgentArchived {
			return errArchived
		}
		if err := d.checkQueue(ctx, old.WorkspaceID); err != nil {
			return err
		}
		queued, err = d.queueRun(ctx, room, conversation.ID, woken, cause)
		return err
	})
	return queued, err
}

var errArchived = fault.New(fault.Conflict, "the agent is archived")

func (d *Dispatcher) runForMember(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	r, err := d.db.Run.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return r, viewer.Require(ctx, r.WorkspaceID, domain.RoleMember)
}
