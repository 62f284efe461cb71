package runtime

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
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

// claimLoop chooses which runs this node takes. New work does not make it read the runs that it holds.
func (d *Dispatcher) claimLoop(ctx context.Context) {
	watch, work := d.db.Watch(nodeTopic(d.settings.NodeID)), d.db.Watch(workTopic)
	defer watch.Close()
	defer work.Close()
	var changed <-chan struct{}
	for doubt := true; d.claiming.Acquire(ctx, 1) == nil; {
		offered := work.Changed()
		var failure error
		if doubt {
			changed = watch.Changed()
			failure = d.reconcile(ctx)
		}
		nextDue, err := d.claimOnce(ctx)
		d.claiming.Release(1)
		if err = errors.Join(failure, err); err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot claim runs")
		}
		// A commit that seemed to fail may have claimed a run.
		doubt = err != nil
		select {
		case <-changed:
			doubt = true
		case <-d.kick:
			doubt = true
		case <-offered:
		case <-nextDue:
		case <-ctx.Done():
		}
	}
}

// awaitClaim returns once the run of any claim that is under way is held, or when ctx ends.
func (d *Dispatcher) awaitClaim(ctx context.Context) {
	if d.claiming.Acquire(ctx, 1) == nil {
		d.claiming.Release(1)
	}
}

func (d *Dispatcher) heldRuns() map[uuid.UUID]*heldRun {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.held)
}

// freeSlots is zero on a node that may not claim.
func (d *Dispatcher) freeSlots(held map[uuid.UUID]*heldRun, term context.Context) int {
	if d.settings.Role == domain.NodeApi || d.Draining() || term.Err() != nil || d.serving.Err() != nil {
		return 0
	}
	return d.settings.MaxRuns - len(held)
}

// claimOnce also returns a channel that fires when the next run that waits for a time is due.
func (d *Dispatcher) claimOnce(ctx context.Context) (nextDue <-chan time.Time, failures error) {
	held, term := d.heldRuns(), d.lease.current()
	free := d.freeSlots(held, term)
	if free <= 0 {
		return nil, nil
	}
	runs, err := d.contenders(ctx)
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
	running := map[uuid.UUID]int{}
	for _, h := range held {
		running[h.workspaceID]++
	}
	vacating := vacatingOf(runs, held)
	candidates := slices.DeleteFunc(ready(runs), func(r *ent.Run) bool { return vacating[r.ConversationID] })
	for free > 0 && len(candidates) > 0 && !d.Draining() {
		i := fairest(candidates, running, d.lastTurn)
		// One run's failure must not keep the node from the others.
		claimed, err := d.claim(ctx, candidates[i])
		failures = errors.Join(failures, err)
		candidates = slices.Delete(candidates, i, i+1)
		if claimed != nil {
			free--
			running[claimed.WorkspaceID]++
			d.launch(term, claimed)
		}
	}
	return nextDue, failures
}

// contenders returns, oldest first, the unfinished runs of the conversations in which this node could start one.
// They have only the fields that decide which is next.
func (d *Dispatcher) contenders(ctx context.Context) ([]*ent.Run, error) {
	keepers, err := d.keepers(ctx)
	if err != nil {
		return nil, err
	}
	besidePending := func(s *sql.Selector) {
		pending := sql.Table(run.Table).As("pending")
		s.Where(sql.In(s.C(run.FieldConversationID),
			sql.Select(pending.C(run.FieldConversationID)).From(pending).Where(sql.EQ(pending.C(run.FieldStatus), domain.RunPending))))
	}
	available := run.HasConversationWith(conversation.TakenOverAtIsNil(), conversation.Or(conversation.WorkerIDIsNil(), conversation.WorkerIDNotIn(keepers...)))
	return d.db.Run.Query().Where(unfinished, topLevel, besidePending, available).Order(run.ByID()).
		Select(run.FieldWorkspaceID, run.FieldConversationID, run.FieldAgentID, run.FieldStatus, run.FieldMode,
			run.FieldAttempt, run.FieldNotBefore, run.FieldEpoch).All(ctx)
}

// vacatingOf finds, among the conversations of runs, those with a running run that this node does not hold,
// or with one that has been closed and may still have processes.
func vacatingOf(runs []*ent.Run, held map[uuid.UUID]*heldRun) map[uuid.UUID]bool {
	vacating, closed := map[uuid.UUID]bool{}, maps.Clone(held)
	for _, r := range runs {
		switch {
		case r.Status != domain.RunRunning:
		case held[r.ID].is(r):
			delete(closed, r.ID)
		default:
			vacating[r.ConversationID] = true
		}
	}
	for _, h := range closed {
		vacating[h.conversationID] = true
	}
	return vacating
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
			"conversationID": r.ConversationID, "agentID": r.AgentID, "wakeReason": claimed.WakeReason, "ticketID": claimed.TicketID,
		})
	})
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return claimed, nil
}

// launch holds the run's slot until its end is stored. The run ends with the term of the lease in which it was claimed.
func (d *Dispatcher) launch(term context.Context, r *ent.Run) {
	d.turns++
	d.lastTurn[r.WorkspaceID] = d.turns
	ctx, cancel := context.WithCancelCause(term)
	d.mu.Lock()
	d.held[r.ID] = &heldRun{workspaceID: r.WorkspaceID, conversationID: r.ConversationID, epoch: r.Epoch, cancel: cancel}
	d.mu.Unlock()
	d.runs.Go(func() {
		result := d.execute(ctx, r)
		cancel(nil)
		closed := d.closeHeldRun(r, result)
		d.mu.Lock()
		delete(d.held, r.ID)
		d.mu.Unlock()
		if signal(d.released); !closed {
			d.lookAgain()
		}
		// If this node is stopping, what waited for the run can now move.
		d.db.Notify(d.lifetime, workTopic)
	})
}
