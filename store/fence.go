package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

type fenceKey struct{}

// Fenced makes check the last step of every Tx that begins in the returned context. Its error undoes the transaction.
func Fenced(ctx context.Context, check func(context.Context) error) context.Context {
	return context.WithValue(ctx, fenceKey{}, check)
}

// passFence takes the context of a transaction.
func passFence(ctx context.Context) error {
	if check, ok := ctx.Value(fenceKey{}).(func(context.Context) error); ok {
		return check(ctx)
	}
	return nil
}

// sessionName marks a node's connections to Postgres.
func sessionName(nodeID uuid.UUID) string { return "rouse " + nodeID.String() }

// Evict rolls back what a node began before its lease ran out and has not committed, which frees its locks.
// Later transactions are left alone, since they are those of a node that is starting again.
func (db *DB) Evict(ctx context.Context, nodeID uuid.UUID, leaseEnd time.Time) error {
	if !db.Shared() {
		return nil
	}
	const statement = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND application_name = $1 AND xact_start < $2`
	return db.router.Exec(ctx, statement, []any{sessionName(nodeID), leaseEnd}, nil)
}
