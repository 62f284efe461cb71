// Package notebook keeps what a conversation has beside its messages: a to-do list, and a summary of its older history.
package notebook

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { panic("todo") }

// Todo carries out /todo, and says what the list now is. The transaction in ctx holds the lock that returned locked.
func (s *Service) Todo(ctx context.Context, locked *ent.Conversation, arguments string) (notice string, err error) {
	panic("todo")
}

// Compact carries out /compact likewise.
func (s *Service) Compact(ctx context.Context, locked *ent.Conversation, note string) (notice string, err error) {
	panic("todo")
}

// TodoTool is todo_list. redact removes the run's secrets from text.
func (s *Service) TodoTool(conversationID uuid.UUID, redact func(string) string) tool.Tool {
	panic("todo")
}
