package runtime

import (
	"slices"
	"sync"
	"sync/atomic"

	"rouse/domain"
	"rouse/runtime/mode"
	"rouse/runtime/presence"
)

// status is what a running run's liveness follows from.
type status struct {
	productive, looping atomic.Bool
	// delivered is true once the mode's deliverable has been handed in.
	delivered atomic.Bool

	// mu also keeps the stores of liveness in order.
	mu sync.Mutex
	// waits holds what the run is waiting for, oldest first.
	waits []*string
}

// wait shows the run, and those above it, as BLOCKED until done is called. That time is not silence.
func (e *execution) wait(what string) (done func()) {
	change := func(more int, edit func([]*string) []*string) {
		for at := e; at != nil; at = at.parent {
			if dog := at.watchdog.Load(); dog != nil {
				dog.excuse(more)
			}
			at.status.mu.Lock()
			at.status.waits = edit(at.status.waits)
			at.status.mu.Unlock()
			at.storeLiveness()
		}
	}
	change(1, func(waits []*string) []*string { return append(waits, &what) })
	return func() {
		change(-1, func(waits []*string) []*string {
			return slices.DeleteFunc(waits, func(other *string) bool { return other == &what })
		})
	}
}

// markProductive is for a run that changed or delivered something, which counts for those above it too.
func (e *execution) markProductive() {
	for at := e; at != nil; at = at.parent {
		if !at.status.productive.Swap(true) {
			at.storeLiveness()
		}
	}
}

func (e *execution) storeLiveness() {
	e.status.mu.Lock()
	defer e.status.mu.Unlock()
	liveness := domain.LivenessAlive
	switch dog := e.watchdog.Load(); {
	case len(e.status.waits) > 0:
		liveness = domain.LivenessBlocked
	case dog != nil && dog.isStalled():
		liveness = domain.LivenessStalled
	case e.status.looping.Load():
		liveness = domain.LivenessLooping
	case e.status.productive.Load():
		liveness = domain.LivenessProductive
	}
	update := e.update().SetLiveness(liveness)
	if liveness == domain.LivenessBlocked {
		update.SetBlockedOn(*e.status.waits[0])
	} else {
		update.ClearBlockedOn()
	}
	if err := update.Exec(e.lifetime); err != nil {
		e.warn(err, "Cannot store a run's liveness")
	}
	e.db.Notify(e.lifetime, presence.Topic(e.run.WorkspaceID))
}

// owesDeliverable is true while a run has not handed in what its mode asks for. A subagent never owes it.
func (e *execution) owesDeliverable() bool {
	return e.parent == nil && mode.Of(e.run.Mode).Deliverable != "" && !e.status.delivered.Load()
}
