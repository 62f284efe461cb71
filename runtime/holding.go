package runtime

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/steprun"
	"rouse/ent/viewer"
	"rouse/ent/worker"
	"rouse/fault"
	"rouse/runtime/event"
)

// workTopic wakes every node's claim loop, for work that any of them may take.
const workTopic = "work"

// keepers lists the other nodes whose conversations stay where they are.
func (d *Dispatcher) keepers(ctx context.Context) ([]uuid.UUID, error) {
	others := d.db.Worker.Query().Where(worker.IDNEQ(d.settings.NodeID), worker.Draining(false), worker.RoleNEQ(domain.NodeApi))
	if d.lease.steady() {
		others.Where(worker.LeaseUntilGTE(time.Now().UTC()))
	}
	return others.IDs(ctx)
}

// hold makes this node the holder of a locked conversation. It returns false if that must stay on another.
func (d *Dispatcher) hold(ctx context.Context, locked *ent.Conversation) (bool, error) {
	if locked.WorkerID != nil {
		if *locked.WorkerID == d.settings.NodeID {
			return true, nil
		}
		keepers, err := d.keepers(ctx)
		if err != nil || locked.TakenOverAt != nil || slices.Contains(keepers, *locked.WorkerID) {
			return false, err
		}
		if busy, err := locked.QueryRuns().Where(run.StatusEQ(domain.RunRunning)).Exist(ctx); err != nil || busy {
			return false, err
		}
	}
	return true, d.db.Conversation.UpdateOneID(locked.ID).SetWorkerID(d.settings.NodeID).AddHolding(1).Exec(ctx)
}

// rebuildWorktrees brings back what has moved here, was reclaimed, or has vanished.
func (e *execution) rebuildWorktrees(ctx context.Context) error {
	notice, err := e.parts.Checkpoints.Rebuild(e.fenced(ctx), e.conversation.ID)
	if notice != "" {
		e.note(event.TopicWorktree, "%s", notice)
	}
	return err
}

// reclaimWorktrees frees the disk of an idle conversation that this node holds. It does nothing, and returns
// false, if the conversation is in use or has work that its checkpoints could not bring back.
func (d *Dispatcher) reclaimWorktrees(ctx context.Context, conversationID uuid.UUID) (bool, error) {
	ctx = viewer.System(ctx)
	c, err := d.db.Conversation.Get(ctx, conversationID)
	if err != nil {
		return false, ent.MaskNotFound(err)
	}
	if busy, err := d.inUse(ctx, c); err != nil || busy {
		return false, err
	}
	removed, err := d.parts.Checkpoints.Reclaim(ctx, c.ID, func(ctx context.Context, locked *ent.Conversation) error {
		if busy, err := d.inUse(ctx, locked); err != nil {
			return err
		} else if busy {
			return fault.New(fault.Conflict, "the conversation is in use")
		}
		return d.db.Conversation.UpdateOneID(locked.ID).SetWorktreesReclaimedAt(time.Now().UTC()).Exec(ctx)
	})
	return removed, ent.MaskNotFound(err)
}

func (d *Dispatcher) inUse(ctx context.Context, c *ent.Conversation) (bool, error) {
	if busy, err := c.QueryRuns().Where(unfinished).Exist(ctx); err != nil || busy || c.TakenOverAt != nil {
		return true, err
	}
	// A script is no run.
	return d.db.StepRun.Query().Where(steprun.ConversationID(c.ID), steprun.StatusEQ(domain.StepRunning)).Exist(ctx)
}
