package store

import (
	"context"
	"database/sql"
	"time"

	"entgo.io/ent/dialect"
	"github.com/google/uuid"
	"github.com/lib/pq"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

// Jobs returns a River client on this database. Within Tx, add jobs with InsertTx and
// SQLTx: a plain Insert would not join the transaction, and on SQLite would wait for it.
func (db *DB) Jobs(config *river.Config) (*river.Client[*sql.Tx], error) {
	if db.router.dialect == dialect.SQLite {
		return river.NewClient(riversqlite.New(db.router.writer), config)
	}
	driver := listeningDriver{Driver: riverdatabasesql.New(db.router.writer), pool: db.router.writer, source: db.source}
	return river.NewClient(driver, config)
}

// RescueJobs frees the jobs that these nodes were working on when they died. River by itself would wait for hours.
func (db *DB) RescueJobs(ctx context.Context, nodeIDs ...uuid.UUID) error {
	holder := "attempted_by[cardinality(attempted_by)]"
	if db.router.dialect == dialect.SQLite {
		holder = "json_extract(attempted_by, '$[#-1]')"
	}
	for _, id := range nodeIDs {
		statement := "UPDATE river_job SET state = 'available', max_attempts = max_attempts + 1 WHERE state = 'running' AND " + holder + " = $1"
		if err := db.router.Exec(ctx, statement, []any{id.String()}, nil); err != nil {
			return err
		}
	}
	return nil
}

// FreeStrandedJobs frees the jobs that a living node fetched before a time, and does not have in hand. Only a connection to Postgres can lose them.
func (db *DB) FreeStrandedJobs(ctx context.Context, nodeID uuid.UUID, fetchedBefore time.Time, inHand []int64) error {
	if !db.Shared() {
		return nil
	}
	const statement = `UPDATE river_job SET state = 'available', max_attempts = max_attempts + 1
		WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] = $1 AND attempted_at < $2 AND id <> ALL($3)`
	return db.router.Exec(ctx, statement, []any{nodeID.String(), fetchedBefore, append(pq.Int64Array{}, inHand...)}, nil)
}

// DropJobs deletes the jobs of a queue that nobody will work again.
func (db *DB) DropJobs(ctx context.Context, queue string) error {
	return db.router.Exec(ctx, "DELETE FROM river_job WHERE queue = $1", []any{queue}, nil)
}
