package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/fault"
)

// RevertRun is RevertTo the checkpoint that a run started from.
func (d *Dispatcher) RevertRun(ctx context.Context, runID uuid.UUID) (*ent.Checkpoint, error) {
	r, err := d.runForMember(ctx, runID)
	if err != nil {
		return nil, err
	}
	if r.FirstCheckpointID == nil {
		return nil, fault.New(fault.Conflict, "the run has nothing to revert: it has not started, cannot write, or is a subagent")
	}
	return d.RevertTo(ctx, *r.FirstCheckpointID)
}

// RevertTo puts the worktrees back, on whichever node has them, and returns the checkpoint of the result.
func (d *Dispatcher) RevertTo(ctx context.Context, checkpointID uuid.UUID) (*ent.Checkpoint, error) {
	target, err := d.db.Checkpoint.Get(ctx, checkpointID)
	if err != nil {
		return nil, err
	}
	c, err := d.conversationForMember(ctx, target.ConversationID)
	if err != nil {
		return nil, err
	}
	after, err := d.askHolder(ctx, c, &target.ID)
	if err != nil {
		return nil, err
	}
	return d.db.Checkpoint.Get(ctx, after)
}
