package journal

import (
	"context"
	"iter"
	"sync"

	"github.com/google/uuid"

	"rouse/ent/viewer"
	"rouse/store"
)

const (
	// pageSize bounds what one follower holds, however slow it is.
	pageSize     = 128
	maxTailItems = 1024
	maxTailBytes = 2 << 20
)

type element[T any] interface {
	size() int
	withMore() T
}

// stream says how to read one run, conversation or workspace.
type stream[T element[T]] struct {
	id    uuid.UUID
	topic string
	// read returns at most pageSize items, whose numbers follow after without a gap.
	read func(ctx context.Context, after int) ([]T, error)
	// exists is asked when read finds nothing. It fails with ErrPruned if that is why.
	exists func(ctx context.Context, after int) (bool, error)
}

// tail holds the newest items of a stream that is being followed, so that followers
// who keep up need no query for what this node stored, and share one for the rest.
type tail[T element[T]] struct {
	stream[T]
	watch     *store.Watch
	followers int

	mu sync.Mutex
	// before is the number of the item that precedes items.
	before int
	items  []T
	bytes  int
	// stale is closed once the database may hold more than items. Nil means that it may already.
	stale <-chan struct{}
	// grown is closed once more items are offered. It is nil while nobody waits.
	grown chan struct{}
}

// signals are what a follower waits on when it has read everything.
type signals struct{ stale, grown <-chan struct{} }

type tails[T element[T]] struct {
	mu   sync.Mutex
	byID map[uuid.UUID]*tail[T]
}

// follow yields the items after a number that the stream has reached, then each new one,
// until the stream is deleted. A failure, or the end of ctx, is the last thing yielded.
func (ts *tails[T]) follow(ctx context.Context, db *store.DB, s stream[T], after int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		system := viewer.System(ctx)
		t := ts.join(db, s)
		defer ts.leave(t)
		for ctx.Err() == nil {
			items, wait, err := t.next(system, after)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for i, item := range items {
				if i < len(items)-1 {
					item = item.withMore()
				}
				if !yield(item, nil) {
					return
				}
			}
			if after += len(items); len(items) > 0 {
				continue
			}
			if wait == (signals{}) {
				return
			}
			select {
			case <-wait.grown:
			case <-wait.stale:
			case <-ctx.Done():
			}
		}
		yield(*new(T), context.Cause(ctx))
	}
}

func (ts *tails[T]) join(db *store.DB, s stream[T]) *tail[T] {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byID == nil {
		ts.byID = map[uuid.UUID]*tail[T]{}
	}
	t := ts.byID[s.id]
	if t == nil {
		t = &tail[T]{stream: s, watch: db.Watch(s.topic)}
		ts.byID[s.id] = t
	}
	t.followers++
	return t
}

// followed returns nil for a stream that nobody follows.
func (ts *tails[T]) followed(id uuid.UUID) *tail[T] {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.byID[id]
}

func (ts *tails[T]) leave(t *tail[T]) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t.followers--; t.followers == 0 {
		t.watch.Close()
		delete(ts.byID, t.id)
	}
}

// next returns some items, or else signals to wait on, or neither if the stream was deleted.
func (t *tail[T]) next(ctx context.Context, after int) ([]T, signals, error) {
	t.mu.Lock()
	if after < t.before {
		// Whoever has fallen behind reads alone, and holds up nobody.
		t.mu.Unlock()
		items, err := t.read(ctx, after)
		if err == nil && len(items) == 0 {
			_, err = t.exists(ctx, after)
		}
		return items, signals{}, err
	}
	defer t.mu.Unlock()
	held := after - t.before
	if held < len(t.items) {
		return t.items[held:], signals{}, nil
	}
	if held == len(t.items) && !fired(t.stale) {
		return nil, t.signals(), nil
	}
	stale := t.watch.Changed()
	items, err := t.read(ctx, after)
	if err != nil {
		return nil, signals{}, err
	}
	if len(items) == 0 {
		if exists, err := t.exists(ctx, after); !exists {
			// Its last items may have come between the two queries.
			if err == nil {
				items, err = t.read(ctx, after)
			}
			return items, signals{}, err
		}
	}
	t.keep(after, items)
	if t.stale = stale; len(items) == pageSize {
		t.stale = nil
	}
	return items, t.signals(), nil
}

func (t *tail[T]) signals() signals {
	if t.grown == nil {
		t.grown = make(chan struct{})
	}
	return signals{stale: t.stale, grown: t.grown}
}

// offer takes committed items, whose numbers follow after. It never waits for a follower,
// who may hold the lock through a query: what it cannot take at once is left to be read.
func (t *tail[T]) offer(after int, items []T) {
	if !t.mu.TryLock() {
		t.watch.Wake()
		return
	}
	var grown chan struct{}
	if after == t.before+len(t.items) {
		t.keep(after, items)
		grown, t.grown = t.grown, nil
	} else {
		t.watch.Wake()
	}
	t.mu.Unlock()
	// The followers' first step is to take the lock.
	if grown != nil {
		close(grown)
	}
}

// keep only ever appends to the slice, since followers read parts of it without the lock.
func (t *tail[T]) keep(after int, items []T) {
	if after != t.before+len(t.items) {
		t.before, t.items, t.bytes = after, nil, 0
	}
	t.items = append(t.items, items...)
	for _, item := range items {
		t.bytes += item.size()
	}
	for len(t.items) > maxTailItems || t.bytes > maxTailBytes {
		t.bytes -= t.items[0].size()
		t.items = t.items[1:]
		t.before++
	}
}

func fired(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return signal == nil
	}
}
