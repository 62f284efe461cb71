package graph

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/graph/exec"
	"rouse/graph/subscription"
	"rouse/runtime/account"
	"rouse/runtime/journal"
)

var errNegativeCursor = fault.New(fault.BadInput, "`after` cannot be negative")

func (s subscriptions) RunEvents(ctx context.Context, runID uuid.UUID, after int) (<-chan exec.RunEvent, error) {
	if after < 0 {
		return nil, errNegativeCursor
	}
	r, err := s.DB.Run.Get(ctx, runID)
	if err != nil {
		return nil, err
	}
	follow := func(ctx context.Context) iter.Seq2[journal.Entry, error] { return s.Journal.FollowRun(ctx, r, after) }
	return deliver(ctx, s.resolver, r.WorkspaceID, follow, RunEventOf), nil
}

func (s subscriptions) ConversationEvents(ctx context.Context, conversationID uuid.UUID, after int) (<-chan *journal.Entry, error) {
	if after < 0 {
		return nil, errNegativeCursor
	}
	c, err := s.DB.Conversation.Get(ctx, conversationID)
	if err != nil {
		return nil, err
	}
	follow := func(ctx context.Context) iter.Seq2[journal.Entry, error] {
		return s.Journal.FollowConversation(ctx, c, after)
	}
	return deliver(ctx, s.resolver, c.WorkspaceID, follow, pointerTo), nil
}

func (s subscriptions) WorkspaceEvents(ctx context.Context, workspaceID uuid.UUID, after int) (<-chan *journal.Notice, error) {
	if after < 0 {
		return nil, errNegativeCursor
	}
	w, err := s.DB.Workspace.Get(ctx, workspaceID)
	if err != nil {
		return nil, err
	}
	follow := func(ctx context.Context) iter.Seq2[journal.Notice, error] {
		return s.Journal.FollowWorkspace(ctx, w, after)
	}
	return deliver(ctx, s.resolver, w.ID, follow, pointerTo), nil
}

func pointerTo[T any](value T) *T { return &value }

// deliver passes on a stream for as long as the viewer may read the workspace. The channel
// has no buffer, so a slow client holds nothing but its own place in the stream.
func deliver[In, Out any](ctx context.Context, r *resolver, workspaceID uuid.UUID, follow func(context.Context) iter.Seq2[In, error], convert func(In) Out) <-chan Out {
	out := make(chan Out)
	allowed, end := context.WithCancelCause(ctx)
	go func() { end(r.watchAccess(allowed, workspaceID)) }()
	go func() {
		defer close(out)
		defer end(nil)
		for item, err := range follow(allowed) {
			if err == nil && allowed.Err() == nil {
				select {
				case out <- convert(item):
					continue
				case <-allowed.Done():
				}
			}
			if allowed.Err() != nil {
				err = context.Cause(allowed)
			}
			subscription.Fail(ctx, err)
			return
		}
	}()
	return out
}

// watchAccess returns when ctx ends, or with the reason why the viewer can no longer read the workspace.
func (r *resolver) watchAccess(ctx context.Context, workspaceID uuid.UUID) error {
	watch := r.DB.Watch(account.AccessTopic)
	defer watch.Close()
	for {
		changed := watch.Changed()
		current, err := r.Accounts.Refresh(ctx, viewer.From(ctx))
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
