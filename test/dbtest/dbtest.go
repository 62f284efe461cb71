// Package dbtest gives tests real databases: SQLite, and one Postgres server for the test process.
package dbtest

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/store"
	"rouse/test/dbtest/pgserver"
	"rouse/test/need"
)

// server is set by the first test that needs Postgres.
var server *pgserver.Server

var startServer = sync.OnceValue(func() (err error) {
	server, err = pgserver.Start()
	return err
})

// Main runs the tests, stops Postgres, and fails if a goroutine has leaked:
//
//	func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }
//
// Without it, Postgres stops a moment after the test process.
func Main(m *testing.M, leakOptions ...goleak.Option) int {
	code := m.Run()
	if server != nil {
		server.Stop()
	}
	if code != 0 {
		return code
	}
	if err := goleak.Find(leakOptions...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// Each runs test as the subtests "sqlite", with an empty URL, and "postgres", with a database that holds no data.
func Each(t *testing.T, test func(t *testing.T, databaseURL string)) {
	t.Helper()
	each(t, Postgres, test)
}

// EachUnmigrated is Each for a test of what happens before or during the migrations.
func EachUnmigrated(t *testing.T, test func(t *testing.T, databaseURL string)) {
	t.Helper()
	each(t, UnmigratedPostgres, test)
}

func each(t *testing.T, postgres func(testing.TB) string, test func(t *testing.T, databaseURL string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, "") })
	t.Run("postgres", func(t *testing.T) { test(t, postgres(t)) })
}

// Postgres returns the URL of a migrated database with no data, which lasts as long as the test.
func Postgres(t testing.TB) string {
	t.Helper()
	return newDatabase(t, func() (string, func() error, error) {
		template, err := postgresTemplate()
		if err != nil {
			return "", nil, err
		}
		return server.CopyDatabase(template)
	})
}

// UnmigratedPostgres is Postgres for a database with no tables.
func UnmigratedPostgres(t testing.TB) string {
	t.Helper()
	return newDatabase(t, func() (string, func() error, error) { return server.CreateDatabase() })
}

func newDatabase(t testing.TB, create func() (url string, drop func() error, err error)) string {
	t.Helper()
	err := startServer()
	if errors.Is(err, pgserver.ErrNotInstalled) {
		need.Missing(t, "Postgres: "+err.Error())
	}
	require.NoError(t, err)
	url, drop, err := create()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, drop()) })
	return url
}

// Open opens the database, with a new data directory, until the test ends.
func Open(t testing.TB, databaseURL string) *store.DB {
	t.Helper()
	dataDir := t.TempDir()
	if databaseURL == "" {
		SeedSQLite(t, dataDir)
	}
	db, err := store.Open(t.Context(), dataDir, databaseURL)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}
