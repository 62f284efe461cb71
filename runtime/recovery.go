package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/steer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/model"
	"rouse/runtime/transcript"
	"rouse/runtime/wake"
)

const (
	// maxRecoveries leaves out those that follow an orderly shutdown.
	maxRecoveries = 3
	// firstBackOff times the retry delay is the wait after a provider's first failure. Each later one is four times as long.
	firstBackOff = 5
	// maxResetWait is the furthest reset of a rate limit that is waited for.
	maxResetWait = 24 * time.Hour

	maxContinuationBytes = 16 << 10
	// callsInContinuation is how many of an attempt's last tool calls its summary lists.
	callsInContinuation = 12
)

// recovery is how the work of a run that is being closed goes on.
type recovery struct {
	// model is nil for the agent's own.
	model     *string
	notBefore *time.Time
	// blockedOn is set if it waits for a quota.
	blockedOn *string
	paused    bool
	summary   string
}

// earlierAttempts returns the runs that r recovers, oldest first.
func (d *Dispatcher) earlierAttempts(ctx context.Context, r *ent.Run) (earlier []*ent.Run, err error) {
	for r.ParentRunID != nil {
		if r, err = d.db.Run.Get(ctx, *r.ParentRunID); err != nil {
			return nil, err
		}
		earlier = append(earlier, r)
	}
	slices.Reverse(earlier)
	return earlier, nil
}

// firstAttempt returns the run that began r's work, which has its reason and its whole caps.
func (d *Dispatcher) firstAttempt(ctx context.Context, r *ent.Run) (*ent.Run, error) {
	earlier, err := d.earlierAttempts(ctx, r)
	return append(earlier, r)[0], err
}

// lastAttempt returns the newest run of r's work, which may be r.
func (d *Dispatcher) lastAttempt(ctx context.Context, r *ent.Run) (*ent.Run, error) {
	for {
		next, err := r.QueryNextAttempts().Only(ctx)
		if err != nil {
			return r, ent.MaskNotFound(err)
		}
		r = next
	}
}

// planRecovery returns nil unless the run, which has yet to be closed with this verdict, is to be recovered.
func (d *Dispatcher) planRecovery(ctx context.Context, r *ent.Run, result outcome, v verdict, said *transcript.Fold) (*recovery, error) {
	family := valueOf(v.family)
	stopped := r.StopRequested && !r.Interrupted
	if family != domain.FamilyProcessLost && family != domain.FamilyTransientUpstream || r.SpawnedByID != nil || stopped {
		return nil, nil
	}
	earlier, err := d.earlierAttempts(ctx, r)
	if err != nil {
		return nil, err
	}
	used := recoveriesUsed(earlier)
	if used >= maxRecoveries && fault.CodeOf(result.err) != fault.ServerShutdown {
		return nil, nil
	}
	woken, err := d.db.Agent.Get(ctx, r.AgentID)
	if err != nil || woken.Status == domain.AgentArchived {
		return nil, err
	}
	if allowed, err := d.mayMessage(ctx, r.WorkspaceID, r.CallerID); err != nil || !allowed {
		return nil, err
	}
	next := &recovery{model: r.FallbackModel, paused: r.Paused, summary: continuationOf(r, v, said)}
	switch fallback := nextFallback(woken, r); {
	case family == domain.FamilyProcessLost:
	case fallback != "":
		next.model = &fallback
	case result.resetAt.IsZero():
		next.notBefore = new(time.Now().UTC().Add(firstBackOff * d.settings.RetryDelay << (2 * used)))
	case time.Until(result.resetAt) > maxResetWait:
		return nil, nil
	default:
		next.notBefore = new(result.resetAt.UTC())
		next.blockedOn = new("the provider's limit to reset, at " + next.notBefore.Format(time.RFC3339))
	}
	return next, nil
}

func recoveriesUsed(earlier []*ent.Run) (used int) {
	for _, attempt := range earlier {
		if fault.Code(valueOf(attempt.ErrorCode)) != fault.ServerShutdown {
			used++
		}
	}
	return used
}

// nextFallback is the model to try after r's, or empty.
func nextFallback(woken *ent.Agent, r *ent.Run) string {
	if next := slices.Index(woken.FallbackModels, valueOf(r.FallbackModel)) + 1; next < len(woken.FallbackModels) {
		return woken.FallbackModels[next]
	}
	return ""
}

