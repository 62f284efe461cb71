package policy

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	rulerow "rouse/ent/guardrail"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/guardrail"
)

const maxRules = 1000

// SetGuardrailInput is the GraphQL input of that name.
type SetGuardrailInput struct {
	WorkspaceID      uuid.UUID
	AgentID, SpaceID *uuid.UUID
	Effect           *domain.Effect
	CommandPrefix    *string
	Decision         domain.Decision
}

// SetGuardrail adds a rule, or changes the one with the same scope and subject.
func (s *Service) SetGuardrail(ctx context.Context, in SetGuardrailInput) (saved *ent.Guardrail, err error) {
	if err := s.check(ctx, Subject{in.WorkspaceID, in.AgentID, in.SpaceID}, domain.RoleAdmin); err != nil {
		return nil, err
	}
	if err := in.normalise(); err != nil {
		return nil, err
	}
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		// No index can keep rules with null columns unique, so changes take turns on the workspace.
		if err := s.db.Workspace.UpdateOneID(in.WorkspaceID).AddLastSeq(0).Exec(ctx); err != nil {
			return err
		}
		rows, err := s.db.Guardrail.Query().Where(rulerow.WorkspaceID(in.WorkspaceID)).All(ctx)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if same(row.AgentID, in.AgentID) && same(row.SpaceID, in.SpaceID) && same(row.Effect, in.Effect) && same(row.CommandPrefix, in.CommandPrefix) {
				saved, err = s.db.Guardrail.UpdateOneID(row.ID).SetDecision(in.Decision).Save(ctx)
				return err
			}
		}
		if len(rows) >= maxRules {
			return fault.New(fault.LimitExceeded, "a workspace has at most %d guardrails", maxRules)
		}
		saved, err = s.db.Guardrail.Create().SetWorkspaceID(in.WorkspaceID).SetNillableAgentID(in.AgentID).SetNillableSpaceID(in.SpaceID).
			SetNillableEffect(in.Effect).SetNillableCommandPrefix(in.CommandPrefix).SetDecision(in.Decision).Save(ctx)
		return err
	})
	return saved, err
}

func (in *SetGuardrailInput) normalise() error {
	switch {
	case in.AgentID != nil && in.SpaceID != nil:
		return fault.New(fault.BadInput, "a rule has one scope: give agentID or spaceID, not both")
	case (in.Effect == nil) == (in.CommandPrefix == nil):
		return fault.New(fault.BadInput, "give exactly one of effect and commandPrefix")
	case in.CommandPrefix == nil:
		return nil
	}
	prefix, err := guardrail.ParsePrefix(*in.CommandPrefix)
	in.CommandPrefix = &prefix
	return err
}

func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// DeleteGuardrail deletes a rule.
func (s *Service) DeleteGuardrail(ctx context.Context, id uuid.UUID) error {
	row, err := s.db.Guardrail.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := viewer.Require(ctx, row.WorkspaceID, domain.RoleAdmin); err != nil {
		return err
	}
	return s.db.Guardrail.DeleteOneID(id).Exec(ctx)
}
