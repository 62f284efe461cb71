package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/runtime/budget"
	"rouse/runtime/journal"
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
	return f.Budgets.AgentMonth(ctx, a)
}

func (f workspaceFields) MonthToDateMicros(ctx context.Context, w *ent.Workspace) (int64, error) {
	return f.Budgets.WorkspaceMonth(ctx, w)
}

func (f workspaceFields) BudgetPolicy(ctx context.Context, w *ent.Workspace) (*ent.BudgetPolicy, error) {
	if w.BudgetPolicyID == nil {
		return nil, nil
	}
	return orNull(f.DB.BudgetPolicy.Get(ctx, *w.BudgetPolicyID))
}

func (f budgetPolicyFields) MonthToDateMicros(ctx context.Context, p *ent.BudgetPolicy) (int64, error) {
	return f.Budgets.PolicyMonth(ctx, p)
}

func (f budgetPolicyFields) ReservedMicros(ctx context.Context, p *ent.BudgetPolicy) (int64, error) {
	return f.Budgets.PolicyReserved(ctx, p)
}

func (f goalFields) Usage(ctx context.Context, g *ent.Goal) (*domain.Usage, error) {
	return usageOf(ctx, f.DB.Run.Query().Where(run.GoalID(g.ID)))
}

func usageOf(ctx context.Context, runs *ent.RunQuery) (*domain.Usage, error) {
	used, _, err := journal.SumUsage(ctx, runs)
	return &used, err
}
