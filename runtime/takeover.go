package runtime

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	checkpointrow "rouse/ent/checkpoint"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/journal"
)

const maxHandBackNoteBytes = 64 << 10

// SetPaused holds a running run at its next turn boundary, or lets it go on.
func (d *Dispatcher) SetPaused(ctx context.Context, id uuid.UUID, paused bool) (*ent.Run, error) {
	r, err := d.runForMember(ctx, id)
	if err != nil {
		return nil, err
	}
	if r.SpawnedByID != nil {
		return nil, fault.New(fault.BadInput, "a subagent pauses and resumes with the run that started it")
	}
	if !d.canPause(r) {
		return nil, fault.New(fault.BadInput, "a run on %s cannot be paused; stop it instead", r.Program)
	}
	err = d.inConversation(ctx, r.ConversationID, func(ctx context.Context, _ *ent.Conversation) (err error) {
		d.db.Notify(ctx, directionTopic(r.ConversationID))
		_, err = d.db.Run.UpdateOneID(id).Where(unfinished).SetPaused(paused).Save(ctx)
		return err
	})
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.Conflict, "the run has ended")
	} else if err != nil {
		return nil, err
	}
	return d.db.Run.Get(ctx, id)
}

func (d *Dispatcher) canPause(r *ent.Run) bool {
	driver := d.parts.Drivers[r.Program]
	return driver != nil && driver.Capabilities().Pauses
}

// TakeOver holds a conversation for the viewer, and returns once the runs that cannot pause have stopped, or after stopWait.
func (d *Dispatcher) TakeOver(ctx context.Context, conversationID uuid.UUID) (*ent.Conversation, error) {
	if c, err := d.conversationForMember(ctx, conversationID); err != nil {
		return nil, err
	} else if c.WorktreesReclaimedAt != nil {
		if _, err := d.askHolder(ctx, c, nil); err != nil {
			return nil, err
		}
	}
	userID := viewer.From(ctx).UserID
	var stopping []*ent.Run
	err := d.inConversation(ctx, conversationID, func(ctx context.Context, locked *ent.Conversation) error {
		if stopping = nil; locked.TakenOverAt != nil {
			if valueOf(locked.TakenOverByID) == userID {
				return nil
			}
			return fault.New(fault.Conflict, "someone else has taken the conversation over")
		}
		running, err := locked.QueryRuns().Where(topLevel, run.StatusEQ(domain.RunRunning), run.StopRequested(false)).All(ctx)
		if err != nil {
			return err
		}
		for _, r := range running {
			if !d.canPause(r) {
				stopping = append(stopping, r)
			}
			if err := d.db.Run.UpdateOneID(r.ID).SetInterrupted(true).SetStopRequested(!d.canPause(r)).Exec(ctx); err != nil {
				return err
			}
		}
		if err := d.db.Conversation.UpdateOneID(locked.ID).SetTakenOverAt(time.Now().UTC()).SetTakenOverByID(userID).Exec(ctx); err != nil {
			return err
		}
		return d.announceHold(ctx, locked, "TAKEN_OVER", userID)
	})
	if err == nil {
		err = d.awaitEnds(viewer.System(ctx), stopping)
	}
	if err != nil {
		return nil, err
	}
	return d.db.Conversation.Get(ctx, conversationID)
}

// HandBack ends a take-over, whoever began it. The note is also stored as the viewer's message, which wakes nobody.
func (d *Dispatcher) HandBack(ctx context.Context, conversationID uuid.UUID, note string) (*ent.Conversation, error) {
	if _, err := d.conversationForMember(ctx, conversationID); err != nil {
		return nil, err
	}
	if err := check.Text("note", note, maxHandBackNoteBytes); err != nil {
		return nil, err
	}
	person, err := d.db.User.Get(ctx, viewer.From(ctx).UserID)
	if err != nil {
		return nil, err
	}
	err = d.inConversation(ctx, conversationID, func(ctx context.Context, locked *ent.Conversation) error {
		if locked.TakenOverAt == nil {
			return fault.New(fault.Conflict, "nobody has taken the conversation over")
		}
		if err := d.recordHandBack(ctx, locked, person, strings.TrimSpace(note)); err != nil {
			return err
		}
		if err := d.db.Conversation.UpdateOneID(locked.ID).ClearTakenOverAt().ClearTakenOverByID().Exec(ctx); err != nil {
			return err
		}
		// A run that is still stopping is repeated when it closes.
		goingOn := run.And(run.ConversationID(locked.ID), run.StatusEQ(domain.RunRunning), run.StopRequested(false))
		if err := d.db.Run.Update().Where(goingOn).SetInterrupted(false).Exec(ctx); err != nil {
			return err
		}
		return d.announceHold(ctx, locked, "HANDED_BACK", person.ID)
	})
	if err != nil {
		return nil, err
	}
	return d.db.Conversation.Get(ctx, conversationID)
}

// recordHandBack leaves it to each run to find what changed, so that any node can take the mutation.
func (d *Dispatcher) recordHandBack(ctx context.Context, locked *ent.Conversation, person *ent.User, note string) error {
	text := fmt.Sprintf("%q took this conversation over, and has handed it back.", person.Name)
	if note != "" {
		text += fmt.Sprintf(" Their note: %q", note)
		if _, err := d.storeMessage(ctx, locked, d.db.Message.Create().SetUserID(person.ID).SetText(note), nil); err != nil {
			return err
		}
	}
	record := d.db.Intervention.Create().SetConversationID(locked.ID).SetText(text)
	// A run that was still pausing or stopping made its last checkpoint after the take-over began.
	since, err := locked.QueryCheckpoints().Where(checkpointrow.Or(checkpointrow.CreatedAtLTE(*locked.TakenOverAt), checkpointrow.RunIDNotNil())).
		Order(ent.Desc(checkpointrow.FieldID)).FirstID(ctx)
	if err == nil {
		record.SetSinceID(since)
	} else if !ent.IsNotFound(err) {
		return err
	}
	return record.Exec(ctx)
}

// repeatInterrupted queues again what a take-over cut short, in the transaction that closes it, so that it
// comes before the messages that followed. It is true if it queued a run, which waits for the hand-back.
func (d *Dispatcher) repeatInterrupted(ctx context.Context, r *ent.Run) (bool, error) {
	cutShort := valueOf(r.EndReason) == domain.EndStopped || valueOf(r.EndReason) == domain.EndLost
	// A goal's supervisor sees to its next segment.
	if !r.Interrupted || !cutShort || r.GoalID != nil {
		return false, nil
	}
	again, err := d.repeatOf(ctx, r)
	if err != nil {
		return false, err
	}
	again = again.ActingFor(r.CallerID, r)
	again.Mode, again.CheckRound, again.Hops = r.Mode, r.CheckRound, r.Hops
	_, err = d.queueRun(ctx, r.ConversationID, r.AgentID, again)
	if errors.Is(err, errArchived) {
		return false, nil
	}
	return err == nil, err
}

func (d *Dispatcher) announceHold(ctx context.Context, c *ent.Conversation, change string, userID uuid.UUID) error {
	d.db.Notify(ctx, directionTopic(c.ID), workTopic)
	return d.journal.Publish(ctx, c.WorkspaceID, journal.ConversationChanged, c.ID, map[string]any{"change": change, "userID": userID})
}
