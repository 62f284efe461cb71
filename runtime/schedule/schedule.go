// Package schedule wakes agents at set times.
package schedule

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { return &Service{} }

// CreateHeartbeatInput is the GraphQL input of that name.
type CreateHeartbeatInput struct {
	ConversationID, AgentID uuid.UUID
	Note, Cron              string
	TimeZone                *string
}

// UpdateHeartbeatInput is the GraphQL input of that name.
type UpdateHeartbeatInput struct {
	Note, Cron, TimeZone *string
	Enabled              *bool
}

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {}

func (s *Service) CreateHeartbeat(ctx context.Context, in CreateHeartbeatInput) (*ent.Schedule, error) {
	panic("todo")
}

func (s *Service) UpdateHeartbeat(ctx context.Context, id uuid.UUID, in UpdateHeartbeatInput) (*ent.Schedule, error) {
	panic("todo")
}

func (s *Service) Delete(ctx context.Context, id uuid.UUID) error { panic("todo") }

func (s *Service) Tools(actor wake.Actor) []tool.Tool { return nil }
