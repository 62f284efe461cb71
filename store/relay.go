package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/lib/pq"
)

const (
	wakeChannel = "rouse_wake"
	// keysPerNotice keeps a notice under Postgres's limit of 8000 bytes.
	keysPerNotice = 350
	minReconnect  = 100 * time.Millisecond
	maxReconnect  = 2 * time.Second
)

// notice is the payload of one NOTIFY.
type notice struct {
	Node string     `json:"node"`
	Keys []topicKey `json:"keys"`
}

// relay carries wake-ups between the nodes of one Postgres database. It sends them after
// the commit, because a transaction that notifies holds a server-wide lock while it commits.
// Wake-ups that come during a send share the next. One that is lost is left to the poll.
type relay struct {
	node     string
	pool     *sql.DB
	listener *pq.Listener
	// close sends what is pending, and returns when the relay has stopped.
	close func()

	mu      sync.Mutex
	pending map[topicKey]struct{}
	ready   chan struct{}
}

func startRelay(ctx context.Context, source string, pool *sql.DB, local *hub) (*relay, error) {
	r := &relay{
		node:     rand.Text(),
		pool:     pool,
		listener: pq.NewListener(source, minReconnect, maxReconnect, nil),
		pending:  map[topicKey]struct{}{},
		ready:    make(chan struct{}, 1),
	}
	var running sync.WaitGroup
	closing := make(chan struct{})
	running.Go(func() { r.receive(local) })
	running.Go(func() { r.transmit(closing) })
	r.close = sync.OnceFunc(func() {
		close(closing)
		_ = r.listener.Close()
		running.Wait()
	})

	// Listen waits for a connection until the listener is closed.
	defer context.AfterFunc(ctx, r.close)()
	if err := r.listener.Listen(wakeChannel); err != nil {
		r.close()
		return nil, orCancelled(ctx, err)
	}
	return r, nil
}

func (r *relay) receive(local *hub) {
	for notification := range r.listener.Notify {
		var n notice
		switch {
		case notification == nil: // The listener reconnected, and may have missed anything.
			local.wakeAll()
		case json.Unmarshal([]byte(notification.Extra), &n) == nil && n.Node != r.node:
			local.wake(n.Keys)
		}
	}
}

func (r *relay) send(keys []topicKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range keys {
		r.pending[key] = struct{}{}
	}
	select {
	case r.ready <- struct{}{}:
	default:
	}
}

func (r *relay) transmit(closing <-chan struct{}) {
	for {
		select {
		case <-r.ready:
			r.flush()
		case <-closing:
			r.flush()
			return
		}
	}
}

func (r *relay) flush() {
	r.mu.Lock()
	keys := slices.Collect(maps.Keys(r.pending))
	clear(r.pending)
	r.mu.Unlock()

	// Past this time the other nodes have polled.
	ctx, cancel := context.WithTimeout(context.Background(), pollInterval)
	defer cancel()
	for batch := range slices.Chunk(keys, keysPerNotice) {
		payload, _ := json.Marshal(notice{Node: r.node, Keys: batch})
		if _, err := r.pool.ExecContext(ctx, "SELECT pg_notify($1, $2)", wakeChannel, string(payload)); err != nil {
			return
		}
	}
}
