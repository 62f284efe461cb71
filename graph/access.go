package graph

import (
	"context"
	"iter"
	"sync"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/runtime/account"
)

// whileAllowed passes on a stream for as long as the viewer may read the workspace.
func whileAllowed[T any](ctx context.Context, r *resolver, workspaceID uuid.UUID, follow func(context.Context) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		allowed, end := context.WithCancelCause(ctx)
		defer end(nil)
		defer r.guard(viewer.From(ctx), workspaceID, end)()
		for item, err := range follow(allowed) {
			if allowed.Err() != nil {
				yield(*new(T), context.Cause(allowed))
				return
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// guards has one guard for all of a token's subscriptions to a workspace.
type guards struct {
	mu     sync.Mutex
	byPass map[pass]*guard
}

type pass struct{ tokenID, workspaceID uuid.UUID }

type guard struct {
	// ctx ends with the reason why access was lost.
	ctx           context.Context
	end           context.CancelCauseFunc
	subscriptions int
}

// guard calls refuse if the viewer loses access to the workspace before release is called.
func (r *resolver) guard(v *viewer.Viewer, workspaceID uuid.UUID, refuse func(error)) (release func()) {
	all, key := &r.guards, pass{v.TokenID, workspaceID}
	all.mu.Lock()
	defer all.mu.Unlock()
	g := all.byPass[key]
	// A guard that has refused says nothing of a subscription that was let in since.
	if g == nil || g.ctx.Err() != nil {
		g = new(guard)
		g.ctx, g.end = context.WithCancelCause(context.Background())
		if all.byPass == nil {
			all.byPass = map[pass]*guard{}
		}
		all.byPass[key] = g
		go func() { g.end(r.watchAccess(g.ctx, v, workspaceID)) }()
	}
	g.subscriptions++
	stop := context.AfterFunc(g.ctx, func() { refuse(context.Cause(g.ctx)) })
	return func() {
		stop()
		all.mu.Lock()
		defer all.mu.Unlock()
		if g.subscriptions--; g.subscriptions > 0 {
			return
		}
		if g.end(nil); all.byPass[key] == g {
			delete(all.byPass, key)
		}
	}
}

// watchAccess returns when ctx ends, or with the reason why the viewer can no longer read the workspace.
func (r *resolver) watchAccess(ctx context.Context, v *viewer.Viewer, workspaceID uuid.UUID) error {
	watch := r.DB.Watch(account.AccessTopic)
	defer watch.Close()
	for {
		changed := watch.Changed()
		current, err := r.Accounts.Refresh(ctx, v)
		if err != nil {
			return err
		}
		if !current.Has(workspaceID, domain.RoleViewer) {
			// The streams of a deleted workspace complete by themselves.
			exists, err := r.DB.Workspace.Query().Where(workspace.ID(workspaceID)).Exist(viewer.System(ctx))
			if err != nil {
				return err
			} else if exists {
				return fault.New(fault.Forbidden, "you are no longer a member of the workspace")
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}
