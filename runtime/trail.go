package runtime

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/checkpoint"
	"rouse/runtime/event"
	"rouse/runtime/journal"
)

const (
	// lastCheckpointWait bounds the checkpoint of a run that is being ended.
	lastCheckpointWait = 2 * time.Minute
	// lastCheckpointTries bounds those on a disk that has room, but too little.
	lastCheckpointTries = 3
)

// trail is the checkpoints of a run and its subagents.
type trail struct {
	// touched is true if a harness tool that can write has run since the last checkpoint.
	touched atomic.Bool
	// held is true while the run waits at a boundary. What changes then is a person's work, not the run's.
	held atomic.Bool

	mu sync.Mutex
	// latest is zero until a checkpoint has been taken.
	latest uuid.UUID
	// failure says why the last checkpoint that failed did.
	failure string
	// lackedRoom is true if the last try met a full disk.
	lackedRoom atomic.Bool

	// first and final are how the run found and left the worktrees. Each is nil if it could not be taken.
	first, final *ent.Checkpoint
}

// checkpointFirst records how the run finds its worktrees.
func (e *execution) checkpointFirst(ctx context.Context) (err error) {
	if e.trail.first = e.checkpoint(ctx, domain.CheckpointFound); e.trail.latest == uuid.Nil || !e.run.Mode.Writes() {
		return nil
	}
	if began := e.run.FirstCheckpointID; began != nil {
		// A recovery answers for all that has changed since its first attempt began.
		if e.trail.first, err = e.db.Checkpoint.Get(ctx, *began); err != nil {
			return err
		}
		if *began != e.trail.latest {
			e.markProductive()
		}
		return e.update().SetLastCheckpointID(e.trail.latest).Exec(ctx)
	}
	return e.update().SetFirstCheckpointID(e.trail.latest).SetLastCheckpointID(e.trail.latest).Exec(ctx)
}

// checkpointLast follows the end of the run's processes, however it ended, unless the run is no longer this node's.
// Whatever builds on the run's work starts from this one, so it waits for room on a full disk. It fails if the run is ended meanwhile.
func (e *execution) checkpointLast(ctx context.Context) error {
	for try := 1; !e.trail.held.Load() && !errors.Is(context.Cause(ctx), journal.ErrLeaseLost); try++ {
		closing, cancel := context.WithTimeout(e.lifetime, lastCheckpointWait)
		e.trail.lackedRoom.Store(false)
		e.trail.final = e.checkpoint(closing, domain.CheckpointRunEnd)
		cancel()
		if !e.trail.lackedRoom.Load() || try == lastCheckpointTries {
			break
		}
		if err := e.awaitRoom(ctx); err != nil {
			return err
		}
	}
	return nil
}

// tidy undoes what checks have written, however they ended, unless the run is no longer this node's.
func (e *execution) tidy(ctx context.Context, since *ent.Checkpoint) {
	if !errors.Is(context.Cause(ctx), journal.ErrLeaseLost) {
		ctx, cancel := context.WithTimeout(e.lifetime, lastCheckpointWait)
		defer cancel()
		if err := e.parts.Checkpoints.Tidy(e.fenced(ctx), since); err != nil {
			e.note(event.TopicCheck, "What the checks wrote could not be undone: %v", e.presentable(err))
		}
	}
}

// checkpoint records the worktrees if they have changed. A run goes on without one that cannot be taken, and says so.
func (e *execution) checkpoint(ctx context.Context, reason domain.CheckpointReason) *ent.Checkpoint {
	top := e.top()
	var author *uuid.UUID
	if reason != domain.CheckpointFound {
		if author = &top.run.ID; !e.run.Mode.Writes() {
			return nil
		}
	}
	e.trail.mu.Lock()
	defer e.trail.mu.Unlock()
	taken, err := outlast(e.fenced(ctx), e.Dispatcher, func(ctx context.Context) (checkpoint.Taken, error) {
		return e.parts.Checkpoints.Take(ctx, e.conversation, e.root, reason, author)
	})
	if err != nil {
		e.trail.lackedRoom.Store(e.diskWasFull(err))
		if ctx.Err() == nil {
			e.trail.failure = e.presentable(err).Error()
			e.note(event.TopicWorktree, "No checkpoint could be taken: %s", e.trail.failure)
		}
		return nil
	}
	for _, note := range taken.Notes {
		e.note(event.TopicCheckpoint, "%s", note)
	}
	// A read-only run beside this one may have been the first to see the change.
	changed := taken.New || e.trail.latest != uuid.Nil && e.trail.latest != taken.Checkpoint.ID
	if e.trail.latest = taken.Checkpoint.ID; !changed || author == nil {
		return taken.Checkpoint
	}
	if _, err := outlast(e.lifetime, e.Dispatcher, func(ctx context.Context) (int, error) {
		return top.update().SetLastCheckpointID(taken.Checkpoint.ID).Save(ctx)
	}); err != nil {
		e.warn(err, "Cannot store a run's checkpoint")
	}
	e.markProductive()
	return taken.Checkpoint
}

func (e *execution) checkpointIfTouched(ctx context.Context) {
	if e.trail.touched.Swap(false) {
		e.checkpoint(ctx, domain.CheckpointTurn)
	}
}
