package journal

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/test/dbtest"
	"rouse/test/rig/outage"
)

func TestOnlyAdjacentDeltasThatAreWaitingAreJoined(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		w := f.Writer(PositionOf(r))
		emit(t, w, event.Text{Text: "stored"})
		synced(t, w)
		full := event.Text{Text: strings.Repeat("x", maxJoined)}

		release := f.stallCommits()
		emit(t, w, event.Text{Text: "a"}, event.Text{Text: "b"}, event.Thinking{Text: "c"}, event.Thinking{Text: "d"},
			event.Text{Text: "e"}, marker(1), event.Text{Text: "f"}, full)
		release()

		assert.Equal(t, 7, synced(t, w))
		assert.Equal(t, []event.Event{
			event.Text{Text: "stored"}, event.Text{Text: "ab"}, event.Thinking{Text: "cd"}, event.Text{Text: "e"}, marker(1), event.Text{Text: "f"}, full,
		}, f.stored(r))
	})
}

func TestAFullQueueBlocksItsRunAndDropsNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		w := f.Writer(PositionOf(r))
		events := markers(maxQueued + 1)
		release := f.stallCommits()
		emit(t, w, events[:maxQueued]...)

		overflowed := make(chan error)
		go func() { overflowed <- w.Emit(events[maxQueued]) }()
		assert.Empty(t, f.stored(r))
		select {
		case err := <-overflowed:
			t.Fatalf("Emit returned %v while the queue was full", err)
		default:
		}
		release()

		require.NoError(t, <-overflowed)
		synced(t, w)
		assert.Equal(t, events, f.stored(r))
	})
}

func TestABatchThatIsRefusedFailsNoOtherAndLeavesNoGap(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		c := f.conversation()
		before, stale, unencodable, after := f.run(c), f.run(c), f.run(c), f.run(c)
		f.db.Run.UpdateOne(stale).AddEpoch(1).ExecX(f.ctx)
		deleted := f.run(f.conversation())
		f.db.Conversation.DeleteOneID(deleted.ConversationID).ExecX(f.ctx)

		for round, lost := range []Position{PositionOf(stale), PositionOf(deleted), PositionOf(unencodable)} {
			first, refused, last := f.Writer(PositionOf(f.reload(before))), f.Writer(lost), f.Writer(PositionOf(f.reload(after)))
			release := f.stallCommits()
			emit(t, first, marker(round))
			emit(t, refused, markers(3)...)
			if lost.RunID == unencodable.ID {
				emit(t, refused, event.ToolCall{Arguments: json.RawMessage("{")})
			}
			emit(t, last, marker(round))
			release()

			assert.Equal(t, round+1, synced(t, first))
			assert.Equal(t, round+1, synced(t, last))
			_, err := refused.Sync()
			require.Error(t, err)
			assert.Equal(t, lost.RunID != unencodable.ID, errors.Is(err, ErrLeaseLost), err)
			assert.Equal(t, err, refused.Emit(marker(0)), "a writer that has failed stays failed")
		}

		assert.Empty(t, f.stored(stale))
		assert.Empty(t, f.stored(unencodable))
		assert.Equal(t, 6, f.db.Conversation.GetX(f.ctx, c.ID).LastSeq)
		assert.Equal(t, numbers(1, 6), mapped(readerOf(t, f.FollowConversation(f.ctx, c, 0)).take(6), conversationSeq))
	})
}

func TestASecondWriterAtTheSamePositionIsRefused(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		f.write(r, marker(1))

		late := f.Writer(PositionOf(r))
		emit(t, late, marker(2))
		_, err := late.Sync()

		assert.ErrorIs(t, err, ErrLeaseLost)
		assert.ErrorIs(t, f.Append(f.ctx, PositionOf(r), marker(3)), ErrLeaseLost)
		assert.Equal(t, markers(1), f.stored(r))
	})
}

