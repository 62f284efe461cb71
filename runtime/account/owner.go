package account

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/fault"
)

// firstOwnerID is fixed, so that of two nodes that start at once only one can insert the owner.
// It is the earliest UUIDv7, which keeps ids in the order of creation.
var firstOwnerID = uuid.MustParse("00000000-0000-7000-8000-000000000000")

// EnsureOwner makes the server owner on first start, and leaves a working token of theirs in tokenFile.
func (s *Service) EnsureOwner(ctx context.Context, tokenFile string) error {
	ctx = viewer.System(ctx)
	ownerID, err := s.ownerID(ctx)
	if err != nil {
		return fmt.Errorf("make server owner: %w", err)
	}
	stored, err := os.ReadFile(tokenFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("read owner token: %w", err)
	}
	switch holder, err := s.Authenticate(ctx, string(stored)); {
	case err == nil && holder.ServerOwner:
		return nil
	case err != nil && fault.CodeOf(err) != fault.Unauthenticated:
		return err
	}
	// The file comes first: a crash in between leaves an unknown token, which the
	// next start replaces, and never a valid one that nobody holds.
	secret := newSecret()
	if err := replaceFile(tokenFile, secret); err != nil {
		return fmt.Errorf("write owner token: %w", err)
	}
	if err := s.db.Token.Create().SetUserID(ownerID).SetName("Token file").SetHash(hashOf(secret)).Exec(ctx); err != nil {
		return fmt.Errorf("store owner token: %w", err)
	}
	return nil
}

func (s *Service) ownerID(ctx context.Context) (uuid.UUID, error) {
	owners := s.db.User.Query().Where(user.ServerOwner(true))
	if id, err := owners.Clone().FirstID(ctx); !ent.IsNotFound(err) {
		return id, err
	}
	err := s.db.User.Create().SetID(firstOwnerID).SetName("Server owner").SetServerOwner(true).Exec(ctx)
	if err != nil && !ent.IsConstraintError(err) {
		return uuid.Nil, err
	}
	return owners.FirstID(ctx)
}

// replaceFile writes content whole or not at all, readable only by the server's user.
func replaceFile(path, content string) error {
	aside, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(aside.Name())
	_, err = aside.WriteString(content)
	if err := errors.Join(err, aside.Sync(), aside.Close()); err != nil {
		return err
	}
	return os.Rename(aside.Name(), path)
}
