package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"entgo.io/ent/dialect"
	"modernc.org/sqlite"
)

const (
	sqliteFile    = "rouse.db"
	sqliteReaders = 8

	// SQLite compares times as text, so they need one format and one zone.
	commonOptions = "_time_format=sqlite&_timezone=UTC&_pragma=busy_timeout(10000)"
	writeOptions  = commonOptions + "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"

	writerOptions = writeOptions + "&_pragma=foreign_keys(1)"
	readerOptions = commonOptions + "&_pragma=query_only(1)"
	// Changing a column rebuilds its table, and dropping the old table must not cascade.
	migratorOptions = writeOptions + "&_pragma=foreign_keys(0)"
)

func openSQLite(ctx context.Context, dataDir string) (*DB, error) {
	path, err := createPrivately(dataDir)
	if err != nil {
		return nil, unavailable(err, "create the database")
	}
	if err := migrateSQLite(ctx, path, migrations); err != nil {
		return nil, unavailable(err, "open "+path)
	}
	writer, err := sqlitePool(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	readers, err := sqlitePool(path, readerOptions, sqliteReaders)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return newDB(dialect.SQLite, writer, readers), nil
}

// createPrivately makes the file before SQLite can, which gives its log files the same mode.
// It never opens an existing one: closing it would drop this process's locks on it.
func createPrivately(dataDir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dataDir, sqliteFile))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return path, nil
	}
	if err != nil {
		return "", err
	}
	return path, file.Close()
}

func sqlitePool(path, options string, size int) (*sql.DB, error) {
	source := url.URL{Scheme: "file", Path: path, RawQuery: options}
	connector, err := sqlite.NewConnector(source.String())
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(preparing{connector})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}
