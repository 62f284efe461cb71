// Package notification tells each person of the domain events that concern them.
package notification

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { return &Service{} }

func (s *Service) MarkRead(ctx context.Context, workspaceID uuid.UUID, ids []uuid.UUID) (int, error) {
	panic("todo")
}

func (s *Service) Follow(ctx context.Context, workspaceID uuid.UUID, after int) iter.Seq2[*ent.Notification, error] {
	panic("todo")
}
