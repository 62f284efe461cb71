// Package checkpoint records the states of a conversation's worktrees, compares them, and goes back to them.
package checkpoint

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/catalog"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/runtime/worktree"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal, worktrees *worktree.Manager, repos *catalog.Service, nodeID uuid.UUID) *Service {
	panic("todo")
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
	panic("todo")
}

// Latest returns nil for a conversation that has no checkpoint. It joins a transaction in ctx.
func (s *Service) Latest(ctx context.Context, conversationID uuid.UUID) (*ent.Checkpoint, error) {
	panic("todo")
}

// Summary lists for an agent, in at most about 4 KiB, the commits and files that differ between two checkpoints.
// Paths and subjects are quoted. It is empty if nothing differs.
func (s *Service) Summary(ctx context.Context, from, to uuid.UUID) (string, error) { panic("todo") }

func (s *Service) OfRun(ctx context.Context, r *ent.Run) (*worktree.Diff, error) { panic("todo") }
func (s *Service) OfConversation(ctx context.Context, c *ent.Conversation) (*worktree.Diff, error) {
	panic("todo")
}
func (s *Service) OfCheckpoint(ctx context.Context, c *ent.Checkpoint) (*worktree.Diff, error) {
	panic("todo")
}

func (s *Service) RevertRun(ctx context.Context, runID uuid.UUID) (*ent.Checkpoint, error) {
	panic("todo")
}
func (s *Service) RevertTo(ctx context.Context, checkpointID uuid.UUID) (*ent.Checkpoint, error) {
	panic("todo")
}

// DiffTool is get_diff: the conversation's changes up to its latest checkpoint, for a run that has no shell.
func (s *Service) DiffTool(c *ent.Conversation) tool.Tool { panic("todo") }

// FetchPath is the route that serves a worktree to git.
func FetchPath(conversationID, repoID string) string { panic("todo") }
