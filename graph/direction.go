package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
)

func (m mutations) PauseRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	return m.dispatcher.SetPaused(ctx, id, true)
}

func (m mutations) ResumeRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	return m.dispatcher.SetPaused(ctx, id, false)
}

func (m mutations) TakeOver(ctx context.Context, conversationID uuid.UUID) (*ent.Conversation, error) {
	return m.dispatcher.TakeOver(ctx, conversationID)
}

func (m mutations) HandBack(ctx context.Context, conversationID uuid.UUID, note *string) (*ent.Conversation, error) {
	return m.dispatcher.HandBack(ctx, conversationID, orZero(note))
}

func (m mutations) AnswerQuestion(ctx context.Context, id uuid.UUID, answer string) (*ent.Question, error) {
	return m.Questions.Answer(ctx, id, answer)
}

func (m mutations) ApprovePlan(ctx context.Context, id uuid.UUID) (*ent.Plan, error) {
	return m.Deliverables.DecidePlan(ctx, id, true)
}

func (m mutations) RejectPlan(ctx context.Context, id uuid.UUID) (*ent.Plan, error) {
	return m.Deliverables.DecidePlan(ctx, id, false)
}
