// Package policy stores what agents may do: guardrails, allowed hosts and push rules.
// Package guardrail does the judging.
package policy

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	rulerow "rouse/ent/guardrail"
	"rouse/ent/space"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/guardrail"
	"rouse/store"
)

const maxCommandBytes = 64 << 10

// Service acts for the viewer in each call's context.
type Service struct{ db *store.DB }

// New returns a service over db.
func New(db *store.DB) *Service { return &Service{db: db} }

// Subject is whose actions are judged. AgentID and SpaceID may be nil.
type Subject struct {
	WorkspaceID      uuid.UUID
	AgentID, SpaceID *uuid.UUID
}

// Load returns the rules and the autonomy that bear on a subject at this moment.
func (s *Service) Load(ctx context.Context, subject Subject) (guardrail.Policy, error) {
	loaded := guardrail.Policy{Autonomy: domain.ActWithApproval}
	scopes := rulerow.And(rulerow.AgentIDIsNil(), rulerow.SpaceIDIsNil())
	if subject.AgentID != nil {
		scopes = rulerow.Or(scopes, rulerow.AgentID(*subject.AgentID))
	}
	if subject.SpaceID != nil {
		room, err := s.db.Space.Get(ctx, *subject.SpaceID)
		if err != nil {
			return loaded, err
		}
		loaded.Autonomy, loaded.ReadOnly = room.Autonomy, !room.Mode.Writes()
		scopes = rulerow.Or(scopes, rulerow.SpaceID(room.ID))
	}
	rows, err := s.db.Guardrail.Query().Where(rulerow.WorkspaceID(subject.WorkspaceID), scopes).Order(rulerow.ByID()).All(ctx)
	for _, row := range rows {
		loaded.Rules = append(loaded.Rules, ruleOf(row))
	}
	return loaded, err
}

func ruleOf(row *ent.Guardrail) guardrail.Rule {
	rule := guardrail.Rule{ID: row.ID, Scope: guardrail.ScopeWorkspace, Decision: row.Decision}
	if row.SpaceID != nil {
		rule.Scope = guardrail.ScopeSpace
	} else if row.AgentID != nil {
		rule.Scope = guardrail.ScopeAgent
	}
	if row.Effect != nil {
		rule.Effect = *row.Effect
	} else {
		rule.CommandPrefix = *row.CommandPrefix
	}
	return rule
}

// check fails unless the viewer holds the role, and the subject lies within one workspace.
func (s *Service) check(ctx context.Context, subject Subject, role domain.Role) error {
	err := viewer.Require(ctx, subject.WorkspaceID, role)
	if err == nil {
		_, err = s.db.Workspace.Get(ctx, subject.WorkspaceID)
	}
	if err == nil && subject.AgentID != nil {
		_, err = s.db.Agent.Query().Where(agent.ID(*subject.AgentID), agent.WorkspaceID(subject.WorkspaceID)).OnlyID(ctx)
	}
	if err == nil && subject.SpaceID != nil {
		_, err = s.db.Space.Query().Where(space.ID(*subject.SpaceID), space.WorkspaceID(subject.WorkspaceID)).OnlyID(ctx)
	}
	return err
}

// WhatIfInput is the GraphQL input of that name.
type WhatIfInput struct {
	WorkspaceID      uuid.UUID
	AgentID, SpaceID *uuid.UUID
	Command          *string
	Effect           *domain.Effect
}

// anyWorktree stands in for the paths of a run.
var anyWorktree = guardrail.Place{Root: "/worktrees", WorkDir: "/worktrees/repo", Home: "/home/agent"}

// WhatIf judges an action as a run's gates would, taken together.
func (s *Service) WhatIf(ctx context.Context, in WhatIfInput) (*guardrail.Verdict, error) {
	subject := Subject{in.WorkspaceID, in.AgentID, in.SpaceID}
	if err := s.check(ctx, subject, domain.RoleViewer); err != nil {
		return nil, err
	}
	if (in.Command == nil) == (in.Effect == nil) {
		return nil, fault.New(fault.BadInput, "give exactly one of command and effect")
	}
	loaded, err := s.Load(ctx, subject)
	if err != nil {
		return nil, err
	}
	if in.Effect != nil {
		return new(loaded.Judge(guardrail.ForEffect(*in.Effect))), nil
	}
	if err := check.Text("command", *in.Command, maxCommandBytes); err != nil {
		return nil, err
	}
	verdict := loaded.Judge(guardrail.ForCommand(*in.Command, anyWorktree))
	// The shell leaves the question about a push to the gateway.
	if push := loaded.Judge(guardrail.ForEffect(domain.EffectGitPush)); verdict.Decision == domain.Allow && verdict.Has(domain.EffectGitPush) {
		push.Effects = verdict.Effects
		return &push, nil
	}
	return &verdict, nil
}
