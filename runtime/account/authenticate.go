package account

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/predicate"
	"rouse/ent/token"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/fault"
)

// Authenticate returns who holds the token. Only a refusal is fault.Unauthenticated,
// never a failure of the database.
func (s *Service) Authenticate(ctx context.Context, secret string) (*viewer.Viewer, error) {
	secret = strings.TrimSpace(secret)
	if secret == "" {
		return nil, fault.New(fault.Unauthenticated, "a bearer token is required")
	}
	return s.holderOf(ctx, token.Hash(hashOf(secret)))
}

// Refresh returns v with the roles of this moment, or fault.Unauthenticated once its token is gone.
func (s *Service) Refresh(ctx context.Context, v *viewer.Viewer) (*viewer.Viewer, error) {
	return s.holderOf(ctx, token.ID(v.TokenID))
}

func (s *Service) holderOf(ctx context.Context, which predicate.Token) (*viewer.Viewer, error) {
	ctx = viewer.System(ctx)
	found, err := s.db.Token.Query().Where(which, token.HasUserWith(user.ArchivedAtIsNil())).WithUser().Only(ctx)
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.Unauthenticated, "the token is unknown or was revoked")
	}
	if err != nil {
		return nil, fmt.Errorf("look up token: %w", err)
	}
	v := &viewer.Viewer{
		UserID:      found.UserID,
		TokenID:     found.ID,
		ServerOwner: found.Edges.User.ServerOwner,
		Roles:       map[uuid.UUID]domain.Role{},
	}
	if v.ServerOwner { // an owner everywhere, whatever their memberships say
		return v, nil
	}
	memberships, err := s.db.Member.Query().Where(member.UserID(v.UserID)).All(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up roles: %w", err)
	}
	for _, membership := range memberships {
		v.Roles[membership.WorkspaceID] = membership.Role
	}
	return v, nil
}
