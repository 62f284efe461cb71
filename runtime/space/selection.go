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
	"rouse/ent/batch"
	"rouse/ent/repo"
	"rouse/fault"
	"rouse/runtime/check"
)

// Agents returns the space's participants in order, without those that are archived.
func (s *Service) Agents(ctx context.Context, space *ent.Space) ([]*ent.Agent, error) {
	all, err := s.AgentsOfEach(ctx, []*ent.Space{space})
	return slices.Concat(all...), err
}

// AgentsOfEach is Agents for several spaces, in one statement.
func (s *Service) AgentsOfEach(ctx context.Context, spaces []*ent.Space) ([][]*ent.Agent, error) {
	ids := slices.Concat(batch.Map(spaces, func(space *ent.Space) []uuid.UUID { return space.AgentIds })...)
	active, err := s.db.Agent.Query().Where(agent.IDIn(batch.Distinct(ids)...), agent.StatusNEQ(domain.AgentArchived)).All(ctx)
	if err != nil {
		return nil, err
	}
	byID := map[uuid.UUID]*ent.Agent{}
	for _, a := range active {
		byID[a.ID] = a
	}
	return batch.Map(spaces, func(space *ent.Space) []*ent.Agent {
		agents := batch.Map(space.AgentIds, func(id uuid.UUID) *ent.Agent { return byID[id] })
		return slices.DeleteFunc(agents, func(a *ent.Agent) bool { return a == nil || a.WorkspaceID != space.WorkspaceID })
	}), nil
}

// Repos returns the repos that the space's conversations get, by name: its selection, or else all of the workspace's.
func (s *Service) Repos(ctx context.Context, space *ent.Space) ([]*ent.Repo, error) {
	all, err := s.ReposOfEach(ctx, []*ent.Space{space})
	return slices.Concat(all...), err
}

// ReposOfEach is Repos for several spaces, in one statement.
func (s *Service) ReposOfEach(ctx context.Context, spaces []*ent.Space) ([][]*ent.Repo, error) {
	workspaceIDs := batch.Map(spaces, func(space *ent.Space) uuid.UUID { return space.WorkspaceID })
	all, err := batch.Many(workspaceIDs, func(r *ent.Repo) uuid.UUID { return r.WorkspaceID }, func(ids []uuid.UUID) ([]*ent.Repo, error) {
		query := s.db.Repo.Query().Where(repo.WorkspaceIDIn(ids...))
		if !slices.ContainsFunc(spaces, func(space *ent.Space) bool { return space.RepoIds == nil }) {
			selected := slices.Concat(batch.Map(spaces, func(space *ent.Space) []uuid.UUID { return space.RepoIds })...)
			query.Where(repo.IDIn(batch.Distinct(selected)...))
		}
		repos, err := query.All(ctx)
		// The databases' own orders differ with their collations.
		slices.SortFunc(repos, func(a, b *ent.Repo) int {
			return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Name, b.Name))
		})
		return repos, err
	})
	for i, repos := range all {
		if selected := spaces[i].RepoIds; selected != nil {
			all[i] = slices.DeleteFunc(repos, func(r *ent.Repo) bool { return !slices.Contains(selected, r.ID) })
		}
	}
	return all, err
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
