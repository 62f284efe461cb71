package journal

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/event"
)

func TestWhatIsHandedToFollowersIsWhatTheyWouldRead(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		f.write(r, marker(0))
		follower := readerOf(t, f.FollowRun(f.ctx, r, 0))
		follower.take(1)
		events := []event.Event{
			event.Text{Text: "plain"}, event.Text{Text: "a\xffb"}, event.Thinking{Text: "\xc3"},
			event.ToolCall{Arguments: json.RawMessage("{ \"a\":\n\"<\" }")}, event.Usage{Model: "a\x00", Reservation: uuid.New()},
		}

		f.write(r, events...)

		require.Len(t, f.entries.byID[r.ID].items, 1+len(events), "nobody has asked the database")
		stored, err := collect(f.Stored(f.ctx, r.ID, 1), -1)
		require.NoError(t, err)
		for i := range len(stored) - 1 {
			stored[i].More = true
		}
		assert.Equal(t, stored, follower.take(len(events)))
	})
}

func TestACommitWaitsForNoFollowerAndHidesNothingFromIt(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		c := f.conversation()
		r := f.run(c)
		f.write(r, marker(1))
		follower := readerOf(t, f.FollowConversation(f.ctx, c, 0))
		follower.take(1)
		tail := f.entries.byID[c.ID]

		tail.mu.Lock()
		f.write(r, marker(2))
		tail.mu.Unlock()
		assert.True(t, tail.stale.Load())

		f.write(r, marker(3))
		assert.Len(t, tail.items, 1, "what would leave a gap is not taken")
		assert.Equal(t, []int{2, 3}, mapped(follower.take(2), conversationSeq))

		require.ErrorIs(t, f.db.Tx(f.ctx, func(ctx context.Context) error {
			require.NoError(t, f.Append(ctx, Position{ConversationID: c.ID, RunID: r.ID, LastSeq: 3}, marker(4)))
			return context.Canceled
		}), context.Canceled)
		assert.Len(t, tail.items, 3, "what is not committed is not taken")
	})
}
