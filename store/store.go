// Package store opens the database, SQLite or Postgres, and hides the difference:
// one Ent client, transactions that travel in the context, wake-ups and jobs.
package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"entgo.io/ent/dialect"
	"github.com/google/uuid"

	"rouse/ent"
	_ "rouse/ent/runtime" // Registers defaults and privacy rules.
	"rouse/fault"
)

// DB is an open, migrated database. It is safe for concurrent use.
type DB struct {
	*ent.Client
	router *router
	hub    *hub
	// Only Postgres has a source, which listeners connect to, and a relay to the other nodes.
	source string
	relay  *relay
}

// Open connects and migrates. An empty databaseURL means SQLite, in dataDir.
// No error shows the URL's password.
func Open(ctx context.Context, dataDir, databaseURL string) (*DB, error) {
	return OpenAs(ctx, uuid.Nil, dataDir, databaseURL)
}

// OpenAs is Open for a node, which others can then Evict.
func OpenAs(ctx context.Context, nodeID uuid.UUID, dataDir, databaseURL string) (*DB, error) {
	switch {
	case databaseURL == "":
		return openSQLite(ctx, dataDir)
	case strings.HasPrefix(databaseURL, "postgres://"), strings.HasPrefix(databaseURL, "postgresql://"):
		return openPostgres(ctx, nodeID, databaseURL)
	default:
		return nil, fault.New(fault.BadInput, "the database URL must start with postgres:// or postgresql://, or be empty for SQLite")
	}
}

func newDB(entDialect string, writer, readers *sql.DB) *DB {
	r := &router{dialect: entDialect, writer: writer, readers: readers}
	return &DB{Client: ent.NewClient(ent.Driver(r)), router: r, hub: newHub()}
}

// Close releases the connections and wakes every watcher. Stop job clients first.
func (db *DB) Close() error {
	if db.relay != nil {
		db.relay.close()
	}
	defer db.hub.wakeAll()
	return db.router.Close()
}

// Ping reports whether the database answers. It does not wait for SQLite's writer.
func (db *DB) Ping(ctx context.Context) error { return db.router.readers.PingContext(ctx) }

// Dialect is "sqlite" or "postgres".
func (db *DB) Dialect() string {
	if db.router.dialect == dialect.SQLite {
		return "sqlite"
	}
	return "postgres"
}

// unavailable gives a code to a failure that has none.
func unavailable(err error, action string) error {
	if _, coded := errors.AsType[*fault.Error](err); coded {
		return err
	}
	return fault.New(fault.Unavailable, "%s: %w", action, err)
}

// Shared reports whether other nodes can be using the database.
func (db *DB) Shared() bool { return db.Dialect() == "postgres" }
