package journal

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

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
	followers *followers
	// stale is true while the database may hold more than items.
	stale atomic.Bool

	mu sync.Mutex
	// before is the number of the item that precedes items.
	before int
	items  []T
	bytes  int
}

// outlook says what a follower does after the items that it was given.
type outlook int

const (
	askAgain outlook = iota
	awaitBell
	streamDeleted
)

type tails[T element[T]] struct {
	mu   sync.Mutex
	byID map[uuid.UUID]*tail[T]
}

// follow yields the items after a number that the stream has reached, then each new one,
// until the stream is deleted. A failure, or the end of ctx, is the last thing yielded.
func (ts *tails[T]) follow(ctx context.Context, db *store.DB, s stream[T], after int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		system, own := viewer.System(ctx), make(bell, 1)
		t := ts.join(db, s, own)
		defer ts.leave(t, own)
		defer context.AfterFunc(ctx, own.ring)()
		for ctx.Err() == nil {
			items, then, err := t.next(system, after)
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
			switch after += len(items); then {
			case streamDeleted:
				return
			case awaitBell:
				<-own
			case askAgain:
			}
		}
		yield(*new(T), context.Cause(ctx))
	}
}

func (ts *tails[T]) join(db *store.DB, s stream[T], follower bell) *tail[T] {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byID == nil {
		ts.byID = map[uuid.UUID]*tail[T]{}
	}
	t := ts.byID[s.id]
	if t == nil {
		t = &tail[T]{stream: s, watch: db.Watch(s.topic), followers: newFollowers()}
		t.stale.Store(true)
		ts.byID[s.id] = t
		go t.passOnChanges(t.watch.Changed())
	}
	t.followers.add(follower)
	return t
}

// followed returns nil for a stream that nobody follows.
func (ts *tails[T]) followed(id uuid.UUID) *tail[T] {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.byID[id]
}

func (ts *tails[T]) leave(t *tail[T], follower bell) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if last := t.followers.remove(follower); last {
		delete(ts.byID, t.id)
	}
}

// passOnChanges tells the followers of each wake-up from the database, until all have left.
func (t *tail[T]) passOnChanges(changed <-chan struct{}) {
	defer t.watch.Close()
	for {
		select {
		case <-changed:
		case <-t.followers.gone:
			return
		}
		// In this order, no change falls between a read and the next wake-up.
		changed = t.watch.Changed()
		t.stale.Store(true)
		t.followers.ring()
	}
}

func (t *tail[T]) next(ctx context.Context, after int) ([]T, outlook, error) {
	t.mu.Lock()
	if after < t.before {
		// Whoever has fallen behind reads alone, and holds up nobody.
		t.mu.Unlock()
		items, err := t.read(ctx, after)
		if err == nil && len(items) == 0 {
			_, err = t.exists(ctx, after)
			return nil, streamDeleted, err
		}
		return items, askAgain, err
	}
	defer t.mu.Unlock()
	held, stale := after-t.before, t.stale.Load()
	switch {
	case held <= len(t.items) && !stale:
		return t.items[held:], awaitBell, nil
	case held < len(t.items):
		return t.items[held:], askAgain, nil
	}
	t.stale.Store(false)
	items, exists, err := t.refill(ctx, after)
	if err != nil || !exists || len(items) == pageSize {
		t.stale.Store(true)
	}
	if !exists && len(items) == 0 {
		return nil, streamDeleted, err
	}
	return items, askAgain, err
}

// refill needs the lock.
func (t *tail[T]) refill(ctx context.Context, after int) (items []T, exists bool, err error) {
	if items, err = t.read(ctx, after); err != nil {
		return nil, false, err
	}
	if len(items) == 0 {
		if exists, err = t.exists(ctx, after); err != nil {
			return nil, false, err
		} else if !exists {
			// Its last items may have come between the two queries.
			items, err = t.read(ctx, after)
			return items, false, err
		}
	}
	t.keep(after, items)
	return items, true, nil
}

// offer takes committed items, whose numbers follow after. It never waits for a follower,
// who may hold the lock through a query: what it cannot take at once is left to be read.
func (t *tail[T]) offer(after int, items []T) {
	taken := false
	if t.mu.TryLock() {
		if taken = after == t.before+len(t.items); taken {
			t.keep(after, items)
		}
		t.mu.Unlock()
	}
	if !taken {
		t.stale.Store(true)
	}
	t.followers.ring()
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
