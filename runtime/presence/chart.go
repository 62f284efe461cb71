package presence

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/viewer"
)

// OrgEntry is the GraphQL type of that name.
type OrgEntry struct {
	Agent    *ent.Agent
	Depth    int
	Presence *Presence
}

// OrgChart lists the agents that are not archived, each after the one that it reports to, and otherwise oldest first.
func (s *Service) OrgChart(ctx context.Context, workspaceID uuid.UUID) ([]*OrgEntry, error) {
	if _, err := s.db.Workspace.Get(ctx, workspaceID); err != nil {
		return nil, err
	}
	ctx = viewer.System(ctx)
	agents, err := s.db.Agent.Query().Where(agent.WorkspaceID(workspaceID), agent.StatusNEQ(domain.AgentArchived)).Order(agent.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	presences, err := s.ofAll(ctx, agents)
	if err != nil {
		return nil, err
	}
	chart := arrange(agents)
	for _, entry := range chart {
		entry.Presence = presences[entry.Agent.ID]
	}
	return chart, nil
}

// arrange lists every agent once. One whose superior is missing is at the top, and so is one of any cycle.
func arrange(agents []*ent.Agent) []*OrgEntry {
	unplaced, reports := map[uuid.UUID]bool{}, map[uuid.UUID][]*ent.Agent{}
	for _, a := range agents {
		unplaced[a.ID] = true
	}
	var tops []*ent.Agent
	for _, a := range agents {
		if a.ReportsToID != nil && unplaced[*a.ReportsToID] {
			reports[*a.ReportsToID] = append(reports[*a.ReportsToID], a)
		} else {
			tops = append(tops, a)
		}
	}
	chart := make([]*OrgEntry, 0, len(agents))
	var place func([]*ent.Agent, int)
	place = func(peers []*ent.Agent, depth int) {
		for _, a := range peers {
			if unplaced[a.ID] {
				delete(unplaced, a.ID)
				chart = append(chart, &OrgEntry{Agent: a, Depth: depth})
				place(reports[a.ID], depth+1)
			}
		}
	}
	place(tops, 0)
	place(agents, 0)
	return chart
}
