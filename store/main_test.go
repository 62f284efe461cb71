package store_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/store"
	"rouse/test/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

var errAbandon = errors.New("abandon the transaction")

// eachDB runs test on both databases, as the system.
func eachDB(t *testing.T, test func(t *testing.T, ctx context.Context, db *store.DB)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		test(t, system(t), dbtest.Open(t, databaseURL))
	})
}

func system(t *testing.T) context.Context { return viewer.System(t.Context()) }

func add(ctx context.Context, db *store.DB, name string) error {
	return db.Workspace.Create().SetName(name).Exec(ctx)
}

func names(ctx context.Context, db *store.DB) []string {
	return db.Workspace.Query().Order(workspace.ByName()).Select(workspace.FieldName).StringsX(ctx)
}

// bypass connects to the database without the store.
func bypass(t *testing.T, dataDir, databaseURL string) *sql.DB {
	t.Helper()
	driver, source := "postgres", databaseURL
	if databaseURL == "" {
		driver, source = "sqlite", filepath.Join(dataDir, "rouse.db")
	}
	pool, err := sql.Open(driver, source)
	require.NoError(t, err)
	pool.SetMaxOpenConns(1)
	t.Cleanup(func() { require.NoError(t, pool.Close()) })
	return pool
}

// dropConnections ends every other connection to the database, as a restart of Postgres does.
func dropConnections(t *testing.T, admin *sql.DB) {
	t.Helper()
	_, err := admin.Exec(`SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	require.NoError(t, err)
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(30 * time.Second):
		require.FailNow(t, "nothing arrived")
		panic("unreachable")
	}
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
