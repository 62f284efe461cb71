package dbtest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/store"
)

// Migrating takes longer than most tests do, so a test process does it once for each database, and tests get copies.

const sqliteFile = "rouse.db"

func migrate(dataDir, databaseURL string) error {
	db, err := store.Open(context.Background(), dataDir, databaseURL)
	if err != nil {
		return err
	}
	return db.Close()
}

var postgresTemplate = sync.OnceValues(func() (string, error) {
	url, _, err := server.CreateDatabase()
	if err != nil {
		return "", err
	}
	return url, migrate("", url)
})

var sqliteTemplate = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "rouse-template-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := migrate(dir, ""); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, sqliteFile))
})

// SeedSQLite puts a migrated database with no data in a new data directory.
func SeedSQLite(t testing.TB, dataDir string) {
	t.Helper()
	content, err := sqliteTemplate()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(dataDir, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dataDir, sqliteFile), content, 0o600))
}
