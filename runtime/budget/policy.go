package budget

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/budgetpolicy"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

const defaultSoftPercent = 80

// CreateBudgetPolicyInput is the GraphQL input of that name.
type CreateBudgetPolicyInput struct {
	WorkspaceID  uuid.UUID
	Name         string
	MonthlyCents int
	SoftPercent  *int
	Enforcement  *domain.Enforcement
}

// UpdateBudgetPolicyInput is the GraphQL input of that name.
type UpdateBudgetPolicyInput struct {
	Name                      *string
	MonthlyCents, SoftPercent *int
	Enforcement               *domain.Enforcement
}

// CreatePolicy makes a policy that is over nobody yet.
func (s *Service) CreatePolicy(ctx context.Context, in CreateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	if _, err := s.db.Workspace.Get(ctx, in.WorkspaceID); err != nil {
		return nil, err
	}
	create := s.db.BudgetPolicy.Create().SetWorkspaceID(in.WorkspaceID).
		SetSoftPercent(defaultSoftPercent).SetEnforcement(domain.EnforcementReact)
	err := configure(create.Mutation(), UpdateBudgetPolicyInput{
		Name: &in.Name, MonthlyCents: &in.MonthlyCents, SoftPercent: in.SoftPercent, Enforcement: in.Enforcement,
	})
	if err != nil {
		return nil, err
	}
	return create.Save(ctx)
}

// UpdatePolicy changes the settings that are given. It resumes no agent.
func (s *Service) UpdatePolicy(ctx context.Context, id uuid.UUID, in UpdateBudgetPolicyInput) (*ent.BudgetPolicy, error) {
	if _, err := s.managedPolicy(ctx, id); err != nil {
		return nil, err
	}
	update := s.db.BudgetPolicy.UpdateOneID(id)
	if err := configure(update.Mutation(), in); err != nil {
		return nil, err
	}
	return update.Save(ctx)
}

func configure(m *ent.BudgetPolicyMutation, in UpdateBudgetPolicyInput) error {
	if in.Name != nil {
		name, err := check.Name("name", *in.Name)
		if err != nil {
			return err
		}
		m.SetName(name)
	}
	if in.MonthlyCents != nil {
		if err := check.Cents("monthlyCents", *in.MonthlyCents); err != nil {
			return err
		}
		m.SetMonthlyCents(*in.MonthlyCents)
	}
	if in.SoftPercent != nil {
		if *in.SoftPercent < 1 || *in.SoftPercent > 100 {
			return fault.New(fault.BadInput, "softPercent must be from 1 to 100, not %d", *in.SoftPercent)
		}
		m.SetSoftPercent(*in.SoftPercent)
	}
	if in.Enforcement != nil {
		m.SetEnforcement(*in.Enforcement)
	}
	return nil
}

// DeletePolicy refuses a policy that is over the workspace, or over an agent that is not archived.
func (s *Service) DeletePolicy(ctx context.Context, id uuid.UUID) error {
	p, err := s.managedPolicy(ctx, id)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(ctx context.Context) error {
		w, err := s.lockWorkspace(ctx, p.WorkspaceID)
		if err != nil {
			return err
		}
		if refersTo(w.BudgetPolicyID, p) {
			return fault.New(fault.Conflict, "the policy %q is the workspace's budget: remove it with setWorkspaceBudget first", p.Name)
		}
		// Agents are locked before the policy, as a change to one of them does.
		err = s.db.Agent.Update().Where(agent.BudgetPolicyID(id), agent.StatusEQ(domain.AgentArchived)).ClearBudgetPolicyID().Exec(ctx)
		if err != nil {
			return err
		}
		if _, err := s.db.BudgetPolicy.Query().Where(budgetpolicy.ID(id), rowlock.AgainstReferences).OnlyID(ctx); err != nil {
			return err
		}
		linked, err := s.db.Agent.Query().Where(agent.BudgetPolicyID(id)).First(ctx)
		if err == nil {
			return fault.New(fault.Conflict, "the policy %q is linked to the agent %q: unlink it first", p.Name, linked.Name)
		} else if !ent.IsNotFound(err) {
			return err
		}
		return s.db.BudgetPolicy.DeleteOneID(id).Exec(ctx)
	})
}

// SetWorkspacePolicy puts one of the workspace's policies, or none, over all its agents together.
func (s *Service) SetWorkspacePolicy(ctx context.Context, workspaceID uuid.UUID, policyID *uuid.UUID) (w *ent.Workspace, err error) {
	if err := viewer.Require(ctx, workspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	err = s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		update := s.db.Workspace.UpdateOneID(workspaceID)
		if policyID == nil {
			w, err = update.ClearBudgetPolicyID().Save(ctx)
			return err
		}
		// The update takes the lock that a deletion needs, so a policy that is found after it stays.
		if w, err = update.SetBudgetPolicyID(*policyID).Save(ctx); err != nil {
			return err
		}
		found, err := s.db.BudgetPolicy.Query().Where(budgetpolicy.ID(*policyID), budgetpolicy.WorkspaceID(workspaceID)).Exist(ctx)
		if err == nil && !found {
			return fault.New(fault.NotFound, "the workspace has no budget policy %s", *policyID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (s *Service) managedPolicy(ctx context.Context, id uuid.UUID) (*ent.BudgetPolicy, error) {
	found, err := s.db.BudgetPolicy.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return found, viewer.Require(ctx, found.WorkspaceID, domain.RoleAdmin)
}

func refersTo(id *uuid.UUID, p *ent.BudgetPolicy) bool { return id != nil && *id == p.ID }
