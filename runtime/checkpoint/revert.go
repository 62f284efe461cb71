package checkpoint

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/checkpoint"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/runtime/worktree"
)

// Revert puts the worktrees back for a person, and returns the checkpoint of the result. The one before that holds
// what was there, so a revert can be reverted. It is for the server, on the node that holds the conversation.
func (s *Service) Revert(ctx context.Context, checkpointID, userID uuid.UUID) (*ent.Checkpoint, error) {
	ctx = viewer.System(ctx)
	target, err := s.db.Checkpoint.Query().Where(row.ID(checkpointID)).WithConversation().Only(ctx)
	if err != nil {
		return nil, err
	}
	c := target.Edges.Conversation
	person, err := s.db.User.Get(ctx, userID)
	if err != nil {
		return nil, err
	}
	history := s.worktrees.History(c.ID)
	unlock, err := history.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if _, err := s.requireStill(ctx, c.ID); err != nil {
		return nil, err
	}
	if _, err := s.rebuild(ctx, c.ID); err != nil {
		return nil, err
	}
	trees, err := s.trees(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	wanted, err := s.stateAt(ctx, target, trees)
	if err != nil {
		return nil, err
	}
	before, err := s.take(ctx, c, taking{trees: trees, reason: domain.CheckpointFound, overwriting: wanted})
	if err != nil {
		return nil, err
	}
	// A client that leaves must not leave the worktrees half way.
	ctx = context.WithoutCancel(ctx)
	if err := history.Restore(ctx, trees, before.Checkpoint.Snapshots, wanted); err != nil {
		return nil, fmt.Errorf("%w; checkpoint %s has the state from before", err, before.Checkpoint.ID)
	}
	after, err := s.take(ctx, c, taking{trees: trees, reason: domain.CheckpointRevert, alongside: func(ctx context.Context) error {
		err := s.db.Intervention.Create().SetConversationID(c.ID).SetSinceID(before.Checkpoint.ID).
			SetText(fmt.Sprintf("%q put the worktrees back to an earlier state.", person.Name)).Exec(ctx)
		if err != nil {
			return err
		}
		return s.journal.Publish(ctx, c.WorkspaceID, journal.ConversationChanged, c.ID, map[string]any{"change": "REVERTED", "userID": userID, "checkpointID": target.ID})
	}})
	return after.Checkpoint, err
}

// stateAt adds to target's snapshots the first of each worktree that was made after it.
func (s *Service) stateAt(ctx context.Context, target *ent.Checkpoint, trees []worktree.Tree) ([]domain.Snapshot, error) {
	state, err := s.snapshots(ctx, target, trees)
	lacking := func(t worktree.Tree) bool { return worktree.SnapshotOf(state, t.RepoID).Commit == "" }
	if err != nil || !slices.ContainsFunc(trees, lacking) {
		return state, err
	}
	later, err := s.db.Checkpoint.Query().Where(row.ConversationID(target.ConversationID), row.IDGT(target.ID)).Order(row.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range later {
		for _, tree := range trees {
			if first := worktree.SnapshotOf(c.Snapshots, tree.RepoID); first.Commit != "" && lacking(tree) {
				if err := s.catchUp(ctx, c, first); err != nil {
					return nil, err
				}
				state = append(state, first)
			}
		}
	}
	return state, nil
}
