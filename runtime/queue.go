package runtime

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/presence"
	"rouse/runtime/wake"
)

// maxPendingRuns bounds one workspace's queue.
const maxPendingRuns = 1000

// repeatOf is the wake that gives an ended run's task to a new one, for the reason and under the cap of its first attempt.
func (d *Dispatcher) repeatOf(ctx context.Context, old *ent.Run) (wake.Wake, error) {
	first, err := d.firstAttempt(ctx, old)
	again := wake.Wake{
		Reason: first.WakeReason, MessageID: old.MessageID, Task: valueOf(old.Task), RetryOf: &old.ID,
		StepRunID: old.StepRunID, ReviewOf: old.ReviewOfID, CapMicros: first.CapMicros, CapTokens: first.CapTokens,
	}
	if old.ReviewOfID != nil {
		again.Mode = old.Mode
	}
	return again, err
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

// ModeOf is the mode of a conversation's next run.
func ModeOf(c *ent.Conversation, room *ent.Space) domain.Mode {
	return cmp.Or(valueOf(c.OwnMode), room.Mode)
}

// queueRun adds a PENDING run and its job to the transaction in ctx, which holds the conversation's lock. It refuses an archived agent.
func (d *Dispatcher) queueRun(ctx context.Context, conversationID, agentID uuid.UUID, cause wake.Wake, adjust ...func(*ent.RunCreate)) (*ent.Run, error) {
	c, err := d.db.Conversation.Query().Where(conversation.ID(conversationID)).WithSpace().Only(ctx)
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
	if own := int64(woken.RunBudgetCents) * domain.MicrosPerCent; own > 0 {
		cause.CapMicros = new(min(own, *cmp.Or(cause.CapMicros, &own)))
	}
	create := d.db.Run.Create().SetWorkspaceID(c.WorkspaceID).SetConversationID(c.ID).SetAgentID(woken.ID).
		SetNillableTicketID(c.TicketID).SetNillablePipelineRunID(c.PipelineRunID).SetNillableOrchestrationID(c.OrchestrationID).
		SetWakeReason(cause.Reason).SetNillableMessageID(cause.MessageID).SetMergeKey(cause.MergeKey).SetNillableNotBefore(cause.NotBefore).
		SetNillableCallerID(cause.CallerID).SetSealedCaller(cause.SealedCaller).SetNillableCausedByID(cause.CausedBy).SetHops(cause.Hops).
		SetNillableRetryOfID(cause.RetryOf).SetNillableGoalID(cause.GoalID).SetNillableStepRunID(cause.StepRunID).
		SetNillableReviewOfID(cause.ReviewOf).SetCheckRound(cause.CheckRound).
		SetNillableCapMicros(cause.CapMicros).SetNillableCapTokens(cause.CapTokens).
		SetMode(cmp.Or(cause.Mode, ModeOf(c, c.Edges.Space))).SetAdapter(woken.Adapter).SetProgram(driverName(woken)).
		SetStatus(domain.RunPending).SetLiveness(domain.LivenessAlive)
	if cause.Task != "" {
		create.SetTask(cause.Task)
	}
	for _, change := range adjust {
		change(create)
	}
	queued, err := create.Save(ctx)
	if err != nil {
		return nil, err
	}
	// The wake-up below is the first offer, so the job does not compete with the run's start.
	if err := d.enqueue(ctx, dispatchJob{RunID: queued.ID}, cmp.Or(valueOf(cause.NotBefore), time.Now().Add(offerAgainAfter))); err != nil {
		return nil, err
	}
	d.db.Notify(ctx, workTopic, presence.Topic(c.WorkspaceID))
	return queued, d.journal.Note(ctx, c.ID, journal.RunQueued, queued.ID)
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
	switch last, err := d.lastAttempt(ctx, old); {
	case err != nil:
		return nil, err
	case !last.Status.Ended():
		// Its recovery is the retry.
		return last, nil
	case last.ID != old.ID:
		return nil, fault.New(fault.Conflict, "recovery went on with this run's work; retry its last attempt, %s", last.ID)
	}
	cause, err := d.repeatOf(ctx, old)
	if err != nil {
		return nil, err
	}
	cause = cause.ActingFor(&viewer.From(ctx).UserID, old)
	var queued *ent.Run
	err = d.inConversation(ctx, old.ConversationID, func(ctx context.Context, _ *ent.Conversation) error {
		if err := d.checkQueue(ctx, old.WorkspaceID); err != nil {
			return err
		}
		if old.Interrupted {
			// The take-over's own repeat is the retry, for as long as it waits.
			if queued, err = d.db.Run.Query().Where(run.ConversationID(old.ConversationID), run.RetryOfID(old.ID), run.StatusEQ(domain.RunPending)).First(ctx); !ent.IsNotFound(err) {
				return err
			}
		}
		queued, err = d.queueRun(ctx, old.ConversationID, old.AgentID, cause)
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
