package pipeline

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/run"
	"rouse/ent/steprun"
	"rouse/runtime/usage"
)

func idsOf(runs []*ent.PipelineRun) []uuid.UUID {
	return batch.Map(runs, func(r *ent.PipelineRun) uuid.UUID { return r.ID })
}

// Steps returns each run's steps in the order of its definition.
func (s *Service) Steps(ctx context.Context, runs []*ent.PipelineRun) ([][]*ent.StepRun, error) {
	all, err := batch.Many(idsOf(runs), func(step *ent.StepRun) uuid.UUID { return step.PipelineRunID },
		func(ids []uuid.UUID) ([]*ent.StepRun, error) {
			return s.db.StepRun.Query().Where(steprun.PipelineRunIDIn(ids...)).All(ctx)
		})
	for i, steps := range all {
		position := map[string]int{}
		for j, step := range runs[i].Definition.Steps {
			position[step.Key] = j
		}
		slices.SortFunc(steps, func(a, b *ent.StepRun) int { return position[a.Key] - position[b.Key] })
	}
	return all, err
}

// Usage adds up, for each run, the agents' runs in the conversations of its steps, and in those
// of the tickets that it follows. It takes it that the viewer may read the runs.
func (s *Service) Usage(ctx context.Context, runs []*ent.PipelineRun) ([]*domain.Usage, error) {
	ids := idsOf(runs)
	tally := usage.Tally{Runs: run.PipelineRunIDIn(ids...), Above: map[uuid.UUID][]uuid.UUID{}}
	for _, r := range runs {
		for _, id := range ticketsOf(r) {
			tally.Tickets, tally.Above[id] = append(tally.Tickets, id), append(tally.Above[id], r.ID)
		}
	}
	return tally.Of(ctx, s.db, ids)
}

// StepUsage adds up the runs of each step, or of the ticket that it follows. It takes it that the viewer may read the steps.
func (s *Service) StepUsage(ctx context.Context, steps []*ent.StepRun) ([]*domain.Usage, error) {
	var ids, own, tickets []uuid.UUID
	for _, step := range steps {
		if step.TicketID != nil {
			ids, tickets = append(ids, *step.TicketID), append(tickets, *step.TicketID)
		} else {
			ids, own = append(ids, step.ID), append(own, step.ID)
		}
	}
	tally := usage.Tally{Tickets: tickets}
	if len(own) > 0 {
		tally.Runs = run.StepRunIDIn(own...)
	}
	return tally.Of(ctx, s.db, ids)
}
