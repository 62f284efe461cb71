package runtime

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/goal"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/runtime/wake"
)

// react does what follows from a run's end within its own conversation, in the transaction that closes it.
// What reaches further, such as a ticket or a pipeline, is a job that its domain event sets off.
func (d *Dispatcher) react(ctx context.Context, r *ent.Run, next *recovery) error {
	continued, err := d.carryOn(ctx, r, next)
	if continued && err == nil {
		r, err = d.db.Run.UpdateOneID(r.ID).SetContinued(true).Save(ctx)
	}
	if err != nil {
		return err
	}
	err = d.journal.Publish(ctx, r.WorkspaceID, journal.AgentRunCompleted, r.ID, map[string]any{
		"conversationID": r.ConversationID, "agentID": r.AgentID, "callerID": r.CallerID, "wakeReason": r.WakeReason,
		"ticketID": r.TicketID, "pipelineRunID": r.PipelineRunID, "stepRunID": r.StepRunID, "orchestrationID": r.OrchestrationID,
		"status": r.Status, "liveness": r.Liveness, "endReason": r.EndReason, "errorFamily": r.ErrorFamily,
		"checksPassed": r.ChecksPassed, "continued": r.Continued, "attempt": r.Attempt, "willRecover": next != nil,
		"usage": journal.UsageOf(r), "totalUsage": journal.TotalUsageOf(r),
	})
	for _, reaction := range []func(context.Context, *ent.Run) error{d.requeueSteers, d.supervise, d.askChecker, d.wakeMentioned} {
		// Only costs react until the last attempt ends.
		if err == nil && next == nil {
			err = reaction(ctx, r)
		}
	}
	if err != nil {
		return err
	}
	// It locks the workspace.
	return d.db.Last(ctx, func(ctx context.Context) error {
		return d.parts.Budgets.Evaluate(viewer.System(ctx), r.WorkspaceID, r.AgentID)
	})
}

// carryOn is true if it queued a run that goes on with r's work.
func (d *Dispatcher) carryOn(ctx context.Context, r *ent.Run, next *recovery) (bool, error) {
	if next != nil {
		return true, d.queueRecovery(ctx, r, next)
	}
	if sent, err := d.sendBack(ctx, r); sent || err != nil {
		return sent, err
	}
	return d.repeatInterrupted(ctx, r)
}

// wakeMentioned wakes the other agents that a completed run's reply mentions. Each is a hop.
func (d *Dispatcher) wakeMentioned(ctx context.Context, r *ent.Run) error {
	if r.Status != domain.RunCompleted || r.ReplyID == nil {
		return nil
	}
	reply, err := d.db.Message.Get(ctx, *r.ReplyID)
	if err != nil || !strings.Contains(reply.Text, "@") {
		return err
	}
	mentioned, err := d.mentionedAgents(ctx, r.WorkspaceID, reply.Text)
	cause := wake.After(r, domain.WakeUserMessage)
	cause.MessageID, cause.MergeKey, cause.Hops = &reply.ID, "mention", r.Hops+1
	for _, other := range mentioned {
		if other.ID != r.AgentID && err == nil {
			_, _, err = waker{d}.Wake(ctx, r.ConversationID, other.ID, cause)
		}
	}
	return err
}

// askChecker has the space's checker review another agent's changes, once no further run is to go on with them.
func (d *Dispatcher) askChecker(ctx context.Context, r *ent.Run) error {
	if r.Status != domain.RunCompleted || r.Continued || r.CheckRound == 0 && r.GoalID == nil && !changedFiles(r) {
		return nil
	}
	checker, err := d.db.Conversation.Query().Where(conversation.ID(r.ConversationID)).QuerySpace().QueryChecker().Only(ctx)
	if err != nil || checker.ID == r.AgentID || checker.Status == domain.AgentArchived {
		return ent.MaskNotFound(err)
	}
	if r.GoalID != nil {
		// A goal is reviewed once, when it has stopped.
		segments, err := r.QueryGoal().Where(goal.StatusNEQ(domain.GoalActive)).QueryRuns().All(ctx)
		if err != nil || !slices.ContainsFunc(segments, changedFiles) {
			return err
		}
	}
	author, err := d.db.Agent.Get(ctx, r.AgentID)
	if err != nil {
		return err
	}
	cause := wake.After(r, domain.WakeFollowUp)
	cause.Mode, cause.ReviewOf, cause.MergeKey = domain.ModeReview, &r.ID, "review"
	cause.Task = fmt.Sprintf("You are this space's checker. Review the changes that %q has made in this conversation, against what it was asked, and give a verdict.", author.Name)
	if r.Task != nil {
		cause.Task += fmt.Sprintf("\nIt was last asked: %.4000q", *r.Task)
	}
	_, _, err = waker{d}.Wake(ctx, r.ConversationID, checker.ID, cause)
	return err
}

func changedFiles(r *ent.Run) bool {
	return valueOf(r.FirstCheckpointID) != valueOf(r.LastCheckpointID)
}
