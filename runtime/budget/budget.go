// Package budget keeps monthly ceilings, and reports what was spent.
package budget

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/store"
)

// Service acts for the viewer in each call's context, unless a method is for the server.
type Service struct {
	db      *store.DB
	journal *journal.Journal
}

// New returns a service over db, which publishes its incidents in log.
func New(db *store.DB, log *journal.Journal) *Service { return &Service{db: db, journal: log} }

// SetPaused marks an agent that is not archived as PAUSED or ACTIVE. Doing it again changes nothing.
func (s *Service) SetPaused(ctx context.Context, agentID uuid.UUID, paused bool) (*ent.Agent, error) {
	a, err := s.db.Agent.Get(ctx, agentID)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, a.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	status := domain.AgentActive
	if paused {
		status = domain.AgentPaused
	}
	if changed, err := s.setStatus(ctx, agentID, status); err != nil {
		return nil, err
	} else if !changed {
		return nil, fault.New(fault.Conflict, "the agent %q is archived", a.Name)
	}
	return s.db.Agent.Get(ctx, agentID)
}

// setStatus is false for an archived agent, which stays archived.
func (s *Service) setStatus(ctx context.Context, agentID uuid.UUID, status domain.AgentStatus) (bool, error) {
	count, err := s.db.Agent.Update().Where(agent.ID(agentID), agent.StatusNEQ(domain.AgentArchived)).SetStatus(status).Save(ctx)
	return count > 0, err
}

// lockWorkspace holds the workspace's row until the transaction in ctx ends, and returns it.
func (s *Service) lockWorkspace(ctx context.Context, id uuid.UUID) (*ent.Workspace, error) {
	return s.db.Workspace.UpdateOneID(id).AddLastSeq(0).Save(viewer.System(ctx))
}
