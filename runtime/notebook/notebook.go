// Package notebook keeps what a conversation has beside its messages: a to-do list, and a summary of its older history.
package notebook

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/store"
)

// Service edits notebooks.
type Service struct {
	db      *store.DB
	journal *journal.Journal
}

// New returns a service over db.
func New(db *store.DB, log *journal.Journal) *Service { return &Service{db: db, journal: log} }

// save names the person who made the change, or nobody for an agent.
func (s *Service) save(ctx context.Context, update *ent.ConversationUpdateOne, change string, userID *uuid.UUID) error {
	saved, err := update.Save(viewer.System(ctx))
	if err != nil {
		return err
	}
	return s.journal.Publish(ctx, saved.WorkspaceID, journal.ConversationChanged, saved.ID, map[string]any{"change": change, "userID": userID})
}
