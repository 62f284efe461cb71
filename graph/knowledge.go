package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/skill"
)

func (q queries) SearchFacts(ctx context.Context, workspaceID uuid.UUID, query string, first int) ([]*ent.Fact, error) {
	return q.Memory.SearchFacts(ctx, workspaceID, query, first)
}

func (q queries) SearchMessages(ctx context.Context, spaceID uuid.UUID, query string, first int) ([]*ent.Message, error) {
	return q.Memory.SearchMessages(ctx, spaceID, query, first)
}

func (m mutations) CreateSkill(ctx context.Context, input skill.CreateSkillInput) (*ent.Skill, error) {
	return m.Skills.Create(ctx, input)
}

func (m mutations) UpdateSkill(ctx context.Context, id uuid.UUID, input skill.UpdateSkillInput) (*ent.Skill, error) {
	return m.Skills.Update(ctx, id, input)
}

func (m mutations) DeleteSkill(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Skills.Delete(ctx, id)
}

func (m mutations) SaveFact(ctx context.Context, workspaceID uuid.UUID, text string) (*ent.Fact, error) {
	return m.Memory.SaveFact(ctx, workspaceID, text)
}

func (m mutations) RetireFact(ctx context.Context, id uuid.UUID) (*ent.Fact, error) {
	return m.Memory.RetireFact(ctx, id)
}

func (m mutations) SetEmbeddingModel(ctx context.Context, providerID uuid.UUID, model *string) (*ent.Provider, error) {
	return m.Memory.SetEmbeddingModel(ctx, providerID, model)
}
