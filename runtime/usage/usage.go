// Package usage adds up what runs have used, for many goals, tickets or pipeline runs at once.
package usage

import (
	"context"
	"fmt"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/predicate"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/store"
)

// maxTickets leaves room for Runs within the parameters that both databases take in one statement.
const maxTickets = 30_000

// Tally says which runs to add up. Each counts, with its subagents, for the goal, orchestration,
// pipeline run, step and ticket that it refers to. Ids are unique across tables, so they share one space.
type Tally struct {
	// Runs and the runs of Tickets may overlap. Either may be nil.
	Runs    predicate.Run
	Tickets []uuid.UUID
	// Above has, by a ticket's id, what else its runs count for.
	Above map[uuid.UUID][]uuid.UUID
}

// group is the sums of the runs that refer to the same rows.
type group struct {
	GoalID          uuid.UUID `sql:"goal_id"`
	OrchestrationID uuid.UUID `sql:"orchestration_id"`
	PipelineRunID   uuid.UUID `sql:"pipeline_run_id"`
	StepRunID       uuid.UUID `sql:"step_run_id"`
	TicketID        uuid.UUID `sql:"ticket_id"`

	Input, Output, Reads, Writes, Cost, Unpriced int64
}

// Of returns the usage of each id. It takes it that the viewer may read what they name:
// a privacy rule would send SQLite through all the runs of the workspace.
func (t Tally) Of(ctx context.Context, db *store.DB, ids []uuid.UUID) ([]*domain.Usage, error) {
	groups := map[[5]uuid.UUID]group{}
	for _, which := range t.statements() {
		found, err := sumByGroup(viewer.System(ctx), db.Run.Query().Where(which))
		if err != nil {
			return nil, err
		}
		for _, g := range found {
			groups[[...]uuid.UUID{g.GoalID, g.OrchestrationID, g.PipelineRunID, g.StepRunID, g.TicketID}] = g
		}
	}
	totals := map[uuid.UUID]*domain.Usage{}
	for _, id := range ids {
		totals[id] = &domain.Usage{Priced: true}
	}
	for referred, g := range groups {
		tokens := domain.Tokens{InputTokens: g.Input, OutputTokens: g.Output, CacheReadTokens: g.Reads, CacheWriteTokens: g.Writes}
		for _, id := range batch.Distinct(slices.Concat(referred[:], t.Above[g.TicketID])) {
			if total := totals[id]; total != nil {
				*total = total.Plus(domain.Usage{Tokens: tokens, CostMicros: g.Cost, Priced: g.Unpriced == 0})
			}
		}
	}
	return batch.Map(ids, func(id uuid.UUID) *domain.Usage { return totals[id] }), nil
}

// statements returns the condition of each.
func (t Tally) statements() (conditions []predicate.Run) {
	for some := range slices.Chunk(t.Tickets, maxTickets) {
		conditions = append(conditions, run.TicketIDIn(some...))
	}
	switch {
	case t.Runs == nil:
	case len(conditions) == 0:
		conditions = append(conditions, t.Runs)
	default:
		conditions[0] = run.Or(t.Runs, conditions[0])
	}
	return conditions
}

func sumByGroup(ctx context.Context, runs *ent.RunQuery) (groups []group, err error) {
	sum := func(name, expression string) ent.AggregateFunc {
		return func(*sql.Selector) string { return fmt.Sprintf("CAST(SUM(%s) AS BIGINT) AS %s", expression, name) }
	}
	withSubagents := func(name, column string) ent.AggregateFunc { return sum(name, column+" + subagent_"+column) }
	err = runs.GroupBy(run.FieldGoalID, run.FieldOrchestrationID, run.FieldPipelineRunID, run.FieldStepRunID, run.FieldTicketID).Aggregate(
		withSubagents("input", run.FieldInputTokens), withSubagents("output", run.FieldOutputTokens),
		withSubagents("reads", run.FieldCacheReadTokens), withSubagents("writes", run.FieldCacheWriteTokens),
		withSubagents("cost", run.FieldCostMicros), sum("unpriced", "CASE WHEN priced AND subagent_priced THEN 0 ELSE 1 END"),
	).Scan(ctx, &groups)
	return groups, err
}
