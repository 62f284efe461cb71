package store

import (
	"database/sql"

	"entgo.io/ent/dialect"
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
