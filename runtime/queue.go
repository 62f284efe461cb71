package runtime

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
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
	// task stands in for a message.
	task *string

	goalID               *uuid.UUID
	capMicros, capTokens *int64
	notBefore            *time.Time
}

// actingFor sets the caller. What an earlier run carried goes on only to the same person,
// so that nobody gets the use of another's identity or variables.
func (w wake) actingFor(callerID *uuid.UUID, earlier *ent.Run) wake {
	if w.callerID = callerID; callerID != nil && valueOf(earlier.CallerID) == *callerID {
		w.sealedCaller = earlier.SealedCaller
	}
	return w
}

// repeatOf is the wake that gives an ended run's task to a new one, under the same cap.
func repeatOf(old *ent.Run) wake {
	return wake{reason: old.WakeReason, messageID: old.MessageID, task: old.Task, retryOf: &old.ID, capMicros: old.CapMicros}
}

// inConversation runs change as the server, in a transaction that holds the conversation's lock.
func (d *Dispatcher) inConversation(ctx context.Context, id uuid.UUID, change func(context.Context, *ent.Conversation) error) error {
	return d.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		locked, err := d.journal.Lock(ctx, id)
		if err != nil {
			return err
		}
		return change(ctx, locked)
	})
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
	if own := int64(woken.RunBudgetCents) * domain.MicrosPerCent; own > 0 {
		cause.capMicros = new(min(own, *cmp.Or(cause.capMicros, &own)))
	}
	queued, err := d.db.Run.Create().
		SetWorkspaceID(room.WorkspaceID).SetConversationID(conversationID).SetAgentID(woken.ID).
		SetWakeReason(cause.reason).SetNillableMessageID(cause.messageID).SetNillableRetryOfID(cause.retryOf).
		SetNillableCallerID(cause.callerID).SetSealedCaller(cause.sealedCaller).
		SetNillableTask(cause.task).SetNillableGoalID(cause.goalID).SetNillableNotBefore(cause.notBefore).
		SetNillableCapMicros(cause.capMicros).SetNillableCapTokens(cause.capTokens).
		SetMode(room.Mode).SetAdapter(woken.Adapter).SetProgram(driverName(woken)).
		SetStatus(domain.RunPending).SetLiveness(domain.LivenessAlive).Save(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := d.jobs.InsertTx(ctx, store.SQLTx(ctx), dispatchJob{RunID: queued.ID}, &river.InsertOpts{ScheduledAt: valueOf(cause.notBefore)}); err != nil {
		return nil, err
	}
	store.AfterCommit(ctx, d.lookAgain)
	return queued, d.journal.Note(ctx, conversationID, journal.RunQueued, queued.ID)
}

// wakeIn is queueRun by ids. It refuses an archived agent.
func (d *Dispatcher) wakeIn(ctx context.Context, conversationID, agentID uuid.UUID, cause wake) (*ent.Run, error) {
	room, err := d.db.Conversation.Query().Where(conversation.ID(conversationID)).QuerySpace().Only(ctx)
	if err != nil {
		return nil, err
	}
	woken, err := d.db.Agent.Get(ctx, agentID)
	if err != nil {
		return nil, err
	}
	if woken.Status == domain.AgentArchived {
		return nil, errArchived
	}
	return d.queueRun(ctx, room, conversationID, woken, cause)
}

// RetryRun dispatches an ended run's message again, for the viewer, as a new run with a fresh log.
func (d *Dispatcher) RetryRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	old, err := d.runForMember(ctx, id)
	if err != nil {
		return nil, err
	}
	switch {
	case old.SpawnedByID != nil:
		return nil, fault.New(fault.BadInput, "a subagent cannot be retried; retry the run that started it")
	case old.GoalID != nil:
		return nil, fault.New(fault.BadInput, "a goal's segment cannot be retried; resume the goal")
	case !old.Status.Ended():
		return nil, fault.New(fault.Conflict, "the run has not ended; stop it first")
	}
	cause := repeatOf(old).actingFor(&viewer.From(ctx).UserID, old)
	var queued *ent.Run
	err = d.inConversation(ctx, old.ConversationID, func(ctx context.Context, _ *ent.Conversation) error {
		if err := d.checkQueue(ctx, old.WorkspaceID); err != nil {
			return err
		}
		// Handing back must not repeat it a second time.
		if err := d.db.Run.UpdateOneID(old.ID).SetInterrupted(false).Exec(ctx); err != nil {
			return err
		}
		queued, err = d.wakeIn(ctx, old.ConversationID, old.AgentID, cause)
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

func (d *Dispatcher) conversationForMember(ctx context.Context, id uuid.UUID) (*ent.Conversation, error) {
	c, err := d.db.Conversation.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return c, viewer.Require(ctx, c.WorkspaceID, domain.RoleMember)
}
