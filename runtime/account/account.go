// Package account manages users, their tokens, workspaces and who belongs to them.
package account

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/store"
)

// AccessTopic is notified whenever a token is revoked or someone's access is lowered.
const AccessTopic = "access"

// Service acts for the viewer in each call's context.
type Service struct {
	db *store.DB
}

// New returns a service over db.
func New(db *store.DB) *Service { return &Service{db: db} }

// requireSelf lets people act on themselves, and the server owner on anyone.
func requireSelf(ctx context.Context, userID uuid.UUID, action string) error {
	if v := viewer.From(ctx); v != nil && v.UserID == userID {
		return nil
	}
	return viewer.RequireServerOwner(ctx, action)
}

// lockActiveUser makes changes to one user's access take turns, so that none
// can slip past their archiving. Its write changes nothing but holds the row until the transaction ends.
func (s *Service) lockActiveUser(ctx context.Context, id uuid.UUID) error {
	ctx = viewer.System(ctx)
	err := s.db.User.UpdateOneID(id).Where(user.ArchivedAtIsNil()).ClearArchivedAt().Exec(ctx)
	if !ent.IsNotFound(err) {
		return err
	}
	archived, err := s.db.User.Get(ctx, id)
	if err != nil {
		return err
	}
	return fault.New(fault.Conflict, "the user %q is archived", archived.Name)
}
