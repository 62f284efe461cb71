package journal

import (
	"strings"
	"sync"

	"rouse/runtime/event"
)

const (
	// maxQueued is how many events of one run may wait for a commit before Emit blocks.
	maxQueued = 256
	// maxJoined bounds the text that waiting deltas are joined into.
	maxJoined = 64 << 10
)

// Writer is the event.Sink of one run.
type Writer struct {
	journal *Journal
	// emitting keeps the pieces of one event together.
	emitting sync.Mutex

	mu      sync.Mutex
	changed *sync.Cond
	at      Position
	queued  []event.Event
	// joined is the text of the last queued event, once another has been joined to it.
	joined strings.Builder
	// committing is true from when the queue is taken until its commit is settled.
	committing bool
	err        error
}

// Writer returns a sink that appends from the position, for as long as its epoch holds.
func (j *Journal) Writer(at Position) *Writer {
	w := &Writer{journal: j, at: at}
	w.changed = sync.NewCond(&w.mu)
	return w
}

// Emit queues an event, and blocks while the queue is full. One that is too large is split or cut.
func (w *Writer) Emit(e event.Event) error {
	w.emitting.Lock()
	defer w.emitting.Unlock()
	for e != nil {
		var piece event.Event
		piece, e = split(e)
		if err := w.queue(fitted(piece)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) queue(e event.Event) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.err == nil && len(w.queued) >= maxQueued {
		w.changed.Wait()
	}
	if w.err != nil {
		return w.err
	}
	if last := len(w.queued) - 1; last < 0 {
		if w.err = w.journal.enlist(w); w.err != nil {
			return w.err
		}
	} else if joined, ok := join(&w.joined, w.queued[last], e); ok {
		w.queued[last] = joined
		return nil
	}
	w.queued = append(w.queued, e)
	w.joined.Reset()
	return nil
}

// join makes one event of two adjacent deltas of the same kind. text is empty or holds the first's, which is then not copied.
func join(text *strings.Builder, first, second event.Event) (event.Event, bool) {
	both := func(a, b string) string {
		if text.Len() == 0 {
			text.WriteString(a)
		}
		text.WriteString(b)
		return text.String()
	}
	switch a := first.(type) {
	case event.Text:
		if b, ok := second.(event.Text); ok && len(a.Text)+len(b.Text) <= maxJoined {
			return event.Text{Text: both(a.Text, b.Text)}, true
		}
	case event.Thinking:
		if b, ok := second.(event.Thinking); ok && len(a.Text)+len(b.Text) <= maxJoined {
			return event.Thinking{Text: both(a.Text, b.Text)}, true
		}
	}
	return nil, false
}

// Sync waits until everything emitted is stored, and returns the last number given.
func (w *Writer) Sync() (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.err == nil && (w.committing || len(w.queued) > 0) {
		w.changed.Wait()
	}
	return w.at.LastSeq, w.err
}

// batch is one writer's share of a commit.
type batch struct {
	writer *Writer
	at     Position
	events []event.Event
	// inDoubt is true once a try may have committed although its answer was lost.
	inDoubt bool
	err     error
}

func (w *Writer) take() *batch {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := &batch{writer: w, at: w.at, events: w.queued}
	w.queued, w.committing = nil, true
	w.changed.Broadcast()
	return taken
}

func (b *batch) settle() {
	w := b.writer
	w.mu.Lock()
	defer w.mu.Unlock()
	w.committing = false
	if b.err == nil {
		w.at.LastSeq += len(b.events)
	} else {
		w.err, w.queued = b.err, nil
	}
	w.changed.Broadcast()
}
