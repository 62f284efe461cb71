package space

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/repo"
	"rouse/fault"
	"rouse/runtime/check"
)

// Agents returns the space's participants in order, without those that are archived.
func (s *Service) Agents(ctx context.Context, space *ent.Space) ([]*ent.Agent, error) {
	agents, err := s.activeAgents(space.WorkspaceID).Where(agent.IDIn(space.AgentIds...)).All(ctx)
	slices.SortFunc(agents, func(a, b *ent.Agent) int {
		return slices.Index(space.AgentIds, a.ID) - slices.Index(space.AgentIds, b.ID)
	})
	return agents, err
}

// Repos returns the repos that the space's conversations get, by name: its selection, or else all of the workspace's.
func (s *Service) Repos(ctx context.Context, space *ent.Space) ([]*ent.Repo, error) {
	query := s.db.Repo.Query().Where(repo.WorkspaceID(space.WorkspaceID))
	if space.RepoIds != nil {
		query.Where(repo.IDIn(space.RepoIds...))
	}
	repos, err := query.All(ctx)
	// The databases' own orders differ with their collations.
	slices.SortFunc(repos, func(a, b *ent.Repo) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Name, b.Name))
	})
	return repos, err
}

func (s *Service) activeAgents(workspaceID uuid.UUID) *ent.AgentQuery {
	return s.db.Agent.Query().Where(agent.WorkspaceID(workspaceID), agent.StatusNEQ(domain.AgentArchived))
}

// allAgents lists them oldest first, and is never nil.
func (s *Service) allAgents(ctx context.Context, workspaceID uuid.UUID) ([]uuid.UUID, error) {
	ids, err := s.activeAgents(workspaceID).Order(agent.ByID()).IDs(ctx)
	return append([]uuid.UUID{}, ids...), err
}

func (s *Service) checkAgents(ctx context.Context, workspaceID uuid.UUID, given []uuid.UUID) ([]uuid.UUID, error) {
	return checkSelection("agentIDs", "active agent", given, func(ids []uuid.UUID) ([]uuid.UUID, error) {
		return s.activeAgents(workspaceID).Where(agent.IDIn(ids...)).IDs(ctx)
	})
}

// checkChecker accepts any active agent of the workspace. It need not be a participant.
func (s *Service) checkChecker(ctx context.Context, workspaceID uuid.UUID, id *uuid.UUID) error {
	if id == nil {
		return nil
	}
	_, err := s.checkAgents(ctx, workspaceID, []uuid.UUID{*id})
	return err
}

func (s *Service) checkRepos(ctx context.Context, workspaceID uuid.UUID, given []uuid.UUID) ([]uuid.UUID, error) {
	return checkSelection("repoIDs", "repo", given, func(ids []uuid.UUID) ([]uuid.UUID, error) {
		return s.db.Repo.Query().Where(repo.WorkspaceID(workspaceID), repo.IDIn(ids...)).IDs(ctx)
	})
}

// checkSelection returns given without repeats, if find knows every id in it. Nil and empty stay as they are.
func checkSelection(field, kind string, given []uuid.UUID, find func([]uuid.UUID) ([]uuid.UUID, error)) ([]uuid.UUID, error) {
	ids, err := check.IDs(field, given)
	if len(ids) == 0 {
		return ids, err
	}
	found, err := find(ids)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !slices.Contains(found, id) {
			return nil, fault.New(fault.NotFound, "the workspace has no %s %s", kind, id)
		}
	}
	return ids, nil
}
