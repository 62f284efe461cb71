package checkpoint

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	worktreerow "rouse/ent/worktree"
	"rouse/fault"
	"rouse/runtime/worktree"
)

// FetchPath is the route that serves a worktree to git.
func FetchPath(conversationID, repoID string) string {
	return "/git/" + conversationID + "/" + repoID + ".git"
}

// Offer makes a repository from which a member can fetch a worktree's latest checkpoint, until remove.
// With fresh set it first checkpoints what was changed by hand, which only a fetch's first request needs.
func (s *Service) Offer(ctx context.Context, conversationID, repoID uuid.UUID, fresh bool) (dir string, remove func(), err error) {
	tree, err := s.db.Worktree.Query().Where(worktreerow.ConversationID(conversationID), worktreerow.RepoID(repoID)).WithConversation().Only(ctx)
	if err != nil {
		return "", nil, err
	}
	if err := viewer.Require(ctx, tree.WorkspaceID, domain.RoleMember); err != nil {
		return "", nil, err
	}
	ctx = viewer.System(ctx)
	var latest *ent.Checkpoint
	if fresh {
		latest, err = s.current(ctx, tree.Edges.Conversation)
	} else {
		latest, err = s.Latest(ctx, conversationID)
	}
	if err != nil {
		return "", nil, err
	}
	if latest == nil || worktree.SnapshotOf(latest.Snapshots, repoID).Commit == "" {
		return "", nil, fault.New(fault.NotFound, "the worktree has no checkpoint yet")
	}
	snapshot := worktree.SnapshotOf(latest.Snapshots, repoID)
	if err := s.catchUp(ctx, latest, snapshot); err != nil {
		return "", nil, err
	}
	return s.worktrees.History(conversationID).Offer(ctx, snapshot, tree.Branch)
}
