// Package question lets a running agent ask a person, and wait.
package question

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { panic("todo") }

// Asker is the run that asks.
type Asker struct {
	Run  *ent.Run
	Sink event.Sink
	// Redact removes the run's secrets from text.
	Redact func(string) string
	// Wait shows the run as BLOCKED on what, and excuses its silence, until done is called.
	Wait func(what string) (done func())
}

// Tool is ask_user.
func (s *Service) Tool(asker Asker) tool.Tool { panic("todo") }

// Answer gives the viewer's answer.
func (s *Service) Answer(ctx context.Context, id uuid.UUID, answer string) (*ent.Question, error) {
	panic("todo")
}

// AnswerWith answers a run's oldest open question with a person's message, and is false if there is none, or the
// message is too long for an answer. The transaction in ctx holds the conversation's lock.
func (s *Service) AnswerWith(ctx context.Context, runID uuid.UUID, said *ent.Message) (bool, error) {
	panic("todo")
}

// ExpireAll ends a run's open questions, in the transaction that closes it.
func (s *Service) ExpireAll(ctx context.Context, runID uuid.UUID) error { panic("todo") }
