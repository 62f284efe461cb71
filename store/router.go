package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// router is the Ent driver. It sends a statement to the context's transaction, or else
// to the pool that suits it. On Postgres the two pools are one.
type router struct {
	dialect         string
	writer, readers *sql.DB
}

func (r *router) Dialect() string { return r.dialect }

func (r *router) Close() error { return errors.Join(r.readers.Close(), r.writer.Close()) }

func (r *router) Exec(ctx context.Context, query string, args, result any) error {
	return orCancelled(ctx, r.route(ctx, query).Exec(ctx, query, args, result))
}

func (r *router) Query(ctx context.Context, query string, args, rows any) error {
	return orCancelled(ctx, r.route(ctx, query).Query(ctx, query, args, rows))
}

// Tx serves the transactions that Ent opens for a mutation of several statements.
func (r *router) Tx(ctx context.Context) (dialect.Tx, error) {
	if r.current(ctx) != nil {
		return dialect.NopTx(r), nil
	}
	return r.begin(ctx)
}

func (r *router) route(ctx context.Context, query string) dialect.ExecQuerier {
	if tx := r.current(ctx); tx != nil {
		return tx
	}
	if strings.HasPrefix(query, "SELECT") || strings.HasPrefix(query, "WITH") {
		return entsql.Conn{ExecQuerier: r.readers}
	}
	return entsql.Conn{ExecQuerier: r.writer}
}

// current returns the context's transaction, if it is on this database.
func (r *router) current(ctx context.Context) *transaction {
	if tx := transactionIn(ctx); tx != nil && tx.router == r {
		return tx
	}
	return nil
}

// begin lets ctx cancel the wait for a connection but not the transaction,
// so that a cancellation never leaves the outcome of a commit unknown.
func (r *router) begin(ctx context.Context) (*transaction, error) {
	waiting, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, giveUp)
	tx, err := r.writer.BeginTx(waiting, nil)
	if !stop() {
		// database/sql rolls back a transaction whose context is cancelled.
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return &transaction{router: r, sql: tx}, nil
}

// orCancelled reports a cancelled statement the same way on both databases.
func orCancelled(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
