package store

import (
	"context"
	"hash/fnv"
	"sync"
	"time"
)

// pollInterval bounds how long a lost wake-up can delay a watcher.
const pollInterval = 5 * time.Second

// Notify wakes the watchers of the topics on every node, once the transaction
// in ctx has committed, or at once without one. It never waits for the database.
func (db *DB) Notify(ctx context.Context, topics ...string) {
	keys := make([]topicKey, len(topics))
	for i, name := range topics {
		keys[i] = keyOf(name)
	}
	AfterCommit(ctx, func() {
		db.hub.wake(keys)
		if db.relay != nil {
			db.relay.send(keys)
		}
	})
}

// NotifyOtherNodes is Notify for a caller that tells this node's watchers by itself.
func (db *DB) NotifyOtherNodes(ctx context.Context, topic string) {
	if db.relay != nil {
		AfterCommit(ctx, func() { db.relay.send([]topicKey{keyOf(topic)}) })
	}
}

// Watch follows a topic until it is closed.
func (db *DB) Watch(topic string) *Watch { return db.hub.watch(keyOf(topic)) }

// Watch tells when to read the database again. Take the channel, then read, then wait:
//
//	changed := watch.Changed()
//	// Read, and if there is nothing new:
//	<-changed
type Watch struct {
	hub   *hub
	topic *topic
	close func()
}

// Changed returns a channel that is closed at the topic's next Notify, and within
// five seconds in any case. A wake-up does not promise that anything changed.
func (w *Watch) Changed() <-chan struct{} {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	t := w.topic
	if t.changed == nil {
		t.changed = make(chan struct{})
		t.poll = time.AfterFunc(w.hub.pollEvery, func() {
			w.hub.mu.Lock()
			defer w.hub.mu.Unlock()
			t.wake()
		})
	}
	return t.changed
}

// Close ends the watch. Further calls do nothing.
func (w *Watch) Close() { w.close() }

// topicKey is the hash of a topic's name, so any name fits in a Postgres
// notification. A collision costs one needless wake-up.
type topicKey uint64

func keyOf(name string) topicKey {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return topicKey(hash.Sum64())
}

type topic struct {
	watchers int
	// changed is nil from a wake-up until a watcher asks for the next.
	changed chan struct{}
	poll    *time.Timer
}

func (t *topic) wake() {
	if t.changed != nil {
		t.poll.Stop()
		close(t.changed)
		t.changed = nil
	}
}

// hub holds the topics that this process watches. Its lock guards them too.
type hub struct {
	pollEvery time.Duration
	mu        sync.Mutex
	topics    map[topicKey]*topic
}

func newHub() *hub { return &hub{pollEvery: pollInterval, topics: map[topicKey]*topic{}} }

func (h *hub) watch(key topicKey) *Watch {
	h.mu.Lock()
	defer h.mu.Unlock()
	t := h.topics[key]
	if t == nil {
		t = &topic{}
		h.topics[key] = t
	}
	t.watchers++
	return &Watch{hub: h, topic: t, close: sync.OnceFunc(func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if t.watchers--; t.watchers == 0 {
			t.wake()
			delete(h.topics, key)
		}
	})}
}

func (h *hub) wake(keys []topicKey) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, key := range keys {
		if t := h.topics[key]; t != nil {
			t.wake()
		}
	}
}

func (h *hub) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.topics {
		t.wake()
	}
}
