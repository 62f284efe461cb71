package journal

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/ent"
	"rouse/runtime/event"
	"rouse/store"
	"rouse/test/dbtest"
	"rouse/test/rig/outage"
)

func TestNumbersHaveNoGapUnderConcurrentWritersAndFollowers(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const runsEach, notes = 3, 10
		events := append(markers(pageSize+20), done)
		var group sync.WaitGroup
		for range 2 {
			c := f.conversation()
			for range runsEach {
				r := f.run(c)
				for _, after := range []int{0, 0, 50} {
					group.Go(func() {
						seen, err := collect(f.FollowRun(f.ctx, r, after), -1)
						assert.NoError(t, err)
						assert.Equal(t, numbers(after+1, len(events)), mapped(seen, runSeq))
						assert.Equal(t, events[after:], eventsOf(seen))
					})
				}
				group.Go(func() {
					w := f.Writer(PositionOf(r))
					for i, e := range events {
						assert.NoError(t, w.Emit(e))
						if i%16 == 0 {
							_, err := w.Sync()
							assert.NoError(t, err)
						}
					}
				})
			}
			group.Go(func() {
				for range notes {
					assert.NoError(t, f.Note(f.ctx, c.ID, MessageStored, uuid.New()))
					assert.NoError(t, f.Publish(f.ctx, f.workspace.ID, MessageReceived, uuid.New(), nil))
				}
			})
			group.Go(func() {
				total := runsEach*len(events) + notes
				seen, err := collect(f.FollowConversation(f.ctx, c, 0), total)
				assert.NoError(t, err)
				assert.Equal(t, numbers(1, total), mapped(seen, conversationSeq))
			})
		}
		assert.Equal(t, numbers(1, 2*notes), mapped(readerOf(t, f.FollowWorkspace(f.ctx, f.workspace, 0)).take(2*notes), noticeSeq))
		group.Wait()
		assert.Empty(t, f.entries.byID, "a stream that nobody follows holds no memory")
	})
}

func TestAFollowerThatStopsReadingHoldsUpNobodyAndMissesNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		w := f.Writer(PositionOf(r))
		stalled, eager := readerOf(t, f.FollowRun(f.ctx, r, 0)), readerOf(t, f.FollowRun(f.ctx, r, 0))
		emit(t, w, marker(0))
		stalled.take(1)
		eager.take(1)

		events := markers(maxTailItems + 10)
		emit(t, w, events...)
		assert.Equal(t, events, eventsOf(eager.take(len(events))))
		tail := f.entries.byID[r.ID]
		assert.Len(t, tail.items, maxTailItems)

		large := event.ToolResult{Output: strings.Repeat("x", maxTailBytes/2)}
		emit(t, w, large, large, done)
		eager.take(3)
		assert.LessOrEqual(t, tail.bytes, maxTailBytes)

		assert.Equal(t, numbers(2, len(events)+4), mapped(stalled.take(len(events)+3), runSeq))
		assert.True(t, stalled.ended())
	})
}

func TestACursorAheadOfItsStreamWaitsForItsNumberAndMisleadsNobody(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		c := f.conversation()
		r := f.run(c)
		f.write(r, marker(1))
		r = f.reload(r)
		ordinary := readerOf(t, f.FollowRun(f.ctx, r, 0))
		ordinary.take(1)
		var group sync.WaitGroup
		group.Go(func() {
			seen, err := collect(f.FollowRun(f.ctx, r, 3), -1)
			assert.NoError(t, err)
			assert.Equal(t, []int{4, 5}, mapped(seen, runSeq))
		})
		group.Go(func() {
			seen, err := collect(f.FollowRun(f.ctx, r, 1000), -1)
			assert.NoError(t, err)
			assert.Empty(t, seen)
		})
		group.Go(func() {
			seen, err := collect(f.FollowConversation(f.ctx, c, 3), 2)
			assert.NoError(t, err)
			assert.Equal(t, []int{4, 5}, mapped(seen, conversationSeq))
		})
		group.Go(func() {
			seen, err := collect(f.FollowWorkspace(f.ctx, f.workspace, 3), 1)
			assert.NoError(t, err)
			assert.Equal(t, []int{4}, mapped(seen, noticeSeq))
		})

		for _, e := range []event.Event{marker(2), marker(3), marker(4), done} {
			f.write(r, e)
			require.NoError(t, f.Publish(f.ctx, f.workspace.ID, MessageReceived, uuid.New(), nil))
		}

		assert.Equal(t, numbers(2, 5), mapped(ordinary.take(4), runSeq))
		group.Wait()
	})
}

func TestFollowingARunThatHasEndedEndsAtOnceFromAnyCursor(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		f.write(r, marker(1), marker(2), done)
		for after := range 6 {
			seen, err := collect(f.FollowRun(f.ctx, f.reload(r), after), -1)
			require.NoError(t, err)
			assert.Equal(t, numbers(after+1, 3), mapped(seen, runSeq))
		}
	})
}