func TestARolledBackTransactionTakesNoNumber(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		c := f.conversation()
		r := f.run(c)
		record := func(ctx context.Context) error {
			return errors.Join(f.Note(ctx, c.ID, RunStarted, r.ID), f.Append(ctx, PositionOf(r), marker(1)),
				f.Publish(ctx, f.workspace.ID, AgentRunStarted, r.ID, map[string]int{"n": 1}))
		}
		changedMind := errors.New("changed mind")

		require.ErrorIs(t, f.db.Tx(f.ctx, func(ctx context.Context) error { return errors.Join(record(ctx), changedMind) }), changedMind)
		require.NoError(t, f.db.Tx(f.ctx, record))

		steps := readerOf(t, f.FollowConversation(f.ctx, c, 0)).take(2)
		assert.Equal(t, []int{1, 2}, mapped(steps, conversationSeq))
		assert.Equal(t, []EntryKind{RunStarted, RunEvent}, mapped(steps, func(e Entry) EntryKind { return e.Kind }))
		notice := readerOf(t, f.FollowWorkspace(f.ctx, f.workspace, 0)).take(1)[0]
		assert.Equal(t, Notice{Seq: 1, At: notice.At, Type: AgentRunStarted, SubjectID: r.ID, Data: json.RawMessage(`{"n":1}`)}, notice)
	})
}

func TestUsageEventsAddUpToTheRunsTotals(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		window := domain.Usage{
			Tokens: domain.Tokens{InputTokens: 1 << 31, OutputTokens: 2, CacheReadTokens: 3, CacheWriteTokens: 4}, CostMicros: 5, Priced: true,
		}
		f.write(r, event.Usage{Usage: window}, event.Usage{Usage: window})
		want := domain.Usage{
			Tokens: domain.Tokens{InputTokens: 1 << 32, OutputTokens: 4, CacheReadTokens: 6, CacheWriteTokens: 8}, CostMicros: 10, Priced: true,
		}
		assert.Equal(t, want, UsageOf(f.reload(r)))

		f.write(r, event.Usage{})
		f.write(r, event.Usage{Usage: domain.Usage{Priced: true}})
		want.Priced = false
		assert.Equal(t, want, UsageOf(f.reload(r)))
	})
}

func TestBytesThatPostgresRefusesAsTextAreStored(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		f.write(r, event.ToolResult{Output: "a\x00b\xffc"}, event.ToolCall{Arguments: json.RawMessage(`"\u0000"`)})
		assert.Equal(t, []event.Event{event.ToolResult{Output: "a\x00b\uFFFDc"}, event.ToolCall{Arguments: json.RawMessage(`"\u0000"`)}}, f.stored(r))
		assert.NoError(t, f.Publish(f.ctx, f.workspace.ID, MessageReceived, uuid.New(), "\x00"))
	})
}

func TestCloseFailsTheWritersThatAreWaiting(t *testing.T) {
	t.Parallel()
	link := outage.NewLink(t, dbtest.Postgres(t))
	f := newFixture(t, dbtest.Open(t, link.URL))
	at := PositionOf(f.run(f.conversation()))
	w := f.Writer(at)
	link.Cut()
	emit(t, w, marker(1))
	<-f.warned

	f.Close()

	_, err := w.Sync()
	assert.Equal(t, fault.Unavailable, fault.CodeOf(err))
	assert.Equal(t, fault.Unavailable, fault.CodeOf(f.Writer(at).Emit(marker(1))))
}

func TestEventsOutlastAnOutageAndALostAnswerAndAreStoredOnce(t *testing.T) {
	t.Parallel()
	link := outage.NewLink(t, dbtest.Postgres(t))
	f := newFixture(t, dbtest.Open(t, link.URL))
	r := f.run(f.conversation())
	w := f.Writer(PositionOf(r))
	events := markers(5)

	link.LoseNextCommit()
	emit(t, w, events[0])
	<-f.warned
	assert.Equal(t, 1, synced(t, w))

	link.Cut()
	emit(t, w, events[1:]...)
	_, err := collect(f.Stored(f.ctx, r.ID, 0), -1)
	require.Error(t, err)
	link.Mend()

	assert.Equal(t, 5, synced(t, w))
	assert.Equal(t, events, f.stored(r))
	assert.Equal(t, 5, f.db.Conversation.GetX(f.ctx, r.ConversationID).LastSeq)
}
