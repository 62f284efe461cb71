package harness_test

import (
	"context"
	"iter"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/test/scripted"
)

var errStopped = fault.New(fault.Stopped, "stopped")

func TestAbandonedAttemptsAreDiscarded(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		require.NoError(t, f.play(
			scripted.Turn{Text: "kept ", Calls: calling("missing").Calls},
			scripted.Turn{Thinking: "lost", Text: "lost", Break: scripted.Cut},
			scripted.Turn{Status: 429},
			scripted.Turn{Text: "lost", Break: scripted.StreamError},
			scripted.Turn{Text: "too"},
		))
		assert.Equal(t, "kept too", f.answer())
		notes := all[event.Debug](f.events)
		require.Len(t, notes, 3)
		assert.Equal(t, &event.Range{From: 4, To: 5}, notes[0].Discard)
		assert.Nil(t, notes[1].Discard)
	})
}

func TestLastFailedAttemptIsDiscardedToo(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		assert.Equal(t, fault.ProviderMalformed, fault.CodeOf(f.play(scripted.Turn{Text: "lost", Break: scripted.Garbage})))
		assert.Len(t, f.server.Requests(), 5)
		assert.Empty(t, f.answer())
	})
}

func TestStoppedAttemptIsKept(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.onEmit = func(event.Event) error { f.stop(errStopped); return nil }
		assert.Same(t, errStopped, f.play(scripted.Turn{Text: "so far", Hold: make(chan struct{})}))
		assert.Equal(t, "so far", f.answer())
		assert.Empty(t, all[event.Debug](f.events))
	})
}

// failing is a provider that needs no network, so that waits can run on a fake clock.
type failing struct{ err error }

func (p failing) Stream(context.Context, model.Request) iter.Seq2[model.Chunk, error] {
	return func(yield func(model.Chunk, error) bool) { yield(model.Chunk{}, p.err) }
}

func TestBackOff(t *testing.T) {
	for name, c := range map[string]struct {
		err         error
		attempts    int
		least, most float64
	}{
		"by default":      {&model.Error{Retry: true}, 5, 11.25, 18.75},
		"as asked":        {&model.Error{Retry: true, RetryAfter: time.Minute}, 5, 240, 247.5},
		"asked too much":  {&model.Error{Retry: true, RetryAfter: 61 * time.Second}, 1, 0, 0},
		"lasting failure": {&model.Error{}, 1, 0, 0},
		"no money":        {fault.New(fault.BudgetExceeded, "no"), 1, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f, start := newFixture(t, ""), time.Now()
				f.provider = failing{c.err}
				assert.Same(t, c.err, f.run(harness.Options{}))
				assert.Len(t, f.events, c.attempts)
				assert.GreaterOrEqual(t, time.Since(start).Seconds(), c.least)
				assert.LessOrEqual(t, time.Since(start).Seconds(), c.most)
			})
		})
	}
}

func TestStopEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, start := newFixture(t, ""), time.Now()
		f.provider = failing{&model.Error{Retry: true, RetryAfter: time.Minute}}
		time.AfterFunc(time.Second, func() { f.stop(errStopped) })
		assert.Same(t, errStopped, f.run(harness.Options{}))
		assert.Equal(t, time.Second, time.Since(start))
	})
}
