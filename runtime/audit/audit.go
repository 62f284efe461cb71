// Package audit records the mutations that people send.
package audit

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/ent"
	"rouse/ent/auditentry"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/store"
)

const (
	// flushEvery bounds how long an entry waits in memory while the database takes writes.
	flushEvery   = 250 * time.Millisecond
	flushTimeout = 5 * time.Second
	// maxQueued is where mutations are refused, so that none goes unrecorded.
	maxQueued = 10_000
	batchSize = 256
)

// Log is one node's writer of the audit log. It checks no permissions.
type Log struct {
	db         *store.DB
	log        logrus.FieldLogger
	workspaces workspaceFinder

	// flushing is held by the one caller that is storing entries.
	flushing chan struct{}
	stop     context.CancelFunc
	loop     sync.WaitGroup

	mu     sync.Mutex
	queued []*ent.AuditEntry
}

// New starts the goroutine that stores entries.
func New(db *store.DB, log logrus.FieldLogger) *Log {
	ctx, stop := context.WithCancel(context.Background())
	l := &Log{db: db, log: log, workspaces: newWorkspaceFinder(db), flushing: make(chan struct{}, 1), stop: stop}
	l.loop.Go(func() {
		for ticks := time.Tick(flushEvery); ; {
			select {
			case <-ticks:
				l.Flush(ctx)
			case <-ctx.Done():
				return
			}
		}
	})
	return l
}

// Close stores what is left.
func (l *Log) Close(ctx context.Context) {
	l.stop()
	l.loop.Wait()
	l.Flush(ctx)
}

// Target is the id that a mutation acts on, and the name of the argument that held it.
type Target struct {
	Argument string
	ID       uuid.UUID
}

// Begin drafts the entry of a mutation that the viewer is about to make, while its target, which may be nil,
// still exists. If it fails, the mutation must not be made.
func (l *Log) Begin(ctx context.Context, mutation string, arguments map[string]any, target *Target) (*ent.AuditEntry, error) {
	if len(l.waiting()) >= maxQueued {
		return nil, fault.New(fault.Unavailable, "the audit log cannot be written, so nothing can be changed; try again")
	}
	person := viewer.From(ctx)
	user, err := l.db.User.Get(viewer.System(ctx), person.UserID)
	if err != nil {
		return nil, err
	}
	entry := &ent.AuditEntry{
		ID: uuid.Must(uuid.NewV7()), CreatedAt: time.Now().UTC().Truncate(time.Microsecond),
		UserID: user.ID, UserName: user.Name, TokenID: &person.TokenID, Mutation: mutation,
	}
	if entry.ArgumentsJSON, err = Summarize(arguments); err != nil || target == nil {
		return entry, err
	}
	entry.SubjectID = &target.ID
	entry.WorkspaceID, err = l.workspaces.find(ctx, *target)
	return entry, err
}

// End queues an entry. made is what the mutation returned, or uuid.Nil, and code is empty if it succeeded.
func (l *Log) End(ctx context.Context, entry *ent.AuditEntry, made uuid.UUID, code fault.Code) {
	if code != "" {
		entry.ErrorCode = new(string(code))
	}
	if made != uuid.Nil {
		entry.SubjectID = &made
	}
	if made != uuid.Nil && entry.WorkspaceID == nil {
		var err error
		if entry.WorkspaceID, err = l.workspaces.find(context.WithoutCancel(ctx), Target{ID: made}); err != nil {
			l.log.WithError(err).Error("Cannot find the workspace of an audit entry")
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queued = append(l.queued, entry)
}

func (l *Log) waiting() []*ent.AuditEntry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queued
}

// Flush stores the entries that are queued by now. Any that it cannot store wait for the next try.
func (l *Log) Flush(ctx context.Context) {
	if len(l.waiting()) == 0 {
		return
	}
	bounded, cancel := context.WithTimeout(viewer.System(ctx), flushTimeout)
	defer cancel()
	select {
	case l.flushing <- struct{}{}:
		defer func() { <-l.flushing }()
	case <-bounded.Done():
		return
	}
	for batch := range slices.Chunk(l.waiting(), batchSize) {
		if err := l.store(bounded, batch); err != nil {
			if ctx.Err() == nil && !store.Transient(err) {
				l.log.WithError(err).Error("Cannot write the audit log")
			}
			return
		}
		l.mu.Lock()
		l.queued = l.queued[len(batch):]
		l.mu.Unlock()
	}
}

func (l *Log) store(ctx context.Context, batch []*ent.AuditEntry) error {
	return l.db.Tx(ctx, func(ctx context.Context) error {
		ids, rows := make([]uuid.UUID, len(batch)), make([]*ent.AuditEntryCreate, len(batch))
		for i, e := range batch {
			ids[i] = e.ID
			rows[i] = l.db.AuditEntry.Create().SetID(e.ID).SetCreatedAt(e.CreatedAt).SetNillableWorkspaceID(e.WorkspaceID).
				SetUserID(e.UserID).SetUserName(e.UserName).SetNillableTokenID(e.TokenID).SetMutation(e.Mutation).
				SetArgumentsJSON(e.ArgumentsJSON).SetNillableSubjectID(e.SubjectID).SetNillableErrorCode(e.ErrorCode)
		}
		// An earlier try may have committed although its answer was lost.
		if _, err := l.db.AuditEntry.Delete().Where(auditentry.IDIn(ids...)).Exec(ctx); err != nil {
			return err
		}
		return l.db.AuditEntry.CreateBulk(rows...).Exec(ctx)
	})
}

// Prune removes the entries that were made before a time, a batch to a transaction.
func Prune(ctx context.Context, db *store.DB, before time.Time) error {
	ctx = viewer.System(ctx)
	for {
		// Ids are in the order of creation, and have an index where the time has none.
		oldest, err := db.AuditEntry.Query().Order(auditentry.ByID()).Limit(batchSize).Select(auditentry.FieldCreatedAt).All(ctx)
		var expired []uuid.UUID
		for _, entry := range oldest {
			if entry.CreatedAt.Before(before) {
				expired = append(expired, entry.ID)
			}
		}
		if err != nil || len(expired) == 0 {
			return err
		}
		if _, err := db.AuditEntry.Delete().Where(auditentry.IDIn(expired...)).Exec(ctx); err != nil {
			return err
		}
	}
}
