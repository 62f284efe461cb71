package runtime

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	checkpointrow "rouse/ent/checkpoint"
	"rouse/runtime/checkpoint"
	"rouse/runtime/event"
	"rouse/runtime/journal"
)

const (
	// lastCheckpointWait bounds the checkpoint of a run that is being ended.
	lastCheckpointWait = 2 * time.Minute
	// roomTries bounds the tries at one checkpoint on a disk that has room, but too little.
	roomTries = 3
)

// trail is the checkpoints of a run and its subagents.
type trail struct {
	// touched is true if a harness tool that can write has run since the last checkpoint.
	touched atomic.Bool
	// held is true while the run waits at a boundary. What changes then is a person's work, not the run's.
	held atomic.Bool

	// begin takes the first checkpoint once, and returns when that is over. No tool runs, and no other checkpoint is taken, before it has.
	begin func() error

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

// checkpointFirst records how the run finds its worktrees. It fails if ctx ends before it has.
func (e *execution) checkpointFirst(ctx context.Context) (err error) {
	defer e.parts.Worktrees.Restock()
	e.trail.first, err = e.withRoom(ctx, func() *ent.Checkpoint { return e.takeCheckpoint(ctx, domain.CheckpointFound) })
	if e.trail.first == nil || !e.run.Mode.Writes() {
		return cmp.Or(err, context.Cause(ctx))
	}
	found := e.trail.first.ID
	update := e.update().SetLastCheckpointID(found)
	if began := e.run.FirstCheckpointID; began == nil {
		update.SetFirstCheckpointID(found)
	} else {
		// A recovery answers for all that has changed since its first attempt began.
		if e.trail.first, err = outlast(ctx, e.Dispatcher, e.db.Checkpoint.Query().Where(checkpointrow.ID(*began)).Only); err != nil {
			return err
		}
		if *began != found {
			e.markProductive()
		}
	}
	_, err = outlast(ctx, e.Dispatcher, update.Save)
	return err
}

// checkpointLast follows the end of the run's processes, however it ended, unless the run is no longer this node's.
// It fails if the run is ended while it waits for room.
func (e *execution) checkpointLast(ctx context.Context) (err error) {
	unbegun := e.trail.begin() != nil
	e.trail.final, err = e.withRoom(ctx, func() *ent.Checkpoint {
		closing, cancel := context.WithTimeout(e.lifetime, lastCheckpointWait)
		defer cancel()
		if e.trail.held.Load() || errors.Is(context.Cause(ctx), journal.ErrLeaseLost) {
			return nil
		}
		if !unbegun {
			return e.takeCheckpoint(closing, domain.CheckpointRunEnd)
		}
		// No tool has run, so the worktrees are still as the run found them.
		if err := e.checkpointFirst(closing); err != nil {
			e.warn(err, "Cannot store a run's checkpoint")
		}
		return nil
	})
	return err
}

// withRoom takes a checkpoint that others build on, and so waits for room on a full disk.
func (e *execution) withRoom(ctx context.Context, take func() *ent.Checkpoint) (*ent.Checkpoint, error) {
	for try := 1; ; try++ {
		e.trail.lackedRoom.Store(false)
		if taken := take(); !e.trail.lackedRoom.Load() || try == roomTries {
			return taken, nil
		}
		if err := e.awaitRoom(ctx); err != nil {
			return nil, err
		}
	}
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
	if e.trail.begin() != nil {
		return nil
	}
	return e.takeCheckpoint(ctx, reason)
}

func (e *execution) takeCheckpoint(ctx context.Context, reason domain.CheckpointReason) *ent.Checkpoint {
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
