// Package space manages spaces and the conversations in them.
package space

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/check"
	"rouse/store"
)

// Service acts for the viewer in each call's context.
type Service struct {
	db *store.DB
}

// New returns a service over db.
func New(db *store.DB) *Service { return &Service{db: db} }

// CreateSpaceInput is the GraphQL input of that name. A nil list was left out.
type CreateSpaceInput struct {
	WorkspaceID uuid.UUID
	Name        string
	AgentIDs    []uuid.UUID
	RepoIDs     []uuid.UUID
	Mode        *domain.Mode
	Autonomy    *domain.Autonomy
	PullRequest *PullRequest
	CheckerID   *uuid.UUID
}

// UpdateSpaceInput is the GraphQL input of that name. A nil list was left out.
type UpdateSpaceInput struct {
	Name         *string
	AgentIDs     []uuid.UUID
	RepoIDs      []uuid.UUID
	ClearRepos   bool
	CheckerID    *uuid.UUID
	ClearChecker bool
	Mode         *domain.Mode
	Autonomy     *domain.Autonomy
}

// CreateSpace makes a space with no conversation.
func (s *Service) CreateSpace(ctx context.Context, in CreateSpaceInput) (*ent.Space, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	// To the server owner, every id passes for a workspace of theirs.
	if _, err := s.db.Workspace.Get(ctx, in.WorkspaceID); err != nil {
		return nil, err
	}
	name, err := check.Name("name", in.Name)
	if err != nil {
		return nil, err
	}
	agentIDs, err := s.checkAgents(ctx, in.WorkspaceID, in.AgentIDs)
	if err == nil && agentIDs == nil {
		agentIDs, err = s.allAgents(ctx, in.WorkspaceID)
	}
	if err != nil {
		return nil, err
	}
	repoIDs, err := s.checkRepos(ctx, in.WorkspaceID, in.RepoIDs)
	if err != nil {
		return nil, err
	}
	if err := s.checkChecker(ctx, in.WorkspaceID, in.CheckerID); err != nil {
		return nil, err
	}
	create := s.db.Space.Create().SetWorkspaceID(in.WorkspaceID).SetName(name).SetNillableCheckerID(in.CheckerID).
		SetMode(*cmp.Or(in.Mode, new(domain.ModeChat))).SetAutonomy(*cmp.Or(in.Autonomy, new(domain.ActWithApproval))).SetAgentIds(agentIDs)
	if pull := in.PullRequest; pull != nil {
		if err := s.checkPullRequest(ctx, in.WorkspaceID, *pull); err != nil {
			return nil, err
		}
		repoIDs = including(repoIDs, pull.RepoID)
		create.SetPullRequestRepoID(pull.RepoID).SetPullRequestNumber(pull.Number).SetMode(*cmp.Or(in.Mode, new(domain.ModeReview)))
	}
	if repoIDs != nil {
		create.SetRepoIds(repoIDs)
	}
	return create.Save(ctx)
}

// UpdateSpace replaces each list that is given. The repo of the space's pull request stays selected.
func (s *Service) UpdateSpace(ctx context.Context, id uuid.UUID, in UpdateSpaceInput) (*ent.Space, error) {
	current, err := s.db.Space.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, current.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	if err := check.NotBoth("repoIDs", in.RepoIDs != nil, "clearRepos", in.ClearRepos); err != nil {
		return nil, err
	}
	if err := check.NotBoth("checkerID", in.CheckerID != nil, "clearChecker", in.ClearChecker); err != nil {
		return nil, err
	}
	if err := s.checkChecker(ctx, current.WorkspaceID, in.CheckerID); err != nil {
		return nil, err
	}
	name, err := check.Given("name", in.Name, check.Name)
	if err != nil {
		return nil, err
	}
	agentIDs, err := s.checkAgents(ctx, current.WorkspaceID, in.AgentIDs)
	if err != nil {
		return nil, err
	}
	repoIDs, err := s.checkRepos(ctx, current.WorkspaceID, in.RepoIDs)
	if err == nil {
		repoIDs, err = s.keepPinned(ctx, current, repoIDs)
	}
	if err != nil {
		return nil, err
	}
	update := s.db.Space.UpdateOneID(id).SetNillableName(name).SetNillableMode(in.Mode).SetNillableAutonomy(in.Autonomy).SetNillableCheckerID(in.CheckerID)
	if in.ClearChecker {
		update.ClearCheckerID()
	}
	if agentIDs != nil {
		update.SetAgentIds(agentIDs)
	}
	if repoIDs != nil {
		update.SetRepoIds(repoIDs)
	} else if in.ClearRepos {
		update.ClearRepoIds()
	}
	return update.Save(ctx)
}
