package catalog

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/provider"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

// SetEmbeddingModel makes the provider the only one that embeds. A nil model turns its embeddings off.
func (s *Service) SetEmbeddingModel(ctx context.Context, id uuid.UUID, model *string) (*ent.Provider, error) {
	if err := viewer.RequireServerOwner(ctx, "manage providers"); err != nil {
		return nil, err
	}
	model, err := check.Given("model", model, check.Name)
	if err != nil {
		return nil, err
	}
	return inTx(ctx, s.db, func(ctx context.Context) (*ent.Provider, error) {
		// With every provider locked, two calls at once cannot leave two models set.
		if _, err := s.db.Provider.Query().Where(rowlock.AgainstWriters).Order(provider.ByID()).IDs(ctx); err != nil {
			return nil, err
		}
		chosen, err := s.db.Provider.Get(ctx, id)
		switch {
		case err != nil:
			return nil, err
		case model == nil:
			return s.db.Provider.UpdateOneID(id).ClearEmbeddingModel().Save(ctx)
		case chosen.Kind != domain.ProviderOpenAI:
			return nil, fault.New(fault.BadInput, "embeddings need a provider of kind %s, and %q is of kind %s",
				domain.ProviderOpenAI, chosen.Name, chosen.Kind)
		}
		if err := s.db.Provider.Update().Where(provider.EmbeddingModelNotNil()).ClearEmbeddingModel().Exec(ctx); err != nil {
			return nil, err
		}
		return s.db.Provider.UpdateOneID(id).SetEmbeddingModel(*model).Save(ctx)
	})
}

// EmbeddingEndpoint resolves a provider that has an embedding model. No variable overrides its credential.
func (s *Service) EmbeddingEndpoint(ctx context.Context, embedder *ent.Provider) (Endpoint, error) {
	return s.Endpoint(ctx, &ent.Agent{ProviderID: &embedder.ID, Model: embedder.EmbeddingModel})
}
