package graph

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/run"
	"rouse/runtime/pipeline"
	"rouse/runtime/usage"
)

func (q queries) Pipeline(ctx context.Context, id uuid.UUID) (*ent.Pipeline, error) {
	return orNull(q.DB.Pipeline.Get(ctx, id))
}

func (q queries) PipelineRun(ctx context.Context, id uuid.UUID) (*ent.PipelineRun, error) {
	return orNull(q.DB.PipelineRun.Get(ctx, id))
}

func (m mutations) SavePipeline(ctx context.Context, workspaceID uuid.UUID, definition domain.PipelineDefinition) (*ent.Pipeline, error) {
	return m.Pipelines.Save(ctx, workspaceID, definition)
}

func (m mutations) ApplyPipeline(ctx context.Context, workspaceID uuid.UUID, yaml string, fileName *string) (*ent.Pipeline, error) {
	return m.Pipelines.Apply(ctx, workspaceID, yaml, orZero(fileName))
}

func (m mutations) SetPipelineEnabled(ctx context.Context, id uuid.UUID, enabled bool) (*ent.Pipeline, error) {
	return m.Pipelines.SetEnabled(ctx, id, enabled)
}

func (m mutations) RotateWebhookSecret(ctx context.Context, id uuid.UUID) (string, error) {
	return m.Pipelines.RotateWebhookSecret(ctx, id)
}

func (m mutations) DeletePipeline(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Pipelines.Delete(ctx, id)
}

func (m mutations) StartPipeline(ctx context.Context, id uuid.UUID, input json.RawMessage, idempotencyKey *string) (*ent.PipelineRun, error) {
	return m.Pipelines.Start(ctx, id, input, idempotencyKey)
}

func (m mutations) CancelPipelineRun(ctx context.Context, id uuid.UUID) (*ent.PipelineRun, error) {
	return m.Pipelines.Cancel(ctx, id)
}

func (m mutations) DecideStep(ctx context.Context, id uuid.UUID, approve bool, note *string) (*ent.StepRun, error) {
	return m.Pipelines.Decide(ctx, id, approve, orZero(note))
}

func (m mutations) ApproveOrchestration(ctx context.Context, id uuid.UUID) (*ent.Orchestration, error) {
	return m.Orchestrations.Decide(ctx, id, true)
}

func (m mutations) RejectOrchestration(ctx context.Context, id uuid.UUID) (*ent.Orchestration, error) {
	return m.Orchestrations.Decide(ctx, id, false)
}

func (m mutations) CancelOrchestration(ctx context.Context, id uuid.UUID) (*ent.Orchestration, error) {
	return m.Orchestrations.Cancel(ctx, id)
}

func (pipelineFields) Yaml(_ context.Context, p *ent.Pipeline) (string, error) {
	return pipeline.YAML(p.Definition)
}

func (pipelineFields) WebhookPath(_ context.Context, p *ent.Pipeline) (*string, error) {
	return pipeline.WebhookPath(p), nil
}

func (pipelineRunFields) Input(_ context.Context, r *ent.PipelineRun) (json.RawMessage, error) {
	return r.InputJSON, nil
}

func (stepRunFields) Inputs(_ context.Context, s *ent.StepRun) (json.RawMessage, error) {
	return s.InputsJSON, nil
}

func (stepRunFields) Outputs(_ context.Context, s *ent.StepRun) (json.RawMessage, error) {
	return s.OutputsJSON, nil
}

func (f pipelineRunFields) Steps(ctx context.Context, r *ent.PipelineRun) ([]*ent.StepRun, error) {
	return batch.Load(ctx, r, f.Pipelines.Steps)
}

func (f pipelineRunFields) Usage(ctx context.Context, r *ent.PipelineRun) (*domain.Usage, error) {
	return batch.Load(ctx, r, f.Pipelines.Usage)
}

func (f stepRunFields) Usage(ctx context.Context, s *ent.StepRun) (*domain.Usage, error) {
	return batch.Load(ctx, s, f.Pipelines.StepUsage)
}

func (f orchestrationFields) Usage(ctx context.Context, o *ent.Orchestration) (*domain.Usage, error) {
	return batch.Load(ctx, o, func(ctx context.Context, all []*ent.Orchestration) ([]*domain.Usage, error) {
		ids := batch.Map(all, func(o *ent.Orchestration) uuid.UUID { return o.ID })
		return usage.Tally{Runs: run.OrchestrationIDIn(ids...)}.Of(ctx, f.DB, ids)
	})
}
