package catalog

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/budgetpolicy"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

const (
	maxSkills = 200
	// maxFallbackModels is as many as recovery has attempts.
	maxFallbackModels = 3
	minContextWindow  = 4_000
	maxContextWindow  = 100_000_000
)

// configureSkills takes any name, since a repo's skills are known only once a run has its worktree.
func configureSkills(m *ent.AgentMutation, given []string) error {
	if given == nil {
		return nil
	}
	if len(given) > maxSkills {
		return fault.New(fault.LimitExceeded, "skills has %d names, and the limit is %d", len(given), maxSkills)
	}
	names := []string{}
	for _, name := range given {
		name, err := check.Name("a skill's name", name)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(names, func(kept string) bool { return strings.EqualFold(kept, name) }) {
			names = append(names, name)
		}
	}
	m.SetSkills(names)
	return nil
}

func configureFallbackModels(m *ent.AgentMutation, given []string) error {
	if given == nil {
		return nil
	}
	if len(given) > maxFallbackModels {
		return fault.New(fault.LimitExceeded, "fallbackModels has %d names, and the limit is %d", len(given), maxFallbackModels)
	}
	names := []string{}
	for _, name := range given {
		name, err := check.Name("a fallback model's name", name)
		if err != nil {
			return err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	m.SetFallbackModels(names)
	return nil
}

func configureContextWindow(m *ent.AgentMutation, tokens *int) error {
	switch {
	case tokens == nil:
	case *tokens == 0:
		m.ClearContextWindow()
	case *tokens < minContextWindow || *tokens > maxContextWindow:
		return fault.New(fault.BadInput, "contextWindow is from %d to %d tokens, or 0 for the catalogue's figure", minContextWindow, maxContextWindow)
	default:
		m.SetContextWindow(*tokens)
	}
	return nil
}

func (s *Service) configureBudget(ctx context.Context, m *ent.AgentMutation, workspaceID uuid.UUID, in UpdateAgentInput) error {
	err := errors.Join(
		check.NotBoth("budgetPolicyID", in.BudgetPolicyID != nil, "clearBudgetPolicy", in.ClearBudgetPolicy),
		assignCents("monthlyBudgetCents", in.MonthlyBudgetCents, m.SetMonthlyBudgetCents),
		assignCents("runBudgetCents", in.RunBudgetCents, m.SetRunBudgetCents),
	)
	assign(in.BudgetPolicyID, m.SetBudgetPolicyID, in.ClearBudgetPolicy, m.ClearBudgetPolicyID)
	if err != nil || in.BudgetPolicyID == nil {
		return err
	}
	_, err = s.db.BudgetPolicy.Query().
		Where(budgetpolicy.ID(*in.BudgetPolicyID), budgetpolicy.WorkspaceID(workspaceID), rowlock.AgainstDeletion).OnlyID(ctx)
	if ent.IsNotFound(err) {
		return fault.New(fault.NotFound, "the workspace has no budget policy %s", *in.BudgetPolicyID)
	}
	return err
}

func assignCents(field string, cents *int, set func(int)) error {
	if cents == nil {
		return nil
	}
	set(*cents)
	return check.Cents(field, *cents)
}
