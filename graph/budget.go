package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/budgetpolicy"
	"rouse/ent/run"
	"rouse/runtime/budget"
	"rouse/runtime/usage"
)

func (q queries) Spend(ctx context.Context, input budget.SpendInput) (*budget.SpendReport, error) {
	return q.Budgets.Spend(ctx, input)
}

func (m mutations) CreateBudgetPolicy(ctx context.Context, input budget.CreateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	return m.Budgets.CreatePolicy(ctx, input)
}

func (m mutations) UpdateBudgetPolicy(ctx context.Context, id uuid.UUID, input budget.UpdateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	return m.Budgets.UpdatePolicy(ctx, id, input)
}

func (m mutations) DeleteBudgetPolicy(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Budgets.DeletePolicy(ctx, id)
}

func (m mutations) SetWorkspaceBudget(ctx context.Context, workspaceID uuid.UUID, policyID *uuid.UUID) (*ent.Workspace, error) {
	return m.Budgets.SetWorkspacePolicy(ctx, workspaceID, policyID)
}

func (m mutations) PauseAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	return m.Budgets.SetPaused(ctx, id, true)
}

func (m mutations) ResumeAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	return m.Budgets.SetPaused(ctx, id, false)
}

func (m mutations) PauseGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	return m.dispatcher.PauseGoal(ctx, id)
}

func (m mutations) ResumeGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	return m.dispatcher.ResumeGoal(ctx, id)
}

func (m mutations) CancelGoal(ctx context.Context, id uuid.UUID) (*ent.Goal, error) {
	return m.dispatcher.CancelGoal(ctx, id)
}

func (m mutations) TopUpGoal(ctx context.Context, id uuid.UUID, cents *int, tokens *int64) (*ent.Goal, error) {
	return m.dispatcher.TopUpGoal(ctx, id, orZero(cents), orZero(tokens))
}

func (f agentFields) MonthToDateMicros(ctx context.Context, a *ent.Agent) (int64, error) {
	return batch.Load(ctx, a, f.Budgets.AgentMonths)
}

func (f workspaceFields) MonthToDateMicros(ctx context.Context, w *ent.Workspace) (int64, error) {
	return batch.Load(ctx, w, f.Budgets.WorkspaceMonths)
}

func (f workspaceFields) BudgetPolicy(ctx context.Context, w *ent.Workspace) (*ent.BudgetPolicy, error) {
	return batch.Load(ctx, w, func(ctx context.Context, workspaces []*ent.Workspace) ([]*ent.BudgetPolicy, error) {
		ids := batch.Map(workspaces, func(w *ent.Workspace) uuid.UUID { return batch.Key(w.BudgetPolicyID) })
		return batch.One(ids, func(p *ent.BudgetPolicy) uuid.UUID { return p.ID }, func(ids []uuid.UUID) ([]*ent.BudgetPolicy, error) {
			return f.DB.BudgetPolicy.Query().Where(budgetpolicy.IDIn(ids...)).All(ctx)
		})
	})
}

func (f budgetPolicyFields) MonthToDateMicros(ctx context.Context, p *ent.BudgetPolicy) (int64, error) {
	return batch.Load(ctx, p, f.Budgets.PolicyMonths)
}

func (f budgetPolicyFields) ReservedMicros(ctx context.Context, p *ent.BudgetPolicy) (int64, error) {
	return batch.Load(ctx, p, f.Budgets.PolicyReservations)
}

func (f goalFields) Usage(ctx context.Context, g *ent.Goal) (*domain.Usage, error) {
	return batch.Load(ctx, g, func(ctx context.Context, goals []*ent.Goal) ([]*domain.Usage, error) {
		ids := batch.Map(goals, func(g *ent.Goal) uuid.UUID { return g.ID })
		return usage.Tally{Runs: run.GoalIDIn(ids...)}.Of(ctx, f.DB, ids)
	})
}
