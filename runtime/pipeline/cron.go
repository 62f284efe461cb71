package pipeline

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/internal/ptr"
	"rouse/runtime/pipeline/definition"
)

// tickJob fires the cron triggers that are due at At. It is stale once the pipeline is next due later, or never.
type tickJob struct {
	PipelineID uuid.UUID `json:"pipelineID"`
	At         time.Time `json:"at"`
}

func (tickJob) Kind() string { return "pipeline_tick" }

// planTick notes when the pipeline is next due after a moment, and queues the job for then.
func (s *Service) planTick(ctx context.Context, p *ent.Pipeline, after time.Time) (*ent.Pipeline, error) {
	var next time.Time
	for _, t := range triggersOf(p, domain.TriggerCron) {
		cron, err := definition.Cron(t)
		if err != nil {
			return nil, err
		}
		if due := cron.Next(after); p.Enabled && !due.IsZero() && (next.IsZero() || due.Before(next)) {
			next = due
		}
	}
	switch {
	case next.Equal(ptr.Value(p.NextAt)):
		return p, nil
	case next.IsZero():
		return s.db.Pipeline.UpdateOneID(p.ID).ClearNextAt().Save(ctx)
	}
	if err := s.dispatcher.Enqueue(ctx, tickJob{PipelineID: p.ID, At: next}, next); err != nil {
		return nil, err
	}
	return s.db.Pipeline.UpdateOneID(p.ID).SetNextAt(next).Save(ctx)
}

// tick plans the next tick from now, so that all those which were missed fire as one.
func (s *Service) tick(ctx context.Context, job tickJob) error {
	return ent.MaskNotFound(s.withPipeline(ctx, job.PipelineID, domain.RoleAdmin, func(ctx context.Context, p *ent.Pipeline) error {
		if p.NextAt == nil || p.NextAt.After(job.At) {
			return nil
		}
		due, through := p.NextAt.UTC(), time.Now()
		if through.Before(due) {
			through = due
		}
		input, err := json.Marshal(map[string]any{"scheduledAt": due})
		if err != nil {
			return err
		}
		f := firing{kind: domain.TriggerCron, key: "cron:" + due.Format(time.RFC3339), input: input}
		crons := triggersOf(p, domain.TriggerCron)
		for _, t := range crons {
			if cron, err := definition.Cron(t); err != nil {
				return err
			} else if len(crons) == 1 || !cron.Next(due.Add(-time.Second)).After(through) {
				f.triggers = append(f.triggers, t)
			}
		}
		if _, _, err := s.fire(ctx, p, f); err != nil {
			return err
		}
		_, err = s.planTick(ctx, p, through)
		return err
	}))
}
