package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/check"
)

const (
	secretPrefix = "rouse_"
	secretBytes  = 32
)

// CreateTokenInput is the GraphQL input of that name.
type CreateTokenInput struct {
	Name   string
	UserID *uuid.UUID
}

// UpdateTokenInput is the GraphQL input of that name.
type UpdateTokenInput struct {
	Name *string
}

// CreateTokenPayload holds the only copy of a token's secret.
type CreateTokenPayload struct {
	Token  *ent.Token
	Secret string
}

// CreateToken makes a token for the viewer, or for the user that the input names.
func (s *Service) CreateToken(ctx context.Context, in CreateTokenInput) (*CreateTokenPayload, error) {
	var userID uuid.UUID
	if in.UserID != nil {
		userID = *in.UserID
	} else if v := viewer.From(ctx); v != nil {
		userID = v.UserID
	}
	if err := requireSelf(ctx, userID, "make a token for another user"); err != nil {
		return nil, err
	}
	name, err := check.Name("name", in.Name)
	if err != nil {
		return nil, err
	}
	payload := &CreateTokenPayload{Secret: newSecret()}
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		if err := s.lockActiveUser(ctx, userID); err != nil {
			return err
		}
		payload.Token, err = s.db.Token.Create().SetUserID(userID).SetName(name).SetHash(hashOf(payload.Secret)).Save(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return payload, nil
}

// UpdateToken renames a token. Another person's does not exist, except to the server owner.
func (s *Service) UpdateToken(ctx context.Context, id uuid.UUID, in UpdateTokenInput) (*ent.Token, error) {
	if err := s.requireOwnToken(ctx, id); err != nil {
		return nil, err
	}
	name, err := check.Given("name", in.Name, check.Name)
	if err != nil {
		return nil, err
	}
	return s.db.Token.UpdateOneID(id).SetNillableName(name).Save(ctx)
}

// RevokeToken deletes a token.
func (s *Service) RevokeToken(ctx context.Context, id uuid.UUID) error {
	if err := s.requireOwnToken(ctx, id); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(ctx context.Context) error {
		if err := s.db.Token.DeleteOneID(id).Exec(ctx); err != nil {
			return err
		}
		s.db.Notify(ctx, AccessTopic)
		return nil
	})
}

func (s *Service) requireOwnToken(ctx context.Context, id uuid.UUID) error {
	found, err := s.db.Token.Get(ctx, id)
	if err != nil {
		return err
	}
	return requireSelf(ctx, found.UserID, "change another user's token")
}

func newSecret() string {
	random := make([]byte, secretBytes)
	_, _ = rand.Read(random) // never fails
	return secretPrefix + hex.EncodeToString(random)
}

// hashOf needs neither salt nor stretching, since a secret is 256 random bits.
func hashOf(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
