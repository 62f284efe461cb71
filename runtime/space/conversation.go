package space

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	entspace "rouse/ent/space"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/store"
)

// CreateConversationInput is the GraphQL input of that name. A nil list was left out.
type CreateConversationInput struct {
	WorkspaceID uuid.UUID
	SpaceID     *uuid.UUID
	AgentIDs    []uuid.UUID
	RepoIDs     []uuid.UUID
	Mode        *domain.Mode
	Autonomy    *domain.Autonomy
	PullRequest *PullRequest
	Title       *string
	StartRef    *string
}

// UpdateConversationInput is the GraphQL input of that name.
type UpdateConversationInput struct {
	Title    *string
	StartRef *string
}

// CreateConversation starts a conversation in the given space, or in a new one named after its title.
// Whether StartRef exists is only known when the first run makes the worktrees.
func (s *Service) CreateConversation(ctx context.Context, in CreateConversationInput) (*ent.Conversation, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	title, startRef, err := checkConversation(in.Title, in.StartRef)
	if err != nil {
		return nil, err
	}
	var created *ent.Conversation
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		space, err := s.spaceFor(ctx, in, *cmp.Or(title, new("Conversation")))
		if err != nil {
			return err
		}
		created, err = s.db.Conversation.Create().SetWorkspaceID(in.WorkspaceID).SetSpaceID(space.ID).
			SetNillableTitle(title).SetNillableStartRef(startRef).Save(ctx)
		return err
	})
	if ent.IsConstraintError(err) {
		return nil, fault.New(fault.NotFound, "the space or its workspace has just been deleted")
	}
	if err != nil {
		return nil, err
	}
	return created, nil
}

func (s *Service) spaceFor(ctx context.Context, in CreateConversationInput, name string) (*ent.Space, error) {
	if in.SpaceID == nil {
		return s.CreateSpace(ctx, CreateSpaceInput{
			WorkspaceID: in.WorkspaceID, Name: name, AgentIDs: in.AgentIDs, RepoIDs: in.RepoIDs, Mode: in.Mode, Autonomy: in.Autonomy,
			PullRequest: in.PullRequest,
		})
	}
	if in.AgentIDs != nil || in.RepoIDs != nil || in.Mode != nil || in.Autonomy != nil || in.PullRequest != nil {
		return nil, fault.New(fault.BadInput, "with spaceID the space's settings apply: leave out agentIDs, repoIDs, mode, autonomy and pullRequest")
	}
	return s.db.Space.Query().Where(entspace.ID(*in.SpaceID), entspace.WorkspaceID(in.WorkspaceID)).Only(ctx)
}

// UpdateConversation leaves the name of its space as it is.
func (s *Service) UpdateConversation(ctx context.Context, id uuid.UUID, in UpdateConversationInput) (*ent.Conversation, error) {
	current, err := s.db.Conversation.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, current.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	title, startRef, err := checkConversation(in.Title, in.StartRef)
	if err != nil {
		return nil, err
	}
	update := s.db.Conversation.UpdateOneID(id).SetNillableTitle(title).SetNillableStartRef(startRef)
	if check.Clears(in.Title) {
		update.ClearTitle()
	}
	if check.Clears(in.StartRef) {
		update.ClearStartRef()
	}
	return update.Save(ctx)
}

func checkConversation(givenTitle, givenRef *string) (title, startRef *string, err error) {
	if title, err = check.Optional("title", givenTitle, check.Name); err != nil {
		return nil, nil, err
	}
	startRef, err = check.Optional("startRef", givenRef, check.Ref)
	return title, startRef, err
}

// SetMode changes the mode of a conversation's space, or its own if it has one. It is for the server, and keeps locked up to date.
func SetMode(ctx context.Context, db *store.DB, locked *ent.Conversation, mode domain.Mode) error {
	if locked.OwnMode == nil {
		return db.Space.UpdateOneID(locked.SpaceID).SetMode(mode).Exec(ctx)
	}
	locked.OwnMode = &mode
	return db.Conversation.UpdateOneID(locked.ID).SetOwnMode(mode).Exec(ctx)
}
