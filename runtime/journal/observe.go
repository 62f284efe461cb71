package journal

import (
	"time"

	"rouse/runtime/event"
)

// Observer is told what this node stores. Its methods must be quick.
type Observer interface {
	// Stored is called with a run's events once they are committed.
	Stored(events []event.Event)
	// Committed is called with the time that a group of events took to store, waits for the database included.
	Committed(took time.Duration)
}

// Observe adds an observer. It is for start-up, before anything is appended.
func (j *Journal) Observe(observer Observer) { j.observers = append(j.observers, observer) }
