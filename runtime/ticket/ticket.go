// Package ticket keeps tickets, and wakes the agents that hold them.
package ticket

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/runtime/space"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal, spaces *space.Service) *Service { return &Service{} }

// CreateTicketInput is the GraphQL input of that name.
type CreateTicketInput struct {
	WorkspaceID                   uuid.UUID
	Title                         string
	Body                          *string
	ParentID, AssigneeID, SpaceID *uuid.UUID
	BlockerIDs                    []uuid.UUID
}

// UpdateTicketInput is the GraphQL input of that name. A nil list was left out.
type UpdateTicketInput struct {
	Title, Body *string
	Status      *domain.TicketStatus
	BlockerIDs  []uuid.UUID
	ParentID    *uuid.UUID
	ClearParent bool
}

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {}

func (s *Service) Create(ctx context.Context, in CreateTicketInput) (*ent.Ticket, error) {
	panic("todo")
}

func (s *Service) Update(ctx context.Context, id uuid.UUID, in UpdateTicketInput) (*ent.Ticket, error) {
	panic("todo")
}

func (s *Service) Assign(ctx context.Context, id uuid.UUID, agentID *uuid.UUID) (*ent.Ticket, error) {
	panic("todo")
}

func (s *Service) Delete(ctx context.Context, id uuid.UUID) error { panic("todo") }

func (s *Service) Usage(ctx context.Context, t *ent.Ticket, withChildren bool) (*domain.Usage, error) {
	panic("todo")
}

func (s *Service) Tools(actor wake.Actor) []tool.Tool { return nil }

// Orchestrate makes an approved orchestration's tickets, for the person who approved it, in the transaction in ctx. It returns them
// by their keys, and under "" the root: the proposer's own, above all the others, whose agent wakes only as its children end.
func (s *Service) Orchestrate(ctx context.Context, o *ent.Orchestration, callerID uuid.UUID) (map[string]*ent.Ticket, error) {
	panic("todo")
}

// CancelOrchestration cancels its open tickets and halts their runs, in the transaction in ctx, and wakes nobody.
func (s *Service) CancelOrchestration(ctx context.Context, orchestrationID uuid.UUID, reason string) error {
	panic("todo")
}
