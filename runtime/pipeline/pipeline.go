// Package pipeline keeps pipelines, starts them, and moves their runs from step to step.
package pipeline

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/runtime/secret"
	"rouse/runtime/space"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal, spaces *space.Service, secrets *secret.Box) *Service { return &Service{} }

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {}

func (s *Service) Save(ctx context.Context, workspaceID uuid.UUID, definition domain.PipelineDefinition) (*ent.Pipeline, error) {
	panic("todo")
}

func (s *Service) Apply(ctx context.Context, workspaceID uuid.UUID, text, fileName string) (*ent.Pipeline, error) {
	panic("todo")
}

func (s *Service) SetEnabled(ctx context.Context, id uuid.UUID, enabled bool) (*ent.Pipeline, error) {
	panic("todo")
}

func (s *Service) RotateWebhookSecret(ctx context.Context, id uuid.UUID) (string, error) {
	panic("todo")
}

func (s *Service) Delete(ctx context.Context, id uuid.UUID) error { panic("todo") }

func (s *Service) Start(ctx context.Context, id uuid.UUID, input json.RawMessage, idempotencyKey *string) (*ent.PipelineRun, error) {
	panic("todo")
}

func (s *Service) Cancel(ctx context.Context, id uuid.UUID) (*ent.PipelineRun, error) { panic("todo") }

func (s *Service) Decide(ctx context.Context, stepID uuid.UUID, approve bool, note string) (*ent.StepRun, error) {
	panic("todo")
}

func (s *Service) Steps(ctx context.Context, r *ent.PipelineRun) ([]*ent.StepRun, error) {
	panic("todo")
}

func (s *Service) Usage(ctx context.Context, r *ent.PipelineRun) (*domain.Usage, error) {
	panic("todo")
}

func (s *Service) Tools(actor wake.Actor) []tool.Tool { return nil }

// YAML writes a definition as a file that Apply takes.
func YAML(definition domain.PipelineDefinition) (string, error) { panic("todo") }

// WebhookPath is nil for a pipeline with no WEBHOOK trigger.
func WebhookPath(p *ent.Pipeline) *string { panic("todo") }

// Follow starts a run of TICKET steps, with no saved pipeline behind it, in the transaction in ctx. Such a step starts nothing: it
// mirrors its ticket. The run fails once a ticket has failed or was cancelled and no other can go on, and completes once all are done
// and no run in their conversations is unfinished.
func (s *Service) Follow(ctx context.Context, workspaceID, callerID uuid.UUID, definition domain.PipelineDefinition) (*ent.PipelineRun, error) {
	panic("todo")
}
