package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime"
	"rouse/runtime/exchange"
	"rouse/runtime/guardrail"
	"rouse/runtime/policy"
)

func (q queries) WhatIf(ctx context.Context, input policy.WhatIfInput) (*guardrail.Verdict, error) {
	return q.Policy.WhatIf(ctx, input)
}

func (q queries) Adapters(ctx context.Context) ([]*exchange.AdapterInfo, error) {
	return runtime.DescribeAdapters(ctx, q.Drivers, q.Sandbox.Name() != domain.SandboxNone), nil
}

func (m mutations) SetGuardrail(ctx context.Context, input policy.SetGuardrailInput) (*ent.Guardrail, error) {
	return m.Policy.SetGuardrail(ctx, input)
}

func (m mutations) DeleteGuardrail(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Policy.DeleteGuardrail(ctx, id)
}

func (m mutations) DecideApproval(ctx context.Context, id uuid.UUID, approve bool) (*ent.Approval, error) {
	return m.Approvals.Decide(ctx, id, approve)
}

func (m mutations) SetWorkspacePolicy(ctx context.Context, input policy.SetWorkspacePolicyInput) (*ent.Workspace, error) {
	return m.Policy.SetWorkspacePolicy(ctx, input)
}

func (m mutations) SetPushRule(ctx context.Context, input policy.SetPushRuleInput) (*ent.Repo, error) {
	return m.Policy.SetPushRule(ctx, input)
}

func (s subscriptions) Approvals(ctx context.Context, workspaceID uuid.UUID, conversationID *uuid.UUID) (<-chan *ent.Approval, error) {
	follow, err := s.resolver.Approvals.Attend(ctx, workspaceID, conversationID)
	if err != nil {
		return nil, err
	}
	return deliver(ctx, s.resolver, workspaceID, follow), nil
}

func (f verdictFields) Rule(ctx context.Context, verdict *guardrail.Verdict) (*ent.Guardrail, error) {
	if verdict.RuleID == nil {
		return nil, nil
	}
	return orNull(f.DB.Guardrail.Get(ctx, *verdict.RuleID))
}

func (f conversationFields) Autonomy(ctx context.Context, c *ent.Conversation) (domain.Autonomy, error) {
	room, err := f.spaceOf(ctx, c)
	if err != nil {
		return "", err
	}
	return room.Autonomy, nil
}
