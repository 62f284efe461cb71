// Package checkpoint records the states of a conversation's worktrees, compares them, and goes back to them.
package checkpoint

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/checkpoint"
	"rouse/ent/viewer"
	worktreerow "rouse/ent/worktree"
	"rouse/runtime/catalog"
	"rouse/runtime/journal"
	"rouse/runtime/worktree"
	"rouse/store"
)

// Service is one node's share of the work. Only the node that holds a conversation takes and restores
// its checkpoints, and any node reads them.
type Service struct {
	db        *store.DB
	journal   *journal.Journal
	worktrees *worktree.Manager
	repos     *catalog.Service
	nodeID    uuid.UUID
}

// New returns the service of the node that has worktrees.
func New(db *store.DB, log *journal.Journal, worktrees *worktree.Manager, repos *catalog.Service, nodeID uuid.UUID) *Service {
	return &Service{db: db, journal: log, worktrees: worktrees, repos: repos, nodeID: nodeID}
}

// Taken is the state that Take found.
type Taken struct {
	// Checkpoint is the conversation's latest, which is New only if the worktrees differed from the one before.
	Checkpoint *ent.Checkpoint
	New        bool
	// Notes say what a new checkpoint had to leave out.
	Notes []string
}

// Take is for the server. It is cheap when nothing has changed, and waits for a revert that is under way.
// runID is nil for CheckpointFound.
func (s *Service) Take(ctx context.Context, c *ent.Conversation, root worktree.Root, reason domain.CheckpointReason, runID *uuid.UUID) (Taken, error) {
	ctx = viewer.System(ctx)
	unlock, err := s.worktrees.History(c.ID).Lock(ctx)
	if err != nil {
		return Taken{}, err
	}
	defer unlock()
	// A worktree stays in the working root after its repo has left the space.
	trees, err := s.trees(ctx, c.ID)
	if err != nil {
		return Taken{}, err
	}
	return s.take(ctx, c, taking{trees: slices.Concat(root.Trees, trees), reason: reason, runID: runID})
}

// taking is how to take one checkpoint.
type taking struct {
	trees  []worktree.Tree
	reason domain.CheckpointReason
	runID  *uuid.UUID
	// overwriting is what a revert is about to restore.
	overwriting []domain.Snapshot
	// alongside joins the transaction of a checkpoint that is stored even if nothing has changed.
	alongside func(context.Context) error
}

// take needs the history's lock.
func (s *Service) take(ctx context.Context, c *ent.Conversation, t taking) (Taken, error) {
	latest, err := s.Latest(ctx, c.ID)
	if err != nil {
		return Taken{}, err
	}
	previous, err := s.snapshots(ctx, latest, t.trees)
	if err != nil {
		return Taken{}, err
	}
	snapshots, notes, err := s.worktrees.History(c.ID).Capture(ctx, t.trees, previous, t.overwriting)
	if err != nil {
		return Taken{}, err
	}
	if latest != nil && slices.Equal(snapshots, previous) && t.alongside == nil {
		return Taken{Checkpoint: latest}, nil
	}
	bundles, err := s.makeBundles(ctx, c.ID, snapshots, previous)
	defer bundles.close()
	if err != nil {
		return Taken{}, err
	}
	taken := Taken{New: true, Notes: notes}
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		if locked, err := s.journal.Lock(ctx, c.ID); err != nil {
			return err
		} else if !s.holds(locked) || !s.worktrees.History(c.ID).IsCurrent(locked.Holding) {
			return errElsewhere
		}
		taken.Checkpoint, err = s.db.Checkpoint.Create().SetWorkspaceID(c.WorkspaceID).SetConversationID(c.ID).
			SetNillableRunID(t.runID).SetReason(t.reason).SetSnapshots(append([]domain.Snapshot{}, snapshots...)).Save(ctx)
		if err != nil {
			return err
		}
		if err := s.storeBundles(ctx, taken.Checkpoint.ID, bundles); err != nil || t.alongside == nil {
			return err
		}
		return t.alongside(ctx)
	})
	if err != nil {
		return Taken{}, err
	}
	return taken, nil
}

// Latest returns nil for a conversation that has no checkpoint. It joins a transaction in ctx.
func (s *Service) Latest(ctx context.Context, conversationID uuid.UUID) (*ent.Checkpoint, error) {
	latest, err := s.db.Checkpoint.Query().Where(row.ConversationID(conversationID)).Order(ent.Desc(row.FieldID)).First(viewer.System(ctx))
	return latest, ent.MaskNotFound(err)
}

// before returns nil for a conversation's first checkpoint.
func (s *Service) before(ctx context.Context, c *ent.Checkpoint) (*ent.Checkpoint, error) {
	earlier, err := s.db.Checkpoint.Query().Where(row.ConversationID(c.ConversationID), row.IDLT(c.ID)).Order(ent.Desc(row.FieldID)).First(ctx)
	return earlier, ent.MaskNotFound(err)
}

// current is Latest, once what a person has changed by hand is in it. That takes the holding node, and no writing run.
func (s *Service) current(ctx context.Context, c *ent.Conversation) (*ent.Checkpoint, error) {
	latest, err := s.Latest(ctx, c.ID)
	if latest == nil || err != nil {
		return nil, err
	}
	unlock, err := s.worktrees.History(c.ID).Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	still, trees, err := s.atRest(ctx, c.ID)
	if err != nil {
		return nil, err
	} else if still == nil {
		return s.Latest(ctx, c.ID)
	}
	taken, err := s.take(ctx, c, taking{trees: trees, reason: domain.CheckpointFound})
	return taken.Checkpoint, err
}

// trees lists a conversation's worktrees, without their paths.
func (s *Service) trees(ctx context.Context, conversationID uuid.UUID) ([]worktree.Tree, error) {
	rows, err := s.db.Worktree.Query().Where(worktreerow.ConversationID(conversationID)).All(ctx)
	trees := make([]worktree.Tree, len(rows))
	for i, row := range rows {
		trees[i] = worktree.Tree{RepoID: row.RepoID, Name: filepath.Base(row.Path), Branch: row.Branch, BaseCommit: row.BaseCommit}
	}
	return trees, err
}

func hasRepo(trees []worktree.Tree, repoID uuid.UUID) bool {
	return slices.ContainsFunc(trees, func(t worktree.Tree) bool { return t.RepoID == repoID })
}

// snapshots returns those of a checkpoint, which may be nil, once this node has them. It drops
// the snapshots of repos that have been deleted, since their history went with them.
func (s *Service) snapshots(ctx context.Context, c *ent.Checkpoint, trees []worktree.Tree) (usable []domain.Snapshot, err error) {
	if c == nil {
		return nil, nil
	}
	for _, snapshot := range c.Snapshots {
		if snapshot.RepoID != uuid.Nil && !hasRepo(trees, snapshot.RepoID) {
			continue
		}
		if err := s.catchUp(ctx, c, snapshot); err != nil {
			return nil, err
		}
		usable = append(usable, snapshot)
	}
	return usable, nil
}
