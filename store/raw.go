package store

import (
	"context"
	"errors"

	entsql "entgo.io/ent/dialect/sql"
)

// ExecSQL runs a statement that Ent cannot make, or makes too slowly, in ctx's transaction if it has one.
// No privacy rule applies. Both databases take $1 and $2 as placeholders.
func (db *DB) ExecSQL(ctx context.Context, statement string, args ...any) error {
	return db.router.Exec(ctx, statement, args, nil)
}

// ChangeSQL is ExecSQL that counts the rows that it changed.
func (db *DB) ChangeSQL(ctx context.Context, statement string, args ...any) (int64, error) {
	var result entsql.Result
	if err := db.router.Exec(ctx, statement, args, &result); err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// QuerySQL is ExecSQL for a statement that returns rows. fields gives the destinations of a row's columns.
func QuerySQL[T any](ctx context.Context, db *DB, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var rows entsql.Rows
	if err := db.router.Query(ctx, query, args, &rows); err != nil {
		return nil, err
	}
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, errors.Join(err, rows.Close())
		}
		all = append(all, row)
	}
	return all, errors.Join(rows.Err(), rows.Close())
}

// Builder makes statements in the database's dialect.
func (db *DB) Builder() *entsql.DialectBuilder { return entsql.Dialect(db.router.dialect) }
