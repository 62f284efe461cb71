package budget

import (
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/budgetpolicy"
	"rouse/ent/predicate"
	"rouse/ent/reservation"
	"rouse/ent/spendday"
	"rouse/ent/viewer"
)

// Ceiling is a policy, and the agents whose spend together is compared with it.
type Ceiling struct {
	Policy *ent.BudgetPolicy
	// AgentIDs is nil for the whole workspace.
	AgentIDs []uuid.UUID
}

// Gates returns the GATE ceilings over an agent: its linked policy's, then the workspace's.
// It is for the server, and makes one query in a workspace that has no such policy.
func (s *Service) Gates(ctx context.Context, workspaceID, agentID uuid.UUID) ([]Ceiling, error) {
	ctx = viewer.System(ctx)
	policies, err := s.db.BudgetPolicy.Query().Where(budgetpolicy.WorkspaceID(workspaceID),
		budgetpolicy.EnforcementEQ(domain.EnforcementGate), budgetpolicy.MonthlyCentsGT(0)).All(ctx)
	if err != nil || len(policies) == 0 {
		return nil, err
	}
	w, err := s.db.Workspace.Get(ctx, workspaceID)
	if err != nil {
		return nil, err
	}
	a, err := s.db.Agent.Get(ctx, agentID)
	if err != nil {
		return nil, err
	}
	return s.ceilingsAmong(ctx, policies, w, a)
}

// ceilingsAmong returns the ceilings that any of the policies put over an agent.
func (s *Service) ceilingsAmong(ctx context.Context, policies []*ent.BudgetPolicy, w *ent.Workspace, a *ent.Agent) ([]Ceiling, error) {
	var own, shared []Ceiling
	for _, p := range policies {
		switch {
		case refersTo(w.BudgetPolicyID, p):
			// An agent that is also linked to it cannot reach it before the workspace does.
			shared = []Ceiling{{Policy: p}}
		case refersTo(a.BudgetPolicyID, p) && p.Enforcement == domain.EnforcementGate:
			pool, err := s.pool(ctx, p)
			if err != nil {
				return nil, err
			}
			own = []Ceiling{pool}
		case refersTo(a.BudgetPolicyID, p):
			own = []Ceiling{{Policy: p, AgentIDs: []uuid.UUID{a.ID}}}
		}
	}
	return slices.Concat(own, shared), nil
}

// pool has every agent that is linked to the policy. What an archived one spent still counts.
func (s *Service) pool(ctx context.Context, p *ent.BudgetPolicy) (Ceiling, error) {
	ids, err := s.db.Agent.Query().Where(agent.WorkspaceID(p.WorkspaceID), agent.BudgetPolicyID(p.ID)).IDs(ctx)
	return Ceiling{Policy: p, AgentIDs: append([]uuid.UUID{}, ids...)}, err
}

// Standing returns, in micro-dollars, what was spent under a ceiling in this month, and what is reserved.
// A request that is settled meanwhile may be in both, and is never in neither. It is for the server.
func (s *Service) Standing(ctx context.Context, c Ceiling) (spent, reserved int64, err error) {
	ctx = viewer.System(ctx)
	if reserved, err = s.reserved(ctx, c); err != nil {
		return 0, 0, err
	}
	spent, err = s.spent(ctx, c.Policy.WorkspaceID, c.AgentIDs, thisMonth())
	return spent, reserved, err
}

// thisMonth is YYYY-MM, in UTC.
func thisMonth() string { return time.Now().UTC().Format("2006-01") }

func during(month string) predicate.SpendDay {
	return spendday.And(spendday.DayGTE(month+"-01"), spendday.DayLTE(month+"-31"))
}

func (s *Service) spent(ctx context.Context, workspaceID uuid.UUID, agentIDs []uuid.UUID, month string) (int64, error) {
	days := s.db.SpendDay.Query().Where(spendday.WorkspaceID(workspaceID), during(month))
	if agentIDs != nil {
		days.Where(spendday.AgentIDIn(agentIDs...))
	}
	return scanSum(ctx, days.Aggregate(sum(spendday.FieldCostMicros)).Scan)
}

func (s *Service) reserved(ctx context.Context, c Ceiling) (int64, error) {
	open := s.db.Reservation.Query().Where(reservation.WorkspaceID(c.Policy.WorkspaceID))
	if c.AgentIDs != nil {
		open.Where(reservation.AgentIDIn(c.AgentIDs...))
	}
	return scanSum(ctx, open.Aggregate(sum(reservation.FieldCostMicros)).Scan)
}

// sum is zero over no rows, and keeps its column's name.
func sum(column string) ent.AggregateFunc {
	return func(s *sql.Selector) string { return sql.As("COALESCE(SUM("+s.C(column)+"), 0)", column) }
}

func scanSum(ctx context.Context, scan func(context.Context, any) error) (int64, error) {
	var sums []int64
	if err := scan(ctx, &sums); err != nil {
		return 0, err
	}
	return sums[0], nil
}
