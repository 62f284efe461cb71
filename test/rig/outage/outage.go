// Package outage puts a link that can fail between a test's Postgres, or another of its servers, and the client.
package outage

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// committed is Postgres's answer to a commit.
var committed = []byte("C\x00\x00\x00\x0bCOMMIT\x00")

// completed is its answer to any statement that reads or writes rows.
var completed = regexp.MustCompile(`(?s)C\x00{3}.(SELECT|INSERT|UPDATE|DELETE) `)

// Link forwards connections until its test ends.
type Link struct {
	// URL reaches the database through the link.
	URL string

	target     string
	loseCommit atomic.Bool
	statements atomic.Int64
	mu         sync.Mutex
	cut        bool
	open       []net.Conn
	forwarding sync.WaitGroup
}

// NewLink starts one in front of a database of dbtest's, or whatever else the URL names.
func NewLink(t testing.TB, databaseURL string) *Link {
	t.Helper()
	address, err := url.Parse(databaseURL)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	link := &Link{target: address.Host}
	address.Host = listener.Addr().String()
	link.URL = address.String()
	link.forwarding.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			link.forward(client)
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		link.Cut()
		link.forwarding.Wait()
	})
	return link
}

// Cut drops every connection, and each new one until Mend.
func (l *Link) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.open {
		_ = conn.Close()
	}
	l.cut, l.open = true, nil
}

// Mend lets new connections through again.
func (l *Link) Mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = false
}

// LoseNextCommit lets the next commit happen, and drops its connection in place of the answer.
func (l *Link) LoseNextCommit() { l.loseCommit.Store(true) }

// Statements counts those that the database has completed, whoever sent them.
func (l *Link) Statements() int { return int(l.statements.Load()) }

func (l *Link) forward(client net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cut {
		_ = client.Close()
		return
	}
	database, err := net.Dial("tcp", l.target)
	if err != nil {
		_ = client.Close()
		return
	}
	l.open = append(l.open, client, database)
	l.forwarding.Go(func() {
		defer database.Close()
		_, _ = io.Copy(database, client)
	})
	l.forwarding.Go(func() {
		defer client.Close()
		_, _ = io.Copy(answers{l, client}, database)
	})
}

// answers is the way from the database to one client.
type answers struct {
	link   *Link
	client net.Conn
}

func (a answers) Write(p []byte) (int, error) {
	if bytes.Contains(p, committed) && a.link.loseCommit.CompareAndSwap(true, false) {
		return 0, net.ErrClosed
	}
	a.link.statements.Add(int64(len(completed.FindAllIndex(p, -1))))
	return a.client.Write(p)
}
