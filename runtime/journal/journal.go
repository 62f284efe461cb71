// Package journal stores what happens in runs, conversations and workspaces, and lets
// clients follow it. The database is the stream: nothing is seen before it is committed.
//
// Each stream is numbered by a counter on its own row. A transaction locks those rows
// in one order: conversation, run, workspace.
package journal

import (
	"context"
	"sync"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/store"
)

// Journal is one node's access to the streams. It checks no permissions.
type Journal struct {
	db  *store.DB
	log logrus.FieldLogger

	entries   tails[Entry]
	notices   tails[Notice]
	reactions []Reaction
	observers []Observer

	mu sync.Mutex
	// waiting holds each writer that has events queued, once.
	waiting []*Writer
	closed  bool
	wake    chan struct{}
	stop    context.CancelFunc
	stopped chan struct{}
}

var errClosed = fault.New(fault.Unavailable, "the server is shutting down")

// New starts the goroutine that commits runs' events.
func New(db *store.DB, log logrus.FieldLogger) *Journal {
	ctx, stop := context.WithCancel(viewer.System(context.Background()))
	j := &Journal{db: db, log: log, wake: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	go j.commitLoop(ctx)
	return j
}

// Close fails every writer that still has events queued.
func (j *Journal) Close() {
	j.stop()
	<-j.stopped
}

func conversationTopic(id uuid.UUID) string { return "conversation:" + id.String() }

func workspaceTopic(id uuid.UUID) string { return "workspace:" + id.String() }