func TestFollowersOfWhatIsDeletedFinishReadingAndEnd(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		c := f.conversation()
		r, other := f.run(c), f.run(f.conversation())
		f.write(r, marker(1))
		f.write(other, marker(1))
		steps := readerOf(t, f.FollowConversation(f.ctx, c, 0))
		steps.take(1)

		f.write(r, done)
		f.db.Workspace.DeleteOne(f.workspace).ExecX(f.ctx)

		assert.Equal(t, []event.Event{done}, eventsOf(steps.take(1)))
		f.Deleted(f.ctx, []uuid.UUID{c.ID}, f.workspace.ID)
		assert.True(t, steps.ended())
		assert.True(t, readerOf(t, f.FollowWorkspace(f.ctx, f.workspace, 0)).ended())
		require.NoError(t, f.Purge(f.ctx, c.ID))
		assert.Empty(t, f.stored(r))
		assert.Len(t, f.stored(other), 1)
	})
}

func TestAFollowerThatIsCancelledGetsTheCause(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		r := f.run(f.conversation())
		f.write(r, marker(1))
		ctx, cancel := context.WithCancelCause(f.ctx)
		leaving, staying := readerOf(t, f.FollowRun(ctx, r, 0)), readerOf(t, f.FollowRun(f.ctx, r, 0))
		leaving.take(1)
		staying.take(1)
		cause := errors.New("revoked")

		cancel(cause)

		_, err, _ := leaving.next()
		assert.ErrorIs(t, err, cause)
		assert.True(t, leaving.ended())
		f.write(r, done)
		assert.Equal(t, []event.Event{done}, eventsOf(staying.take(1)))
	})
}

func TestAFollowerOnAnotherNodeSeesEventsAndThenItsDatabaseFail(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	link := outage.NewLink(t, database)
	here, there := newFixture(t, dbtest.Open(t, database)), newFixture(t, dbtest.Open(t, link.URL))
	r := here.run(here.conversation())
	follower := readerOf(t, there.FollowRun(there.ctx, r, 0))
	for _, e := range markers(3) {
		here.write(r, e)
		assert.Equal(t, e, follower.take(1)[0].Event)
	}

	link.Cut()
	there.Deleted(there.ctx, []uuid.UUID{r.ConversationID})

	_, err, _ := follower.next()
	assert.True(t, store.Transient(err), "a failure must not pass for the end: %v", err)
}

// canonical joins all that may be joined.
func canonical(events []event.Event) (joined []event.Event) {
	for _, e := range events {
		if last := len(joined) - 1; last >= 0 {
			if both, ok := join(new(strings.Builder), joined[last], e); ok {
				joined[last] = both
				continue
			}
		}
		joined = append(joined, e)
	}
	return joined
}

func TestAFollowerThatResumesAtRandomGetsWhatWasEmittedOnceAndInOrder(t *testing.T) {
	text := rapid.StringN(1, 4, -1)
	anyEvent := rapid.OneOf(
		rapid.Map(text, func(s string) event.Event { return event.Text{Text: s} }),
		rapid.Map(text, func(s string) event.Event { return event.Thinking{Text: s} }),
		rapid.Map(text, func(s string) event.Event { return event.ToolResult{Output: s, IsPartial: true} }),
	)
	type track struct {
		run     *ent.Run
		writer  *Writer
		emitted []event.Event
		seen    []Entry
	}
	each(t, func(t *testing.T, f *fixture) {
		rapid.Check(t, func(t *rapid.T) {
			c := f.conversation()
			tracks := mapped([]*ent.Run{f.run(c), f.run(c)}, func(r *ent.Run) *track { return &track{run: r, writer: f.Writer(PositionOf(r))} })
			send := func(k *track, e event.Event) {
				require.NoError(t, k.writer.Emit(e))
				k.emitted = append(k.emitted, e)
			}
			resume := func(k *track, count int) {
				more, err := collect(f.FollowRun(f.ctx, f.reload(k.run), len(k.seen)), count)
				require.NoError(t, err)
				k.seen = append(k.seen, more...)
			}
			for range rapid.IntRange(1, 12).Draw(t, "steps") {
				k := tracks[rapid.IntRange(0, 1).Draw(t, "run")]
				for _, e := range rapid.SliceOfN(anyEvent, 1, 6).Draw(t, "events") {
					send(k, e)
				}
				if rapid.Bool().Draw(t, "resume") {
					last, err := k.writer.Sync()
					require.NoError(t, err)
					// How many were joined varies, so the draw does not depend on it.
					resume(k, min(rapid.IntRange(1, 8).Draw(t, "count"), last-len(k.seen)))
				}
			}
			var steps []int
			for _, k := range tracks {
				send(k, done)
				resume(k, -1)
				require.Equal(t, canonical(k.emitted), canonical(eventsOf(k.seen)))
				require.Equal(t, numbers(1, len(k.seen)), mapped(k.seen, runSeq))
				require.IsIncreasing(t, mapped(k.seen, conversationSeq))
				steps = append(steps, mapped(k.seen, conversationSeq)...)
			}
			require.ElementsMatch(t, numbers(1, len(steps)), steps)
		})
	})
}
