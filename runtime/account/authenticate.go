package account

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent/member"
	"rouse/ent/token"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/store"
)

// Authenticate returns who holds the token. Only a refusal is fault.Unauthenticated,
// never a failure of the database.
func (s *Service) Authenticate(ctx context.Context, secret string) (*viewer.Viewer, error) {
	secret = strings.TrimSpace(secret)
	if secret == "" {
		return nil, fault.New(fault.Unauthenticated, "a bearer token is required")
	}
	return s.holderOf(ctx, token.FieldHash, hashOf(secret))
}

// Refresh returns v with the roles of this moment, or fault.Unauthenticated once its token is gone.
func (s *Service) Refresh(ctx context.Context, v *viewer.Viewer) (*viewer.Viewer, error) {
	return s.holderOf(ctx, token.FieldID, v.TokenID)
}

// holderOf is plain SQL, since every request begins with it.
func (s *Service) holderOf(ctx context.Context, column string, value any) (*viewer.Viewer, error) {
	ctx = viewer.System(ctx)
	found, err := store.QuerySQL(ctx, s.db, func(v *viewer.Viewer) []any { return []any{&v.TokenID, &v.UserID, &v.ServerOwner} },
		`SELECT tokens.id, users.id, users.server_owner FROM tokens JOIN users ON users.id = tokens.user_id
		WHERE users.archived_at IS NULL AND tokens.`+column+` = $1`, value)
	if err != nil {
		return nil, fmt.Errorf("look up token: %w", err)
	}
	if len(found) == 0 {
		return nil, fault.New(fault.Unauthenticated, "the token is unknown or was revoked")
	}
	v := &found[0]
	v.Roles = map[uuid.UUID]domain.Role{}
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
