package checkpoint

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	worktreerow "rouse/ent/worktree"
	"rouse/runtime/journal"
	"rouse/runtime/worktree"
)

// Rebuild makes whatever this node lacks of a conversation's worktrees, from the last checkpoint. It returns what
// it did, which the agents' next prompts also say, or nothing. It is for the server, on the node that holds the conversation.
func (s *Service) Rebuild(ctx context.Context, conversationID uuid.UUID) (string, error) {
	unlock, err := s.worktrees.History(conversationID).Lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	return s.rebuild(viewer.System(ctx), conversationID)
}

// rebuild needs the history's lock. One that is cut short goes on at the next call, and no checkpoint is stored meanwhile.
func (s *Service) rebuild(ctx context.Context, conversationID uuid.UUID) (notice string, err error) {
	c, err := s.db.Conversation.Get(ctx, conversationID)
	if err != nil {
		return "", err
	} else if !s.holds(c) {
		return "", journal.ErrLeaseLost
	}
	trees, err := s.trees(ctx, c.ID)
	if err != nil {
		return "", err
	}
	history := s.worktrees.History(c.ID)
	found, err := history.Survey(c.Holding, trees)
	if err != nil || len(found.Missing) == 0 && c.WorktreesReclaimedAt == nil {
		return "", err
	}
	latest, err := s.Latest(ctx, c.ID)
	if err != nil {
		return "", err
	}
	whole := worktree.Copy{Holding: c.Holding}
	if latest == nil && len(trees) == 0 {
		return "", history.SaveCopy(whole)
	}
	if len(found.Missing) > 0 {
		if err := history.SaveCopy(found); err != nil {
			return "", err
		}
		if err := s.remake(ctx, c, trees, found.Missing, latest); err != nil {
			return "", err
		}
		notice = describeRebuild(c, trees, found)
	}
	if err := s.recordRebuild(ctx, c, trees, notice); err != nil {
		return "", err
	}
	if found.Stale != "" {
		notice += fmt.Sprintf(" This node's older copy, which may hold work that no checkpoint has, is kept in %s.", found.Stale)
	}
	return notice, history.SaveCopy(whole)
}

func (s *Service) remake(ctx context.Context, c *ent.Conversation, trees []worktree.Tree, missing []uuid.UUID, latest *ent.Checkpoint) error {
	for _, tree := range trees {
		if slices.Contains(missing, tree.RepoID) {
			if err := s.recreate(ctx, c.ID, tree); err != nil {
				return err
			}
		}
	}
	target, err := s.snapshots(ctx, latest, trees)
	if err != nil {
		return err
	}
	for i := range target {
		if target[i], err = s.lastSeen(ctx, latest, target[i]); err != nil {
			return err
		}
	}
	return s.worktrees.History(c.ID).Refill(ctx, trees, missing, target)
}

func (s *Service) recreate(ctx context.Context, conversationID uuid.UUID, tree worktree.Tree) error {
	if !s.worktrees.HasCommit(ctx, tree.RepoID, tree.BaseCommit) {
		if err := s.obtain(ctx, tree.RepoID, tree.BaseCommit); err != nil {
			return err
		}
	}
	repo, err := s.db.Repo.Get(ctx, tree.RepoID)
	if err != nil {
		return err
	}
	return s.repos.WithReadAccess(ctx, repo.Source, repo.SourceTrusted, func(access worktree.Access) error {
		source := worktree.Source{ID: repo.ID, Location: repo.Source, DefaultBranch: repo.DefaultBranch, Access: access}
		return s.worktrees.History(conversationID).Recreate(ctx, tree, source)
	})
}

// lastSeen goes back from a snapshot of c past those that were taken after its worktree had vanished.
func (s *Service) lastSeen(ctx context.Context, c *ent.Checkpoint, snapshot domain.Snapshot) (domain.Snapshot, error) {
	for history := s.worktrees.History(c.ConversationID); ; {
		gone, err := history.WasGone(ctx, snapshot)
		if err != nil || !gone {
			return snapshot, err
		}
		if c, err = s.before(ctx, c); c == nil {
			return snapshot, err
		}
		if earlier := worktree.SnapshotOf(c.Snapshots, snapshot.RepoID); earlier.Commit != "" {
			snapshot = earlier
		}
	}
}

func (s *Service) recordRebuild(ctx context.Context, c *ent.Conversation, trees []worktree.Tree, notice string) error {
	return s.db.Tx(ctx, func(ctx context.Context) error {
		if locked, err := s.journal.Lock(ctx, c.ID); err != nil {
			return err
		} else if locked.Holding != c.Holding {
			return journal.ErrLeaseLost
		}
		for _, tree := range trees {
			err := s.db.Worktree.Update().Where(worktreerow.ConversationID(c.ID), worktreerow.RepoID(tree.RepoID)).
				SetPath(s.worktrees.History(c.ID).PathOf(tree)).Exec(ctx)
			if err != nil {
				return err
			}
		}
		if err := s.db.Conversation.UpdateOneID(c.ID).ClearWorktreesReclaimedAt().Exec(ctx); err != nil || notice == "" {
			return err
		}
		return s.db.Intervention.Create().SetConversationID(c.ID).SetText(notice).Exec(ctx)
	})
}

func describeRebuild(c *ent.Conversation, trees []worktree.Tree, found worktree.Copy) string {
	var names []string
	for _, tree := range trees {
		if slices.Contains(found.Missing, tree.RepoID) {
			names = append(names, tree.Name)
		}
	}
	slices.Sort(names)
	what := "the working root"
	if len(names) > 0 {
		what = fmt.Sprintf("the worktrees %q", names)
	}
	why, gone := "Files of this conversation had vanished", "Ignored files are gone, and so is whatever changed after that checkpoint."
	if c.WorktreesReclaimedAt != nil {
		why, gone = "This conversation's files were removed while it was idle", "Ignored files and the home directory are gone."
	} else if found.Moved {
		why, gone = "This conversation has moved to another server", "Ignored files and the home directory are gone, and so is whatever changed after that checkpoint."
	}
	return fmt.Sprintf("%s. The server rebuilt %s from the last checkpoint: commits, the branch and uncommitted files. %s", why, what, gone)
}
