package account

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/viewer"
)

// SetMemberInput is the GraphQL input of that name.
type SetMemberInput struct {
	WorkspaceID uuid.UUID
	UserID      uuid.UUID
	Role        domain.Role
}

// SetMember adds a user or changes their role. Knowing the user's id is enough: they need not share a workspace yet.
func (s *Service) SetMember(ctx context.Context, in SetMemberInput) (*ent.Member, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, managerOf(in.Role)); err != nil {
		return nil, err
	}
	var set *ent.Member
	err := s.db.Tx(ctx, func(ctx context.Context) (err error) {
		set, err = s.setMember(ctx, in)
		return err
	})
	if err != nil {
		return nil, err
	}
	return set, nil
}

func (s *Service) setMember(ctx context.Context, in SetMemberInput) (*ent.Member, error) {
	if _, err := s.db.Workspace.Get(ctx, in.WorkspaceID); err != nil {
		return nil, err
	}
	if err := s.lockActiveUser(ctx, in.UserID); err != nil {
		return nil, err
	}
	current, err := s.db.Member.Query().Where(member.WorkspaceID(in.WorkspaceID), member.UserID(in.UserID)).Only(ctx)
	if ent.IsNotFound(err) {
		return s.db.Member.Create().SetWorkspaceID(in.WorkspaceID).SetUserID(in.UserID).SetRole(in.Role).Save(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, in.WorkspaceID, managerOf(current.Role)); err != nil {
		return nil, err
	}
	if !slices.Contains(current.Role.AndAbove(), string(in.Role)) {
		s.db.Notify(ctx, AccessTopic)
	}
	return s.db.Member.UpdateOneID(current.ID).SetRole(in.Role).Save(ctx)
}

// RemoveMember ends a membership. The last owner may go too, since the server owner owns every workspace.
func (s *Service) RemoveMember(ctx context.Context, id uuid.UUID) error {
	seen, err := s.db.Member.Get(ctx, id)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(ctx context.Context) error {
		if err := s.lockActiveUser(ctx, seen.UserID); err != nil {
			return err
		}
		// They may have become an owner before the lock was taken.
		current, err := s.db.Member.Get(ctx, id)
		if err != nil {
			return err
		}
		if current.UserID != viewer.From(ctx).UserID {
			if err := viewer.Require(ctx, current.WorkspaceID, managerOf(current.Role)); err != nil {
				return err
			}
		}
		// Privacy lets only admins delete members, but anyone may leave.
		if err := s.db.Member.DeleteOneID(id).Exec(viewer.System(ctx)); err != nil {
			return err
		}
		s.db.Notify(ctx, AccessTopic)
		return nil
	})
}

// managerOf is the role that may give or take role.
func managerOf(role domain.Role) domain.Role {
	if role == domain.RoleOwner {
		return domain.RoleOwner
	}
	return domain.RoleAdmin
}
