package runtime

import (
	"sync"
	"time"

	"rouse/fault"
	"rouse/runtime/mode"
)

// Clock is the watchdog's time, which a test can move.
type Clock interface {
	Now() time.Time
	// AfterFunc calls f after d, never from within the call, unless stop is called first.
	AfterFunc(d time.Duration, f func()) (stop func() bool)
}

// SystemClock is real time.
type SystemClock struct{}

func (SystemClock) Now() time.Time { return time.Now() }

func (SystemClock) AfterFunc(d time.Duration, f func()) func() bool { return time.AfterFunc(d, f).Stop }

func (e *execution) silenceLimit() time.Duration {
	if minutes := e.agent.SilenceTimeoutMinutes; minutes != nil {
		return time.Duration(*minutes) * time.Minute
	}
	return mode.Of(e.run.Mode).Silence
}

// watchdog ends a run whose program has written nothing for too long.
type watchdog struct {
	clock Clock
	limit time.Duration
	// changed is called, with no lock held, when isStalled has a new answer.
	changed func()
	bite    func(cause error)

	mu        sync.Mutex
	lastHeard time.Time
	// excused counts the waits for a person or a budget, which are not silence.
	excused          int
	stalled, stopped bool
	stopTimer        func() bool
}

func newWatchdog(clock Clock, limit time.Duration, changed func(), bite func(error)) *watchdog {
	return &watchdog{clock: clock, limit: limit, changed: changed, bite: bite}
}

// update makes a change, and then reports whether the run became stalled or ceased to be.
func (w *watchdog) update(change func(now time.Time)) {
	w.mu.Lock()
	before := w.stalled
	if !w.stopped {
		change(w.clock.Now())
	}
	after := w.stalled
	w.mu.Unlock()
	if before != after {
		w.changed()
	}
}

func (w *watchdog) arm() {
	w.update(func(now time.Time) {
		if w.lastHeard, w.stalled = now, false; w.stopTimer == nil {
			w.stopTimer = w.clock.AfterFunc(w.limit/2, w.check)
		}
	})
}

// hear only notes the time, so that a flood of output costs no timers.
func (w *watchdog) hear() { w.excuse(0) }

func (w *watchdog) excuse(moreWaits int) {
	w.update(func(now time.Time) {
		w.excused += moreWaits
		w.lastHeard, w.stalled = now, false
	})
}

func (w *watchdog) check() {
	w.update(func(now time.Time) {
		if w.excused > 0 {
			w.lastHeard = now
		}
		silence := now.Sub(w.lastHeard)
		switch w.stalled = silence >= w.limit/2; {
		case silence >= w.limit:
			w.bite(fault.New(fault.SilentRun, "the agent's program wrote nothing for %s, and was ended", w.limit))
		case w.stalled:
			w.stopTimer = w.clock.AfterFunc(w.limit-silence, w.check)
		default:
			w.stopTimer = w.clock.AfterFunc(w.limit/2-silence, w.check)
		}
	})
}

func (w *watchdog) isStalled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stalled
}

func (w *watchdog) stop() {
	w.update(func(time.Time) {
		if w.stopped = true; w.stopTimer != nil {
			w.stopTimer()
		}
	})
}
