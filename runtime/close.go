package runtime

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/transcript"
	"rouse/store"
)

const closeAgainAfter = time.Second

// closeHeldRun outlasts an outage of the database. If it gives up, the claim loop finds the run and closes it as lost.
func (d *Dispatcher) closeHeldRun(r *ent.Run, result outcome) {
	for {
		err := d.closeRun(d.lifetime, r, result)
		if err == nil || d.lifetime.Err() != nil {
			return
		}
		d.parts.Log.WithError(err).WithField("run", r.ID).Error("Cannot close a run")
		if !store.Transient(err) {
			return
		}
		select {
		case <-time.After(closeAgainAfter):
		case <-d.lifetime.Done():
		}
	}
}

// closeRun stores a run's end, its reply, its last events and its domain events in one
// transaction. It does nothing if the run was claimed or closed since seen was read.
func (d *Dispatcher) closeRun(ctx context.Context, seen *ent.Run, result outcome) error {
	// Most of the reading is done before any lock is held.
	var said transcript.Fold
	folded, err := d.fold(ctx, seen.ID, &said, 0)
	if err != nil {
		return err
	}
	return d.db.Tx(ctx, func(ctx context.Context) error {
		if _, err := d.journal.Lock(ctx, seen.ConversationID); err != nil {
			return ent.MaskNotFound(err)
		}
		r, err := d.db.Run.Get(ctx, seen.ID)
		if err != nil || r.Epoch != seen.Epoch {
			return err
		}
		if folded, err = d.fold(ctx, r.ID, &said, folded); err != nil {
			return err
		}
		return d.storeEnd(ctx, r, judge(result, &said), &said)
	})
}

func (d *Dispatcher) storeEnd(ctx context.Context, r *ent.Run, v verdict, said *transcript.Fold) error {
	if err := d.parts.Approvals.ExpireAll(ctx, r.ID); err != nil {
		return err
	}
	// A new epoch fences off whoever held the run.
	end := d.db.Run.UpdateOneID(r.ID).AddEpoch(1).SetEndedAt(time.Now().UTC()).
		SetStatus(v.status).SetLiveness(v.liveness).SetEndReason(v.reason).SetNillableErrorFamily(v.family)
	if v.summary != "" {
		end.SetSummary(v.summary)
	}
	if text := said.Reply(); strings.TrimSpace(text) != "" {
		reply, err := d.db.Message.Create().SetWorkspaceID(r.WorkspaceID).SetConversationID(r.ConversationID).
			SetAgentID(r.AgentID).SetText(text).Save(ctx)
		if err != nil {
			return err
		}
		if err := d.announceMessage(ctx, reply, &r.ID); err != nil {
			return err
		}
		end.SetReplyID(reply.ID)
	}
	var last []event.Event
	for _, callID := range said.OpenCalls() {
		last = append(last, event.ToolResult{CallID: callID, Output: "The run ended before this call did.", IsError: true})
	}
	if v.failure != nil {
		last = append(last, *v.failure)
		end.SetErrorCode(v.failure.Code)
	}
	if err := d.journal.Append(ctx, journal.PositionOf(r), append(last, event.Done{Status: v.status})...); err != nil {
		return err
	}
	if err := end.Exec(ctx); err != nil {
		return err
	}
	if err := d.requeueSteers(ctx, r); err != nil {
		return err
	}
	store.AfterCommit(ctx, func() {
		d.parts.Log.WithFields(logrus.Fields{"run": r.ID, "status": v.status, "reason": v.reason}).Info("Run ended")
	})
	return d.journal.Publish(ctx, r.WorkspaceID, journal.AgentRunCompleted, r.ID, map[string]any{
		"conversationID": r.ConversationID, "agentID": r.AgentID, "status": v.status, "liveness": v.liveness,
		"endReason": v.reason, "errorFamily": v.family, "usage": journal.UsageOf(r),
	})
}

// fold adds a run's stored events after a number, and returns the last number added.
func (d *Dispatcher) fold(ctx context.Context, runID uuid.UUID, into *transcript.Fold, after int) (int, error) {
	for entry, err := range d.journal.Stored(ctx, runID, after) {
		if err != nil {
			return after, err
		}
		into.Add(entry.RunSeq, entry.Event)
		after = entry.RunSeq
	}
	return after, nil
}

// Transcript folds the events that a run has stored so far.
func (d *Dispatcher) Transcript(ctx context.Context, r *ent.Run) ([]transcript.Segment, error) {
	var said transcript.Fold
	_, err := d.fold(viewer.System(ctx), r.ID, &said, 0)
	return said.Segments(), err
}
