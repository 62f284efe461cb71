package runtime

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/meter"
	"rouse/runtime/presence"
	"rouse/runtime/transcript"
	"rouse/store"
)

// tryAgainAfter paces what waits for the database to return.
const tryAgainAfter = time.Second

// closeHeldRun outlasts an outage of the database. If it gives up, the claim loop finds the run and closes it as lost.
func (d *Dispatcher) closeHeldRun(r *ent.Run, result outcome) (closed bool) {
	for {
		err := d.closeRun(d.lifetime, r, result)
		if err == nil || d.lifetime.Err() != nil {
			return err == nil
		}
		d.parts.Log.WithError(err).WithField("run", r.ID).Error("Cannot close a run")
		if !store.Transient(err) {
			return false
		}
		select {
		case <-time.After(tryAgainAfter):
		case <-d.lifetime.Done():
		}
	}
}

// closeRun stores a run's end, its reply, its last events and its domain events in one
// transaction. It does nothing if the run was claimed or closed since seen was read.
func (d *Dispatcher) closeRun(ctx context.Context, seen *ent.Run, result outcome) error {
	// Most of the reading is done before any lock is held.
	var said transcript.Fold
	earlier, err := d.earlierAttempts(ctx, seen)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	for _, attempt := range earlier {
		if _, err := d.fold(ctx, attempt.ID, &said, 0); err != nil {
			return err
		}
		said = said.Next()
	}
	folded, err := d.fold(ctx, seen.ID, &said, 0)
	if err != nil {
		return err
	}
	return d.db.Tx(ctx, func(ctx context.Context) error {
		locked, err := d.journal.Lock(ctx, seen.ConversationID)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		if err := d.closeSubagents(ctx, seen, result); err != nil {
			return err
		}
		r, err := d.db.Run.Get(ctx, seen.ID)
		if err != nil || r.Epoch != seen.Epoch {
			return err
		}
		if folded, err = d.fold(ctx, r.ID, &said, folded); err != nil {
			return err
		}
		if r.StopRequested && !r.Interrupted && families[fault.CodeOf(result.err)] == domain.FamilyProcessLost {
			// Its node never heard of the stop. A goal or a pipeline would go on after a run that was merely lost.
			result.err = errStopped
		}
		v := judge(r.Mode, result, &said)
		next, err := d.planRecovery(ctx, r, result, v, &said)
		if err != nil {
			return err
		}
		if r, err = d.storeEnd(ctx, locked, r, v, &said, next != nil); err != nil || r.SpawnedByID != nil {
			return err
		}
		return d.react(ctx, r, next)
	})
}

// closeSubagents ends those that a lost run left open. A run that ends in order has closed its own.
func (d *Dispatcher) closeSubagents(ctx context.Context, parent *ent.Run, result outcome) error {
	open, err := d.db.Run.Query().Where(run.ID(parent.ID), run.Epoch(parent.Epoch)).QuerySubagents().Where(unfinished).All(ctx)
	for _, child := range open {
		if err := d.closeRun(ctx, child, outcome{err: cmp.Or(result.err, errNodeLost)}); err != nil {
			return err
		}
	}
	return err
}

// storeEnd returns the run as it has ended. A subagent's words go to its parent, not to the conversation,
// and those of a run that will be recovered go into the reply of the last attempt.
func (d *Dispatcher) storeEnd(ctx context.Context, locked *ent.Conversation, r *ent.Run, v verdict, said *transcript.Fold, willRecover bool) (*ent.Run, error) {
	if err := cmp.Or(d.parts.Approvals.ExpireAll(ctx, r.ID), d.parts.Questions.ExpireAll(ctx, r.ID)); err != nil {
		return nil, err
	}
	// A new epoch fences off whoever held the run.
	end := d.db.Run.UpdateOneID(r.ID).AddEpoch(1).SetEndedAt(time.Now().UTC()).ClearBlockedOn().SetPaused(false).
		SetStatus(v.status).SetLiveness(v.liveness).SetEndReason(v.reason).SetNillableErrorFamily(v.family)
	if v.summary != "" {
		end.SetSummary(v.summary)
	}
	if text := said.Reply(); strings.TrimSpace(text) != "" && r.SpawnedByID == nil && !willRecover {
		reply, err := d.storeMessage(ctx, locked, d.db.Message.Create().SetAgentID(r.AgentID).SetText(text), &r.ID)
		if err != nil {
			return nil, err
		}
		end.SetReplyID(reply.ID)
	}
	last, err := meter.Unsettled(ctx, d.db, r.ID)
	if err != nil {
		return nil, err
	}
	if partial := said.Unanswered(); willRecover && partial != nil && r.Adapter == domain.AdapterHarness {
		last = append(last, event.Debug{Topic: event.TopicAttemptAbandoned, Message: "The answer was cut short, and is asked for again.", Discard: partial})
	}
	for _, callID := range said.OpenCalls() {
		last = append(last, event.ToolResult{CallID: callID, Output: "The run ended before this call did.", IsError: true})
	}
	if v.failure != nil {
		last = append(last, *v.failure)
		end.SetErrorCode(v.failure.Code)
	}
	if err := d.journal.Append(ctx, journal.PositionOf(r), append(last, event.Done{Status: v.status})...); err != nil {
		return nil, err
	}
	d.db.Notify(ctx, presence.Topic(r.WorkspaceID))
	store.AfterCommit(ctx, func() {
		d.parts.Log.WithFields(logrus.Fields{"run": r.ID, "status": v.status, "reason": v.reason}).Info("Run ended")
	})
	return end.Save(ctx)
}
