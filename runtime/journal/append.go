package journal

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/store"
)

// rowsPerInsert keeps a statement below both databases' limits on parameters.
const rowsPerInsert = 256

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
	return j.db.Conversation.UpdateOneID(conversationID).AddLastSeq(0).Save(viewer.System(ctx))
}

// reserve takes count numbers of a conversation, and returns the one before them.
func (j *Journal) reserve(ctx context.Context, conversationID uuid.UUID, count int) (int, error) {
	row, err := j.db.Conversation.UpdateOneID(conversationID).AddLastSeq(count).Select(conversation.FieldLastSeq).Save(ctx)
	if err != nil {
		return 0, err
	}
	return row.LastSeq - count, nil
}

// Note adds a step that is not a run's event, in the transaction of ctx.
func (j *Journal) Note(ctx context.Context, conversationID uuid.UUID, kind EntryKind, subjectID uuid.UUID) error {
	return j.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		before, err := j.reserve(ctx, conversationID, 1)
		if err != nil {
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
	before, err := j.reserve(ctx, at.ConversationID, len(events))
	if ent.IsNotFound(err) {
		return ErrLeaseLost
	} else if err != nil {
		return err
	}
	advance := j.db.Run.Update().Where(run.ID(at.RunID), run.Epoch(at.Epoch), run.LastSeq(at.LastSeq)).AddLastSeq(len(events))
	rows := make([]*ent.JournalEntryCreate, len(events))
	stamp := now()
	var windows []event.Usage
	stored := make([]event.Event, len(events))
	for i, e := range events {
		if window, ok := e.(event.Usage); ok {
			window = countable(window)
			addUsage(advance, window.Usage)
			e, windows = window, append(windows, window)
		}
		stored[i] = e
		payload, err := json.Marshal(fitted(e))
		if err != nil {
			return fmt.Errorf("encode %s event: %w", e.Kind(), err)
		}
		rows[i] = j.db.JournalEntry.Create().SetConversationID(at.ConversationID).SetConversationSeq(before + i + 1).
			SetSubjectID(at.RunID).SetRunSeq(at.LastSeq + i + 1).SetKind(string(e.Kind())).SetAt(stamp).SetPayload(payload)
	}
	if advanced, err := advance.Save(ctx); err != nil {
		return err
	} else if advanced == 0 {
		// The transaction goes on for other runs, so the numbers are given back.
		if _, err := j.reserve(ctx, at.ConversationID, -len(events)); err != nil {
			return err
		}
		return ErrLeaseLost
	}
	for _, window := range windows {
		if err := j.account(ctx, at.RunID, window, stamp); err != nil {
			return err
		}
	}
	for chunk := range slices.Chunk(rows, rowsPerInsert) {
		if err := j.db.JournalEntry.CreateBulk(chunk...).Exec(ctx); err != nil {
			return err
		}
	}
	j.db.Notify(ctx, conversationTopic(at.ConversationID))
	for _, observer := range j.observers {
		store.AfterCommit(ctx, func() { observer.Stored(stored) })
	}
	return nil
}
