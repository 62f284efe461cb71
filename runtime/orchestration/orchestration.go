// Package orchestration carries out the proposals that people approve.
package orchestration

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/runtime/pipeline"
	"rouse/runtime/ticket"
	"rouse/runtime/wake"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal, tickets *ticket.Service, pipelines *pipeline.Service) *Service { return &Service{} }

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {}

func (s *Service) Decide(ctx context.Context, id uuid.UUID, approve bool) (*ent.Orchestration, error) {
	panic("todo")
}

func (s *Service) Cancel(ctx context.Context, id uuid.UUID) (*ent.Orchestration, error) {
	panic("todo")
}
