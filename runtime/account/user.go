package account

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/token"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
)

// CreateUserInput is the GraphQL input of that name.
type CreateUserInput struct {
	Name  string
	Email *string
}

// UpdateUserInput is the GraphQL input of that name.
type UpdateUserInput struct {
	Name  *string
	Email *string
}

// CreateUser makes a user with no token and no workspace.
func (s *Service) CreateUser(ctx context.Context, in CreateUserInput) (*ent.User, error) {
	if err := viewer.RequireServerOwner(ctx, "create users"); err != nil {
		return nil, err
	}
	name, err := personName("name", in.Name)
	if err != nil {
		return nil, err
	}
	email, err := check.Optional("email", in.Email, check.Email)
	if err != nil {
		return nil, err
	}
	created, err := s.db.User.Create().SetName(name).SetNillableEmail(email).Save(ctx)
	return created, emailClash(err, email)
}

// UpdateUser also works on an archived user, whose address can so be freed.
func (s *Service) UpdateUser(ctx context.Context, id uuid.UUID, in UpdateUserInput) (*ent.User, error) {
	if _, err := s.db.User.Get(ctx, id); err != nil {
		return nil, err
	}
	if err := requireSelf(ctx, id, "change another user"); err != nil {
		return nil, err
	}
	name, err := check.Given("name", in.Name, personName)
	if err != nil {
		return nil, err
	}
	email, err := check.Optional("email", in.Email, check.Email)
	if err != nil {
		return nil, err
	}
	update := s.db.User.UpdateOneID(id).SetNillableName(name).SetNillableEmail(email)
	if check.Clears(in.Email) {
		update.ClearEmail()
	}
	updated, err := update.Save(ctx)
	return updated, emailClash(err, email)
}

// ArchiveUser deletes the user's tokens and memberships. Doing it again changes nothing.
func (s *Service) ArchiveUser(ctx context.Context, id uuid.UUID) (*ent.User, error) {
	if err := viewer.RequireServerOwner(ctx, "archive users"); err != nil {
		return nil, err
	}
	target, err := s.db.User.Get(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case target.ServerOwner:
		return nil, fault.New(fault.Forbidden, "the server owner cannot be archived")
	case target.ArchivedAt != nil:
		return target, nil
	}
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		if target, err = s.db.User.UpdateOneID(id).SetArchivedAt(time.Now().UTC()).Save(ctx); err != nil {
			return err
		}
		if _, err := s.db.Token.Delete().Where(token.UserID(id)).Exec(ctx); err != nil {
			return err
		}
		if _, err := s.db.Member.Delete().Where(member.UserID(id)).Exec(ctx); err != nil {
			return err
		}
		s.db.Notify(ctx, AccessTopic)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return target, nil
}

// personName refuses angle brackets, with which a name could bring its own address into a commit's trailer.
func personName(field, value string) (string, error) {
	name, err := check.Name(field, value)
	if err == nil && strings.ContainsAny(name, "<>") {
		return "", fault.New(fault.BadInput, "%s cannot contain < or >, since commits credit it", field)
	}
	return name, err
}

func emailClash(err error, email *string) error {
	if email != nil && ent.IsConstraintError(err) {
		return fault.New(fault.Conflict, "another user has the address %s", *email)
	}
	return err
}
