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
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/worktree"
)

// RevertRun is RevertTo the checkpoint that a run started from.
func (s *Service) RevertRun(ctx context.Context, runID uuid.UUID) (*ent.Checkpoint, error) {
	r, err := s.db.Run.Get(ctx, runID)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, r.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	if r.FirstCheckpointID == nil {
		return nil, fault.New(fault.Conflict, "the run has nothing to revert: it has not started, cannot write, or is a subagent")
	}
	return s.RevertTo(ctx, *r.FirstCheckpointID)
}

// RevertTo puts the worktrees back, and returns the checkpoint of the result. The one before that holds
// what was there, so a revert can be reverted.
func (s *Service) RevertTo(ctx context.Context, checkpointID uuid.UUID) (*ent.Checkpoint, error) {
	target, err := s.db.Checkpoint.Query().Where(row.ID(checkpointID)).WithConversation().Only(ctx)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, target.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	c, userID := target.Edges.Conversation, viewer.From(ctx).UserID
	ctx = viewer.System(ctx)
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
	if err := s.requireStill(ctx, c.ID); err != nil {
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
