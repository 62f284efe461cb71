package journal

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/reservation"
	"rouse/ent/run"
	"rouse/ent/spendday"
	"rouse/runtime/event"
	"rouse/runtime/mode"
)

const (
	// maxCount bounds each figure of one usage event, so that no sum wraps around: a trillion tokens, or a million dollars.
	maxCount      = 1_000_000_000_000
	maxModelBytes = 256
)

// ReservationsTopic is notified whenever a reservation in the workspace goes away.
func ReservationsTopic(workspaceID uuid.UUID) string { return "reservations:" + workspaceID.String() }

// ModelName makes a name that an agent chose fit for a column and its index.
func ModelName(name string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(name[:min(len(name), maxModelBytes)], "\x00", "?"), "?")
}

// countable is applied before an event is stored, so that the event and every sum hold the same figures.
func countable(window event.Usage) event.Usage {
	u := &window.Usage
	for _, count := range []*int64{&u.InputTokens, &u.OutputTokens, &u.CacheReadTokens, &u.CacheWriteTokens, &u.CostMicros} {
		*count = min(max(*count, 0), maxCount)
	}
	window.Model = ModelName(window.Model)
	return window
}

func addUsage(update *ent.RunUpdateOne, usage domain.Usage) *ent.RunUpdateOne {
	update.AddInputTokens(usage.InputTokens).AddOutputTokens(usage.OutputTokens).
		AddCacheReadTokens(usage.CacheReadTokens).AddCacheWriteTokens(usage.CacheWriteTokens).AddCostMicros(usage.CostMicros)
	if !usage.Priced {
		update.SetPriced(false)
	}
	return update
}

// account books a usage event. The money turns from reserved to spent in one commit.
func (j *Journal) account(ctx context.Context, runID uuid.UUID, window event.Usage, at time.Time) error {
	r, err := addUsage(j.db.Run.UpdateOneID(runID), window.Usage).
		Select(run.FieldWorkspaceID, run.FieldConversationID, run.FieldAgentID, run.FieldSpawnedByID).Save(ctx)
	if err != nil {
		return err
	}
	if err := j.rollUp(ctx, r.SpawnedByID, window.Usage); err != nil {
		return err
	}
	if err := j.addSpend(ctx, r, window, at.UTC().Format(time.DateOnly)); err != nil {
		return err
	}
	if window.Reservation == uuid.Nil {
		return nil
	}
	j.db.Notify(ctx, ReservationsTopic(r.WorkspaceID))
	_, err = j.db.Reservation.Delete().Where(reservation.ID(window.Reservation)).Exec(ctx)
	return err
}

func (j *Journal) rollUp(ctx context.Context, ancestorID *uuid.UUID, usage domain.Usage) error {
	for depth := 0; depth < mode.MaxDepth && ancestorID != nil; depth++ {
		update := j.db.Run.UpdateOneID(*ancestorID).AddSubagentInputTokens(usage.InputTokens).AddSubagentOutputTokens(usage.OutputTokens).
			AddSubagentCacheReadTokens(usage.CacheReadTokens).AddSubagentCacheWriteTokens(usage.CacheWriteTokens).AddSubagentCostMicros(usage.CostMicros)
		if !usage.Priced {
			update.SetSubagentPriced(false)
		}
		ancestor, err := update.Select(run.FieldSpawnedByID).Save(ctx)
		if err != nil {
			return err
		}
		ancestorID = ancestor.SpawnedByID
	}
	return nil
}

// addSpend cannot race for the row, which belongs to a conversation that is locked.
func (j *Journal) addSpend(ctx context.Context, r *ent.Run, window event.Usage, day string) error {
	usage, estimated := window.Usage, int64(0)
	if window.Estimated {
		estimated = usage.CostMicros
	}
	update := j.db.SpendDay.Update().
		Where(spendday.ConversationID(r.ConversationID), spendday.AgentID(r.AgentID), spendday.Model(window.Model), spendday.Day(day)).
		AddInputTokens(usage.InputTokens).AddOutputTokens(usage.OutputTokens).
		AddCacheReadTokens(usage.CacheReadTokens).AddCacheWriteTokens(usage.CacheWriteTokens).
		AddCostMicros(usage.CostMicros).AddRequests(1).AddEstimatedMicros(estimated)
	if !usage.Priced {
		update.SetPriced(false)
	}
	if found, err := update.Save(ctx); err != nil || found > 0 {
		return err
	}
	return j.db.SpendDay.Create().SetWorkspaceID(r.WorkspaceID).
		SetConversationID(r.ConversationID).SetAgentID(r.AgentID).SetModel(window.Model).SetDay(day).
		SetInputTokens(usage.InputTokens).SetOutputTokens(usage.OutputTokens).
		SetCacheReadTokens(usage.CacheReadTokens).SetCacheWriteTokens(usage.CacheWriteTokens).
		SetCostMicros(usage.CostMicros).SetPriced(usage.Priced).SetRequests(1).SetEstimatedMicros(estimated).Exec(ctx)
}

// UsageOf is the sum of a run's usage events.
func UsageOf(r *ent.Run) domain.Usage {
	return domain.Usage{
		Tokens: domain.Tokens{
			InputTokens: r.InputTokens, OutputTokens: r.OutputTokens,
			CacheReadTokens: r.CacheReadTokens, CacheWriteTokens: r.CacheWriteTokens,
		},
		CostMicros: r.CostMicros, Priced: r.Priced,
	}
}

// TotalUsageOf adds the usage of a run's subagents, and of theirs, to its own.
func TotalUsageOf(r *ent.Run) domain.Usage {
	return UsageOf(r).Plus(domain.Usage{
		Tokens: domain.Tokens{
			InputTokens: r.SubagentInputTokens, OutputTokens: r.SubagentOutputTokens,
			CacheReadTokens: r.SubagentCacheReadTokens, CacheWriteTokens: r.SubagentCacheWriteTokens,
		},
		CostMicros: r.SubagentCostMicros, Priced: r.SubagentPriced,
	})
}
