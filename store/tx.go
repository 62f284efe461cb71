package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/google/uuid"
)

const (
	txAttempts = 5
	// txBackoff is the longest pause after the first attempt. It doubles with each one.
	txBackoff = 10 * time.Millisecond
)

type txKey struct{}

// Tx runs fn in a transaction, which every statement made with fn's context joins.
// It commits unless fn fails or panics, a statement failed, or ctx was cancelled.
//
// A Tx within a Tx joins the outer one and undoes nothing by itself. On Postgres fn runs
// again after a deadlock or a serialization failure, so leave other effects to AfterCommit.
// One goroutine at a time may use fn's context, and after the commit it is an ordinary context.
// On SQLite fn holds the only writer: a write in fn with another context waits until that context ends.
func (db *DB) Tx(ctx context.Context, fn func(ctx context.Context) error) error {
	if db.router.current(ctx) != nil {
		return fn(ctx)
	}
	for attempt := 1; ; attempt++ {
		err := db.attempt(ctx, fn)
		if attempt == txAttempts || !lostRace(err) {
			return err
		}
		select {
		case <-time.After(rand.N(txBackoff << (attempt - 1))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (db *DB) attempt(ctx context.Context, fn func(ctx context.Context) error) error {
	tx, err := db.router.begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := fn(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	// A step may add others.
	for i := 0; i < len(tx.beforeCommit); i++ {
		if err := tx.beforeCommit[i](context.WithValue(ctx, txKey{}, tx)); err != nil {
			return err
		}
	}
	if err := passFence(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return tx.Commit()
}

// Last makes fn the end of the transaction in ctx, after any that came before it. Without a transaction it gets one of its own.
// Its context has the values of the one that began the transaction.
func (db *DB) Last(ctx context.Context, fn func(ctx context.Context) error) error {
	if tx := db.router.current(ctx); tx != nil {
		tx.beforeCommit = append(tx.beforeCommit, fn)
		return nil
	}
	return db.Tx(ctx, fn)
}

// Exclusive runs fn in a transaction, and lets no other with the same key go beside it. It comes before any lock on a row.
func (db *DB) Exclusive(ctx context.Context, key uuid.UUID, fn func(ctx context.Context) error) error {
	return db.Tx(ctx, func(ctx context.Context) error {
		// SQLite has one writer anyway.
		if db.router.dialect == dialect.Postgres {
			if err := db.router.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", []any{int64(binary.BigEndian.Uint64(key[8:]))}, nil); err != nil {
				return err
			}
		}
		return fn(ctx)
	})
}

// AfterCommit runs fn once the outermost transaction in ctx has committed, in the order of
// the calls and before Tx returns. A rollback drops fn. Without a transaction fn runs at once.
func AfterCommit(ctx context.Context, fn func()) {
	if tx := transactionIn(ctx); tx != nil {
		tx.afterCommit = append(tx.afterCommit, fn)
		return
	}
	fn()
}

// SQLTx returns the transaction in ctx, for River's InsertTx, or nil.
func SQLTx(ctx context.Context) *sql.Tx {
	if tx := transactionIn(ctx); tx != nil {
		return tx.sql
	}
	return nil
}

// transactionIn still returns a transaction that rolled back, so that late statements fail.
func transactionIn(ctx context.Context) *transaction {
	if tx, ok := ctx.Value(txKey{}).(*transaction); ok && !tx.committed.Load() {
		return tx
	}
	return nil
}

// transaction refuses to go on after a failed statement. Postgres does so anyway; SQLite
// rolls back by itself on some failures, and would then commit each later statement alone.
type transaction struct {
	router       *router
	sql          *sql.Tx
	failure      error
	beforeCommit []func(context.Context) error
	afterCommit  []func()
	committed    atomic.Bool
}

func (tx *transaction) Exec(ctx context.Context, query string, args, result any) error {
	return tx.run(ctx, func(ctx context.Context) error {
		return entsql.Conn{ExecQuerier: tx.sql}.Exec(ctx, query, args, result)
	})
}

func (tx *transaction) Query(ctx context.Context, query string, args, rows any) error {
	return tx.run(ctx, func(ctx context.Context) error {
		return entsql.Conn{ExecQuerier: tx.sql}.Query(ctx, query, args, rows)
	})
}

func (tx *transaction) run(ctx context.Context, statement func(context.Context) error) error {
	if err := tx.failed(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if tx.router.dialect == dialect.SQLite {
		// The writer waits for no lock, and interrupting it would end the transaction unseen.
		ctx = context.WithoutCancel(ctx)
	}
	tx.failure = orCancelled(ctx, statement(ctx))
	return tx.failure
}

func (tx *transaction) failed() error {
	if tx.failure != nil {
		return fmt.Errorf("an earlier statement failed the transaction: %w", tx.failure)
	}
	return nil
}

func (tx *transaction) Commit() error {
	if err := tx.failed(); err != nil {
		_ = tx.Rollback()
		return err
	}
	if err := tx.sql.Commit(); err != nil {
		return err
	}
	tx.committed.Store(true)
	for _, fn := range tx.afterCommit {
		fn()
	}
	tx.afterCommit = nil
	return nil
}

func (tx *transaction) Rollback() error { return tx.sql.Rollback() }
