package runtime

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/runtime/journal"
	"rouse/runtime/presence"
)

func (d *Dispatcher) lookAgain() { signal(d.kick) }

// signal never blocks: one signal that is waiting stands for any number.
func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// claimLoop is the only place where this node takes runs.
func (d *Dispatcher) claimLoop(ctx context.Context) {
	watch, work := d.db.Watch(nodeTopic(d.settings.NodeID)), d.db.Watch(workTopic)
	defer watch.Close()
	defer work.Close()
	for ctx.Err() == nil {
		changed, offered := watch.Changed(), work.Changed()
		nextDue, err := d.claimOnce(ctx)
		if err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot claim runs")
		}
		select {
		case <-changed:
		case <-offered:
		case <-d.kick:
		case <-nextDue:
		case <-ctx.Done():
		}
	}
}

// claimOnce also returns a channel that fires when the next run that waits for a time is due.
func (d *Dispatcher) claimOnce(ctx context.Context) (nextDue <-chan time.Time, failures error) {
	d.mu.Lock()
	held := maps.Clone(d.held)
	d.mu.Unlock()
	keepers, err := d.keepers(ctx)
	if err != nil {
		return nil, err
	}
	runs, err := d.db.Run.Query().
		Where(unfinished, topLevel, run.HasConversationWith(conversation.Or(conversation.WorkerIDIsNil(), conversation.WorkerIDNotIn(keepers...)))).
		Where(run.Or(run.StatusEQ(domain.RunRunning), run.HasConversationWith(conversation.TakenOverAtIsNil()))).
		Order(run.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	var soonest time.Duration
	runs = slices.DeleteFunc(runs, func(r *ent.Run) bool {
		wait := time.Until(valueOf(r.NotBefore))
		early := r.Status == domain.RunPending && wait > 0
		if early {
			soonest = min(cmp.Or(soonest, wait), wait)
		}
		return early && r.Attempt == 0
	})
	if soonest > 0 {
		nextDue = time.After(soonest)
	}
	// One run's failure must not keep the node from the others.
	vacating, failures := d.reconcile(ctx, runs, held)
	term := d.lease.current()
	if d.settings.Role == domain.NodeApi || term.Err() != nil {
		return nextDue, failures
	}
	running := map[uuid.UUID]int{}
	for _, h := range held {
		running[h.workspaceID]++
	}
	candidates := slices.DeleteFunc(ready(runs), func(r *ent.Run) bool { return vacating[r.ConversationID] })
	for free := d.settings.MaxRuns - len(held); free > 0 && len(candidates) > 0 && !d.Draining(); {
		i := fairest(candidates, running, d.lastTurn)
		claimed, err := d.claim(ctx, candidates[i])
		failures = errors.Join(failures, err)
		candidates = slices.Delete(candidates, i, i+1)
		if claimed != nil {
			free--
			running[claimed.WorkspaceID]++
			d.turns++
			d.lastTurn[claimed.WorkspaceID] = d.turns
			d.launch(term, claimed)
		}
	}
	return nextDue, failures
}

// reconcile makes what this node is doing agree with what the database says of its runs.
// It returns the conversations in which another node has a run, or a run that has been closed may still have processes.
func (d *Dispatcher) reconcile(ctx context.Context, runs []*ent.Run, held map[uuid.UUID]*heldRun) (vacating map[uuid.UUID]bool, failures error) {
	revoked := maps.Clone(held)
	vacating = map[uuid.UUID]bool{}
	for _, r := range runs {
		if r.Status != domain.RunRunning {
			continue
		}
		if valueOf(r.WorkerID) != d.settings.NodeID {
			vacating[r.ConversationID] = true
			continue
		}
		h := held[r.ID]
		if h == nil || h.epoch != r.Epoch {
			// This node claimed it in an earlier life.
			if err := d.closeRun(ctx, r, outcome{err: errNodeLost}); err != nil {
				failures = errors.Join(failures, err)
			} else {
				d.lookAgain()
			}
			continue
		}
		delete(revoked, r.ID)
		if r.StopRequested {
			h.cancel(errStopped)
		}
	}
	for _, h := range revoked {
		h.cancel(journal.ErrLeaseLost)
		vacating[h.conversationID] = true
	}
	return vacating, failures
}

// claim takes a pending run, and its conversation, for this node. It returns nil if either was taken meanwhile.
func (d *Dispatcher) claim(ctx context.Context, r *ent.Run) (claimed *ent.Run, err error) {
	nodeID := d.settings.NodeID
	err = d.db.Tx(ctx, func(ctx context.Context) error {
		claimed = nil
		locked, err := d.journal.Lock(ctx, r.ConversationID)
		if err != nil || locked.TakenOverAt != nil {
			return err
		}
		if held, err := d.hold(ctx, locked); err != nil || !held {
			return err
		}
		claimed, err = d.db.Run.UpdateOneID(r.ID).Where(run.StatusEQ(domain.RunPending)).
			SetStatus(domain.RunRunning).SetWorkerID(nodeID).AddEpoch(1).SetStartedAt(time.Now().UTC()).
			SetLiveness(domain.LivenessAlive).ClearBlockedOn().Save(ctx)
		if err != nil {
			return err
		}
		d.db.Notify(ctx, presence.Topic(r.WorkspaceID))
		if err := d.journal.Note(ctx, r.ConversationID, journal.RunStarted, r.ID); err != nil {
			return err
		}
		return d.journal.Publish(ctx, r.WorkspaceID, journal.AgentRunStarted, r.ID, map[string]any{
			"conversationID": r.ConversationID, "agentID": r.AgentID, "wakeReason": r.WakeReason, "ticketID": r.TicketID,
		})
	})
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return claimed, nil
}

// launch holds the run's slot until its end is stored. The run ends with the term of the lease in which it was claimed.
func (d *Dispatcher) launch(term context.Context, r *ent.Run) {
	ctx, cancel := context.WithCancelCause(term)
	d.mu.Lock()
	d.held[r.ID] = &heldRun{workspaceID: r.WorkspaceID, conversationID: r.ConversationID, epoch: r.Epoch, cancel: cancel}
	d.mu.Unlock()
	d.runs.Go(func() {
		result := d.execute(ctx, r)
		cancel(nil)
		d.closeHeldRun(r, result)
		d.mu.Lock()
		delete(d.held, r.ID)
		d.mu.Unlock()
		signal(d.released)
		// If this node is stopping, what waited for the run can now move.
		d.db.Notify(d.lifetime, workTopic)
	})
}
