package runtime

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/goal"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/wake"
)

const (
	maxGoalFailures = 3
	// failureBackOff times the retry delay is the wait after a segment's first failure.
	failureBackOff = 10
)

func budgetOf(g *ent.Goal) int64 { return int64(g.BudgetCents) * domain.MicrosPerCent }

func isSpent(g *ent.Goal, used domain.Usage) bool {
	return used.CostMicros >= budgetOf(g) || g.TokenCap != nil && used.Total() >= *g.TokenCap
}

func (d *Dispatcher) goalUsage(ctx context.Context, g *ent.Goal) (used domain.Usage, segments int, err error) {
	if used, _, err = journal.SumUsage(ctx, d.db.Run.Query().Where(run.GoalID(g.ID))); err == nil {
		segments, err = d.db.Run.Query().Where(run.GoalID(g.ID), run.ParentRunIDIsNil()).Count(ctx)
	}
	return used, segments, err
}

// queueSegment caps the run at a segment, or at what is left if that is less. Segments never overlap, so the goal's budget holds.
func (d *Dispatcher) queueSegment(ctx context.Context, g *ent.Goal, used domain.Usage, cause wake.Wake) (*ent.Run, error) {
	cause.GoalID, cause.CapMicros = &g.ID, new(min(int64(g.SegmentCents)*domain.MicrosPerCent, budgetOf(g)-used.CostMicros))
	if g.TokenCap != nil {
		cause.CapTokens = new(*g.TokenCap - used.Total())
	}
	return d.queueRun(ctx, g.ConversationID, g.AgentID, cause)
}

// supervise goes on with a goal or stops it, in the transaction that closes one of its segments.
func (d *Dispatcher) supervise(ctx context.Context, ended *ent.Run) error {
	if ended.GoalID == nil {
		return nil
	}
	g, err := d.db.Goal.Query().Where(goal.ID(*ended.GoalID)).WithAgent().Only(ctx)
	if err != nil || g.Status != domain.GoalActive {
		return err
	}
	used, _, err := d.goalUsage(ctx, g)
	if err != nil {
		return err
	}
	failures := 0
	if hasFailed(ended) {
		failures = g.Failures + 1
	}
	if err := d.db.Goal.UpdateOneID(g.ID).SetFailures(failures).Exec(ctx); err != nil {
		return err
	}
	if status, reason := decideGoal(g, ended, used, failures); status != domain.GoalActive {
		return d.setGoalStatus(ctx, g, status, reason)
	}
	if allowed, err := d.mayMessage(ctx, g.WorkspaceID, ended.CallerID); err != nil {
		return err
	} else if !allowed {
		return d.setGoalStatus(ctx, g, domain.GoalPaused, "The person that it works for is no longer a member.")
	}
	cause := wake.After(ended, domain.WakeFollowUp)
	wait := time.Duration(g.EverySeconds) * time.Second
	if failures > 0 && valueOf(ended.EndReason) != domain.EndLost {
		wait = max(wait, time.Duration(failures*failureBackOff)*d.settings.RetryDelay)
	}
	if wait > 0 {
		cause.NotBefore = new(time.Now().UTC().Add(wait))
	}
	_, err = d.queueSegment(ctx, g, used, cause)
	return err
}

// hasFailed counts a segment that did and said nothing, since more of those would only use up the budget.
func hasFailed(segment *ent.Run) bool {
	if segment.Status == domain.RunCompleted {
		return segment.Liveness == domain.LivenessEmpty
	}
	return valueOf(segment.ErrorFamily) != domain.FamilyBudgetExceeded && valueOf(segment.EndReason) != domain.EndStopped
}

// toppedUpSince is true if a segment would get a higher cap now than the one that an ended segment was queued with.
func toppedUpSince(g *ent.Goal, ended *ent.Run, used domain.Usage) bool {
	segmentCents := min(g.SegmentCents, cmp.Or(g.Edges.Agent.RunBudgetCents, g.SegmentCents))
	return min(int64(segmentCents)*domain.MicrosPerCent, budgetOf(g)-used.CostMicros) > *ended.CapMicros ||
		ended.CapTokens != nil && *g.TokenCap-used.Total() > *ended.CapTokens
}

func decideGoal(g *ent.Goal, ended *ent.Run, used domain.Usage, failures int) (domain.GoalStatus, string) {
	segment := journal.TotalUsageOf(ended)
	hadTheRest := *ended.CapMicros >= budgetOf(g)-used.CostMicros+segment.CostMicros
	switch code, summary := fault.Code(valueOf(ended.ErrorCode)), valueOf(ended.Summary); {
	case g.Edges.Agent.Status == domain.AgentArchived:
		return domain.GoalCancelled, "Its agent was archived."
	case code == fault.Stopped:
		return domain.GoalPaused, "A person stopped its segment."
	case code == fault.BudgetExceeded:
		return domain.GoalPaused, summary
	case code == fault.Unpriced:
		return domain.GoalFailed, summary
	case failures >= maxGoalFailures:
		return domain.GoalFailed, fmt.Sprintf("%d segments in a row failed. The last: %s", failures, cmp.Or(summary, "it did and said nothing"))
	case !isSpent(g, used) && code == fault.CapReached && toppedUpSince(g, ended, used):
	case isSpent(g, used), code == fault.CapReached && hadTheRest:
		return domain.GoalExhausted, "What is left of its budget pays for no further request."
	case code == fault.CapReached && segment.Total() == 0 && ended.Attempt == 0:
		return domain.GoalExhausted, "A new segment's cap pays for no request: " + summary
	}
	return domain.GoalActive, ""
}
