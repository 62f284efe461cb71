package journal

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/internal/rowlock"
	"rouse/store"
)

// ErrLeaseLost refuses events from a node that no longer holds the run.
var ErrLeaseLost = fault.New(fault.ProcessLost, "this server no longer holds the run")

// Position is where a run's next event goes, and the right to put it there.
type Position struct {
	ConversationID, RunID uuid.UUID
	Epoch, LastSeq        int
}

// PositionOf is the position after a run's stored events.
func PositionOf(r *ent.Run) Position { return Position{r.ConversationID, r.ID, r.Epoch, r.LastSeq} }

// Lock holds a conversation's row until the transaction in ctx ends, and returns it.
// It comes first in any transaction that decides something from the conversation's runs.
func (j *Journal) Lock(ctx context.Context, conversationID uuid.UUID) (*ent.Conversation, error) {
	return j.db.Conversation.Query().Where(conversation.ID(conversationID), rowlock.AgainstWriters).Only(viewer.System(ctx))
}

// Note adds a step that is not a run's event, in the transaction of ctx.
func (j *Journal) Note(ctx context.Context, conversationID uuid.UUID, kind EntryKind, subjectID uuid.UUID) error {
	return j.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		before, found, err := j.reserve(ctx, conversationID, 1)
		if err != nil {
			return err
		} else if !found {
			_, err = j.db.Conversation.Get(ctx, conversationID)
			return err
		}
		j.db.Notify(ctx, conversationTopic(conversationID))
		return j.db.JournalEntry.Create().SetConversationID(conversationID).SetConversationSeq(before + 1).
			SetSubjectID(subjectID).SetKind(string(kind)).SetAt(now()).Exec(ctx)
	})
}

// Append adds events to a run, in the transaction of ctx, and adds their usage to its totals, to its
// ancestors' and to the day's spend, in place of what was reserved for it.
// It fails with ErrLeaseLost, having changed nothing, unless the run is still at that position.
func (j *Journal) Append(ctx context.Context, at Position, events ...event.Event) error {
	return j.db.Tx(viewer.System(ctx), func(ctx context.Context) error { return j.appendInTx(ctx, at, events) })
}

func (j *Journal) appendInTx(ctx context.Context, at Position, events []event.Event) error {
	before, found, err := j.reserve(ctx, at.ConversationID, len(events))
	if err != nil {
		return err
	} else if !found {
		return ErrLeaseLost
	}
	stamp := now()
	entries, payloads := make([]Entry, len(events)), make([][]byte, len(events))
	stored := make([]event.Event, len(events))
	for i, e := range events {
		if window, ok := e.(event.Usage); ok {
			e = countable(window)
		}
		if payloads[i], err = json.Marshal(fitted(e)); err != nil {
			return fmt.Errorf("encode %s event: %w", e.Kind(), err)
		}
		stored[i], entries[i] = e, Entry{
			ConversationSeq: before + i + 1, At: stamp, Kind: RunEvent,
			SubjectID: at.RunID, RunSeq: at.LastSeq + i + 1, Event: e, storedBytes: len(payloads[i]),
		}
	}
	if advanced, err := j.advance(ctx, at, len(events)); err != nil {
		return err
	} else if !advanced {
		// The transaction goes on for other runs, so the numbers are given back.
		if _, _, err := j.reserve(ctx, at.ConversationID, -len(events)); err != nil {
			return err
		}
		return ErrLeaseLost
	}
	for _, e := range stored {
		if window, ok := e.(event.Usage); ok {
			if err := j.account(ctx, at.RunID, window, stamp); err != nil {
				return err
			}
		}
	}
	if err := j.insert(ctx, at.ConversationID, entries, payloads); err != nil {
		return err
	}
	j.db.NotifyOtherNodes(ctx, conversationTopic(at.ConversationID))
	store.AfterCommit(ctx, func() {
		j.handOver(at, before, entries, payloads)
		for _, observer := range j.observers {
			observer.Stored(stored)
		}
	})
	return nil
}

// handOver gives committed events to this node's followers, which spares them a query.
// They get what they would have read, which is not always what was emitted.
func (j *Journal) handOver(at Position, conversationSeq int, entries []Entry, payloads [][]byte) {
	ofRun, ofConversation := j.entries.followed(at.RunID), j.entries.followed(at.ConversationID)
	if ofRun == nil && ofConversation == nil {
		return
	}
	for i, entry := range entries {
		var err error
		if entries[i].Event, err = event.AsDecoded(entry.Event, payloads[i]); err != nil {
			j.db.Notify(context.Background(), conversationTopic(at.ConversationID))
			return
		}
	}
	if ofRun != nil {
		ofRun.offer(at.LastSeq, entries)
	}
	if ofConversation != nil {
		ofConversation.offer(conversationSeq, entries)
	}
}
