package catalog

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
)

// SetChecksInput is the GraphQL input of that name.
type SetChecksInput struct {
	RepoID  uuid.UUID
	Checks  []domain.Check
	Retries *int
}

func (s *Service) SetChecks(ctx context.Context, in SetChecksInput) (*ent.Repo, error) { panic("todo") }
