package account

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/check"
)

// CreateWorkspaceInput is the GraphQL input of that name.
type CreateWorkspaceInput struct {
	Name string
}

// UpdateWorkspaceInput is the GraphQL input of that name.
type UpdateWorkspaceInput struct {
	Name *string
}

// CreateWorkspace makes a workspace, with the person who asks as its first owner.
func (s *Service) CreateWorkspace(ctx context.Context, in CreateWorkspaceInput) (*ent.Workspace, error) {
	if err := viewer.RequireServerOwner(ctx, "create workspaces"); err != nil {
		return nil, err
	}
	name, err := check.Name("name", in.Name)
	if err != nil {
		return nil, err
	}
	var created *ent.Workspace
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		v := viewer.From(ctx)
		if created, err = s.db.Workspace.Create().SetName(name).Save(ctx); err != nil || v.IsSystem() {
			return err
		}
		return s.db.Member.Create().SetWorkspaceID(created.ID).SetUserID(v.UserID).SetRole(domain.RoleOwner).Exec(ctx)
	})
	if err != nil {
		return nil, err
	}
	return created, nil
}

// UpdateWorkspace renames a workspace.
func (s *Service) UpdateWorkspace(ctx context.Context, id uuid.UUID, in UpdateWorkspaceInput) (*ent.Workspace, error) {
	if err := viewer.Require(ctx, id, domain.RoleAdmin); err != nil {
		return nil, err
	}
	name, err := check.Given("name", in.Name, check.Name)
	if err != nil {
		return nil, err
	}
	return s.db.Workspace.UpdateOneID(id).SetNillableName(name).Save(ctx)
}
