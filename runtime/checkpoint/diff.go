package checkpoint

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/repo"
	"rouse/ent/viewer"
	"rouse/runtime/worktree"
)

// OfRun is what a run has changed up to its last checkpoint. It is nil for a run that keeps none.
func (s *Service) OfRun(ctx context.Context, r *ent.Run) (*worktree.Diff, error) {
	if err := viewer.Require(ctx, r.WorkspaceID, domain.RoleViewer); err != nil || r.FirstCheckpointID == nil {
		return nil, err
	}
	last := r.FirstCheckpointID
	if r.LastCheckpointID != nil {
		last = r.LastCheckpointID
	}
	return s.between(viewer.System(ctx), *r.FirstCheckpointID, *last, worktree.PatchToApply)
}

// OfConversation is all that has changed since the worktrees were made. It is nil before the first checkpoint.
func (s *Service) OfConversation(ctx context.Context, c *ent.Conversation) (*worktree.Diff, error) {
	if err := viewer.Require(ctx, c.WorkspaceID, domain.RoleViewer); err != nil {
		return nil, err
	}
	ctx = viewer.System(ctx)
	latest, err := s.current(ctx, c)
	if latest == nil || err != nil {
		return nil, err
	}
	return s.sinceStart(ctx, c, latest, worktree.Comparison{Patch: worktree.PatchToApply})
}

// OfCheckpoint compares a checkpoint with the one before it, or the first with the base commits.
func (s *Service) OfCheckpoint(ctx context.Context, c *ent.Checkpoint) (*worktree.Diff, error) {
	if err := viewer.Require(ctx, c.WorkspaceID, domain.RoleViewer); err != nil {
		return nil, err
	}
	ctx = viewer.System(ctx)
	before, err := s.before(ctx, c)
	if err != nil {
		return nil, err
	}
	return s.compare(ctx, before, c, worktree.Comparison{Patch: worktree.PatchToApply})
}

func (s *Service) between(ctx context.Context, fromID, toID uuid.UUID, patch worktree.PatchStyle) (*worktree.Diff, error) {
	from, err := s.db.Checkpoint.Get(ctx, fromID)
	if err != nil {
		return nil, err
	}
	to, err := s.db.Checkpoint.Get(ctx, toID)
	if err != nil {
		return nil, err
	}
	return s.compare(ctx, from, to, worktree.Comparison{Patch: patch})
}

// sinceStart counts a pull request's own commits among the changes of its conversations.
func (s *Service) sinceStart(ctx context.Context, c *ent.Conversation, latest *ent.Checkpoint, how worktree.Comparison) (*worktree.Diff, error) {
	space, err := s.db.Space.Get(ctx, c.SpaceID)
	if err != nil {
		return nil, err
	}
	if space.PullRequestRepoID != nil {
		target, err := s.db.Repo.Query().Where(repo.ID(*space.PullRequestRepoID)).Only(ctx)
		if err == nil {
			how.ForkedFrom = map[uuid.UUID]string{target.ID: target.DefaultBranch}
		} else if !ent.IsNotFound(err) {
			return nil, err
		}
	}
	return s.compare(ctx, nil, latest, how)
}

// compare starts from the base commits if from is nil.
func (s *Service) compare(ctx context.Context, from, to *ent.Checkpoint, how worktree.Comparison) (*worktree.Diff, error) {
	trees, err := s.trees(ctx, to.ConversationID)
	if err != nil {
		return nil, err
	}
	if how.From, err = s.snapshots(ctx, from, trees); err != nil {
		return nil, err
	}
	if how.To, err = s.snapshots(ctx, to, trees); err != nil {
		return nil, err
	}
	return s.worktrees.History(to.ConversationID).Compare(ctx, how)
}
