package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/runtime/checkpoint"
	"rouse/runtime/worktree"
)

func (m mutations) RevertRun(ctx context.Context, id uuid.UUID) (*ent.Checkpoint, error) {
	return m.dispatcher.RevertRun(ctx, id)
}

func (m mutations) RevertToCheckpoint(ctx context.Context, id uuid.UUID) (*ent.Checkpoint, error) {
	return m.dispatcher.RevertTo(ctx, id)
}

func (f runFields) Diff(ctx context.Context, r *ent.Run) (*worktree.Diff, error) {
	return f.Checkpoints.OfRun(ctx, r)
}

func (f conversationFields) Diff(ctx context.Context, c *ent.Conversation) (*worktree.Diff, error) {
	return f.Checkpoints.OfConversation(ctx, c)
}

func (f checkpointFields) Diff(ctx context.Context, c *ent.Checkpoint) (*worktree.Diff, error) {
	return f.Checkpoints.OfCheckpoint(ctx, c)
}

func (worktreeFields) FetchPath(_ context.Context, w *ent.Worktree) (string, error) {
	return checkpoint.FetchPath(w.ConversationID.String(), w.RepoID.String()), nil
}
