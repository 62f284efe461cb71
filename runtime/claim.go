package runtime

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/runtime/journal"
)

func (d *Dispatcher) lookAgain() {
	select {
	case d.kick <- struct{}{}:
	default:
	}
}

// claimLoop is the only place where this node takes runs.
func (d *Dispatcher) claimLoop(ctx context.Context) {
	watch := d.db.Watch(nodeTopic(d.settings.NodeID))
	defer watch.Close()
	for ctx.Err() == nil {
		changed := watch.Changed()
		if err := d.claimOnce(ctx); err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot claim runs")
		}
		select {
		case <-changed:
		case <-d.kick:
		case <-ctx.Done():
		}
	}
}

func (d *Dispatcher) claimOnce(ctx context.Context) error {
	d.mu.Lock()
	held := maps.Clone(d.held)
	d.mu.Unlock()
	runs, err := d.db.Run.Query().
		Where(unfinished, run.HasConversationWith(conversation.Or(conversation.WorkerIDIsNil(), conversation.WorkerID(d.settings.NodeID)))).
		Order(run.ByID()).All(ctx)
	if err != nil {
		return err
	}
	if err := d.reconcile(ctx, runs, held); err != nil {
		return err
	}
	running := map[uuid.UUID]int{}
	for _, h := range held {
		running[h.workspaceID]++
	}
	candidates := ready(runs)
	for free := d.settings.MaxRuns - len(held); free > 0 && len(candidates) > 0; {
		i := fairest(candidates, running, d.lastTurn)
		claimed, err := d.claim(ctx, candidates[i])
		if err != nil {
			return err
		}
		candidates = slices.Delete(candidates, i, i+1)
		if claimed != nil {
			free--
			running[claimed.WorkspaceID]++
			d.turns++
			d.lastTurn[claimed.WorkspaceID] = d.turns
			d.launch(claimed)
		}
	}
	return nil
}

// reconcile makes what this node is doing agree with what the database says of its runs.
func (d *Dispatcher) reconcile(ctx context.Context, runs []*ent.Run, held map[uuid.UUID]*heldRun) error {
	revoked := maps.Clone(held)
	for _, r := range runs {
		if r.Status != domain.RunRunning {
			continue
		}
		h := held[r.ID]
		if h == nil || h.epoch != r.Epoch {
			// This node claimed it in an earlier life.
			if err := d.closeRun(ctx, r, outcome{err: errNodeLost}); err != nil {
				return err
			}
			d.lookAgain()
			continue
		}
		delete(revoked, r.ID)
		if r.StopRequested {
			h.cancel(errStopped)
		}
	}
	for _, h := range revoked {
		h.cancel(journal.ErrLeaseLost)
	}
	return nil
}

// claim takes a pending run, and its conversation, for this node. It returns nil if either was taken meanwhile.
func (d *Dispatcher) claim(ctx context.Context, r *ent.Run) (claimed *ent.Run, err error) {
	nodeID := d.settings.NodeID
	err = d.db.Tx(ctx, func(ctx context.Context) error {
		claimed = nil
		locked, err := d.journal.Lock(ctx, r.ConversationID)
		if err != nil || locked.WorkerID != nil && *locked.WorkerID != nodeID {
			return err
		}
		claimed, err = d.db.Run.UpdateOneID(r.ID).Where(run.StatusEQ(domain.RunPending)).
			SetStatus(domain.RunRunning).SetWorkerID(nodeID).AddEpoch(1).SetStartedAt(time.Now().UTC()).Save(ctx)
		if err != nil {
			return err
		}
		if err := d.db.Conversation.UpdateOneID(locked.ID).SetWorkerID(nodeID).Exec(ctx); err != nil {
			return err
		}
		if err := d.journal.Note(ctx, r.ConversationID, journal.RunStarted, r.ID); err != nil {
			return err
		}
		return d.journal.Publish(ctx, r.WorkspaceID, journal.AgentRunStarted, r.ID, map[string]any{
			"conversationID": r.ConversationID, "agentID": r.AgentID, "wakeReason": r.WakeReason,
		})
	})
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return claimed, nil
}

// launch holds the run's slot until its end is stored.
func (d *Dispatcher) launch(r *ent.Run) {
	ctx, cancel := context.WithCancelCause(d.lifetime)
	d.mu.Lock()
	d.held[r.ID] = &heldRun{workspaceID: r.WorkspaceID, epoch: r.Epoch, cancel: cancel}
	d.mu.Unlock()
	d.runs.Go(func() {
		result := d.execute(ctx, r)
		cancel(nil)
		d.closeHeldRun(r, result)
		d.mu.Lock()
		delete(d.held, r.ID)
		d.mu.Unlock()
		d.lookAgain()
	})
}
