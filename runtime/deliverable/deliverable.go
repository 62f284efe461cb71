// Package deliverable takes what read-only runs hand in: plans, proposals and reviews.
package deliverable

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

// Author is the run that hands something in.
type Author struct {
	Run *ent.Run
	// Redact removes the run's secrets from text.
	Redact func(string) string
	// Delivered is called with the tool's name after each call that stored something.
	Delivered func(tool string)
}

// Tools are submit_plan, propose_orchestration, record_finding and submit_verdict. No guardrail judges them.
func (s *Service) Tools(author Author) []tool.Tool { panic("todo") }

// ApprovedPlan returns the conversation's latest approved plan, or nil.
func (s *Service) ApprovedPlan(ctx context.Context, conversationID uuid.UUID) (*ent.Plan, error) {
	panic("todo")
}

func (s *Service) DecidePlan(ctx context.Context, id uuid.UUID, approve bool) (*ent.Plan, error) {
	panic("todo")
}