// hasFallback is true if recovery would try another model at once, so that no wait for this one is worth it.
func (e *execution) hasFallback() bool {
	return e.parent == nil && recoveriesUsed(e.attempts) < maxRecoveries && nextFallback(e.agent, e.run) != ""
}

// resetOf is when the provider whose refusal ended a run takes requests again, or zero if it did not say.
func (e *execution) resetOf(err error) time.Time {
	if at := e.upstream.reset(); !at.IsZero() {
		return at
	}
	if refusal, ok := errors.AsType[*model.Error](err); ok && refusal.RetryAfter > 0 {
		return time.Now().Add(refusal.RetryAfter)
	}
	return time.Time{}
}

// continuationOf adds a paragraph for r to those of its earlier attempts, and drops the oldest that do not fit.
// It quotes what agents and tools wrote, since it goes into a prompt.
func continuationOf(r *ent.Run, v verdict, said *transcript.Fold) string {
	lines := []string{fmt.Sprintf("Attempt %d ended with %s: %.300q.", r.Attempt, v.failure.Code, v.failure.Message)}
	calls := slices.DeleteFunc(said.Segments(), func(s transcript.Segment) bool { return s.Kind != transcript.KindTool })
	if len(calls) > callsInContinuation {
		lines = append(lines, fmt.Sprintf("It made %d tool calls, of which these are the last.", len(calls)))
		calls = calls[len(calls)-callsInContinuation:]
	}
	for _, call := range calls {
		end := "It succeeded."
		if !call.Finished {
			end = "It was cut short, and may have had some of its effect."
		} else if call.IsError {
			end = fmt.Sprintf("It failed: %.100q", call.Text)
		}
		lines = append(lines, fmt.Sprintf("- It called %.64q with %.200q. %s", *call.ToolName, string(call.Arguments), end))
	}
	if words := said.LastWords(); words != "" {
		lines = append(lines, fmt.Sprintf("The agent's last words were %.1000q.", words))
	}
	summary := strings.TrimSpace(valueOf(r.ContinuationSummary) + "\n\n" + strings.Join(lines, "\n"))
	for len(summary) > maxContinuationBytes && strings.Contains(summary, "\n\n") {
		_, summary, _ = strings.Cut(summary, "\n\n")
	}
	return summary
}

// queueRecovery gives an ended run's work to its next attempt, in the transaction that closes it.
func (d *Dispatcher) queueRecovery(ctx context.Context, r *ent.Run, next *recovery) error {
	used := journal.TotalUsageOf(r)
	cause := wake.After(r, domain.WakeRecovery)
	cause.MessageID, cause.Task, cause.Mode, cause.NotBefore = r.MessageID, valueOf(r.Task), r.Mode, next.notBefore
	cause.GoalID, cause.StepRunID, cause.ReviewOf, cause.CheckRound = r.GoalID, r.StepRunID, r.ReviewOfID, r.CheckRound
	cause.CapMicros, cause.CapTokens = leftOf(r.CapMicros, used.CostMicros), leftOf(r.CapTokens, used.Total())
	queued, err := d.queueRun(ctx, r.ConversationID, r.AgentID, cause, func(create *ent.RunCreate) {
		create.SetParentRunID(r.ID).SetAttempt(r.Attempt + 1).SetContinuationSummary(next.summary).
			SetNillableFallbackModel(next.model).SetPaused(next.paused).
			// The work is one piece, with one diff and one verdict.
			SetNillableFirstCheckpointID(r.FirstCheckpointID).SetNillableLastCheckpointID(cmp.Or(r.LastCheckpointID, r.FirstCheckpointID)).
			SetNillableVerdict(r.Verdict).SetNillableVerdictSummary(r.VerdictSummary)
		if next.blockedOn != nil {
			create.SetLiveness(domain.LivenessBlocked).SetBlockedOn(*next.blockedOn)
		}
	})
	if err != nil {
		return err
	}
	missed, err := r.QuerySteers().Where(steer.Delivered(false)).Order(steer.ByID()).All(ctx)
	for _, row := range missed {
		if err := d.db.Steer.Create().SetRunID(queued.ID).SetMessageID(row.MessageID).Exec(ctx); err != nil {
			return err
		}
	}
	return err
}

func leftOf(limit *int64, used int64) *int64 {
	if limit == nil {
		return nil
	}
	return new(max(*limit-used, 0))
}
