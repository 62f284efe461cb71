package graph

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/batch"
	"rouse/runtime/presence"
)

func (q queries) OrgChart(ctx context.Context, workspaceID uuid.UUID) ([]*presence.OrgEntry, error) {
	return q.Presence.OrgChart(ctx, workspaceID)
}

func (q queries) RunTree(ctx context.Context, runID uuid.UUID) ([]*presence.RunTreeEntry, error) {
	return q.Presence.RunTree(ctx, runID)
}

func (m mutations) MarkNotificationsRead(ctx context.Context, workspaceID uuid.UUID, ids []uuid.UUID) (int, error) {
	return m.Notifications.MarkRead(ctx, workspaceID, ids)
}

func (f agentFields) Presence(ctx context.Context, a *ent.Agent) (*presence.Presence, error) {
	return batch.Load(ctx, a, f.resolver.Presence.Of)
}

func (s subscriptions) Presence(ctx context.Context, workspaceID uuid.UUID) (<-chan *presence.Presence, error) {
	return followWorkspace(ctx, s.resolver, workspaceID, s.resolver.Presence.FollowPresence)
}

func (s subscriptions) OrgChart(ctx context.Context, workspaceID uuid.UUID) (<-chan []*presence.OrgEntry, error) {
	return followWorkspace(ctx, s.resolver, workspaceID, s.resolver.Presence.FollowOrgChart)
}

func (s subscriptions) RunTree(ctx context.Context, runID uuid.UUID) (<-chan []*presence.RunTreeEntry, error) {
	r, err := s.DB.Run.Get(ctx, runID)
	if err != nil {
		return nil, err
	}
	return followWorkspace(ctx, s.resolver, r.WorkspaceID, func(ctx context.Context, _ uuid.UUID) iter.Seq2[[]*presence.RunTreeEntry, error] {
		return s.resolver.Presence.FollowRunTree(ctx, r)
	})
}

func (s subscriptions) Notifications(ctx context.Context, workspaceID uuid.UUID, after int) (<-chan *ent.Notification, error) {
	if after < 0 {
		return nil, errNegativeCursor
	}
	return followWorkspace(ctx, s.resolver, workspaceID, func(ctx context.Context, id uuid.UUID) iter.Seq2[*ent.Notification, error] {
		return s.resolver.Notifications.Follow(ctx, id, after)
	})
}

// followWorkspace delivers a stream of a workspace that the viewer can read.
func followWorkspace[T any](ctx context.Context, r *resolver, id uuid.UUID, follow func(context.Context, uuid.UUID) iter.Seq2[T, error]) (<-chan T, error) {
	if _, err := r.DB.Workspace.Get(ctx, id); err != nil {
		return nil, err
	}
	return deliver(ctx, r, id, func(ctx context.Context) iter.Seq2[T, error] { return follow(ctx, id) }), nil
}
