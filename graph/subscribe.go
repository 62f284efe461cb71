package graph

import (
	"context"
	"iter"

	"github.com/google/uuid"

	"rouse/fault"
	"rouse/graph/exec"
	"rouse/graph/subscription"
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
	return subscription.Serve(ctx, subscription.Source[journal.Entry, exec.RunEvent]{
		Items: whileAllowed(ctx, s.resolver, r.WorkspaceID, follow), Convert: RunEventOf, Stream: r.ID,
		Place: func(e journal.Entry) subscription.Place { return subscription.Place{Seq: e.RunSeq, More: e.More} },
	}), nil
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
	return subscription.Serve(ctx, subscription.Source[journal.Entry, *journal.Entry]{
		Items: whileAllowed(ctx, s.resolver, c.WorkspaceID, follow), Convert: pointerTo[journal.Entry], Stream: c.ID,
		Place: func(e journal.Entry) subscription.Place {
			return subscription.Place{Seq: e.ConversationSeq, More: e.More}
		},
	}), nil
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
	return subscription.Serve(ctx, subscription.Source[journal.Notice, *journal.Notice]{
		Items: whileAllowed(ctx, s.resolver, w.ID, follow), Convert: pointerTo[journal.Notice], Stream: w.ID,
		Place: func(n journal.Notice) subscription.Place { return subscription.Place{Seq: n.Seq, More: n.More} },
	}), nil
}

func pointerTo[T any](value T) *T { return &value }

// deliver serves a stream that is the viewer's own.
func deliver[T any](ctx context.Context, r *resolver, workspaceID uuid.UUID, follow func(context.Context) iter.Seq2[T, error]) <-chan T {
	return subscription.Serve(ctx, subscription.Source[T, T]{Items: whileAllowed(ctx, r, workspaceID, follow), Convert: func(item T) T { return item }})
}
