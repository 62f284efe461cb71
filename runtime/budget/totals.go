package budget

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/batch"
	"rouse/ent/predicate"
	"rouse/ent/reservation"
	"rouse/ent/spendday"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
)

// AgentMonths is what each agent has spent in this month.
func (s *Service) AgentMonths(ctx context.Context, agents []*ent.Agent) ([]int64, error) {
	ids := batch.Map(agents, func(a *ent.Agent) uuid.UUID { return a.ID })
	spent, err := s.monthTotals(ctx, spendday.AgentIDIn(ids...))
	return spent.ofEach(ids), err
}

// WorkspaceMonths is what each workspace's agents have spent in this month.
func (s *Service) WorkspaceMonths(ctx context.Context, workspaces []*ent.Workspace) ([]int64, error) {
	ids := batch.Map(workspaces, func(w *ent.Workspace) uuid.UUID { return w.ID })
	spent, err := s.monthTotals(ctx, spendday.WorkspaceIDIn(ids...))
	return spent.ofEach(ids), err
}

// PolicyMonths is what the agents under each policy have spent in this month.
func (s *Service) PolicyMonths(ctx context.Context, policies []*ent.BudgetPolicy) ([]int64, error) {
	spent, err := s.monthTotals(ctx, spendday.WorkspaceIDIn(workspacesOf(policies)...))
	if err != nil {
		return nil, err
	}
	return s.underEach(ctx, policies, spent)
}

// PolicyReservations is the worst case of the requests that the agents under each policy have under way.
func (s *Service) PolicyReservations(ctx context.Context, policies []*ent.BudgetPolicy) ([]int64, error) {
	reserved, err := scanTotals(viewer.System(ctx), s.db.Reservation.Query().Where(reservation.WorkspaceIDIn(workspacesOf(policies)...)).
		GroupBy(reservation.FieldWorkspaceID, reservation.FieldAgentID).Aggregate(sum(reservation.FieldCostMicros)).Scan)
	if err != nil {
		return nil, err
	}
	return s.underEach(ctx, policies, reserved)
}

func workspacesOf(policies []*ent.BudgetPolicy) []uuid.UUID {
	return batch.Distinct(batch.Map(policies, func(p *ent.BudgetPolicy) uuid.UUID { return p.WorkspaceID }))
}

// underEach gives a workspace's own policy the workspace's total, and any other that of the agents linked to it, archived or not.
func (s *Service) underEach(ctx context.Context, policies []*ent.BudgetPolicy, amounts totals) ([]int64, error) {
	workspaceIDs := workspacesOf(policies)
	linked, err := s.db.Agent.Query().Where(agent.WorkspaceIDIn(workspaceIDs...), agent.BudgetPolicyIDNotNil()).Select(agent.FieldBudgetPolicyID).All(ctx)
	if err != nil {
		return nil, err
	}
	workspaces, err := s.db.Workspace.Query().Where(workspace.IDIn(workspaceIDs...)).All(ctx)
	if err != nil {
		return nil, err
	}
	under := map[uuid.UUID]int64{}
	for _, a := range linked {
		under[*a.BudgetPolicyID] += amounts[a.ID]
	}
	for _, w := range workspaces {
		if w.BudgetPolicyID != nil {
			under[*w.BudgetPolicyID] = amounts[w.ID]
		}
	}
	return batch.Map(policies, func(p *ent.BudgetPolicy) int64 { return under[p.ID] }), nil
}

// totals has micro-dollars by the id of an agent, and by that of a workspace.
type totals map[uuid.UUID]int64

func (t totals) ofEach(ids []uuid.UUID) []int64 {
	return batch.Map(ids, func(id uuid.UUID) int64 { return t[id] })
}

func (s *Service) monthTotals(ctx context.Context, whose predicate.SpendDay) (totals, error) {
	return scanTotals(ctx, s.db.SpendDay.Query().Where(whose, during(thisMonth())).
		GroupBy(spendday.FieldWorkspaceID, spendday.FieldAgentID).Aggregate(sum(spendday.FieldCostMicros)).Scan)
}

func scanTotals(ctx context.Context, scan func(context.Context, any) error) (totals, error) {
	var rows []struct {
		WorkspaceID uuid.UUID `sql:"workspace_id"`
		AgentID     uuid.UUID `sql:"agent_id"`
		CostMicros  int64     `sql:"cost_micros"`
	}
	err := scan(ctx, &rows)
	all := totals{}
	for _, row := range rows {
		all[row.WorkspaceID] += row.CostMicros
		all[row.AgentID] += row.CostMicros
	}
	return all, err
}
