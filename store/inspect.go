package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"

	"entgo.io/ent/dialect"
	"github.com/lib/pq"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"rouse/fault"
)

// Inspection is a database as it was found.
type Inspection struct {
	// Where names it, without a password.
	Where string
	// Version is its schema's, and Known is the one that Open would bring it to.
	Version, Known int64
	// DB refuses every write, and must be closed. It is nil while Version is 0.
	DB *DB
}

// Inspect is Open for looking only: it creates and migrates nothing, and does not disturb a server.
// Like Open, it fails with fault.Conflict if a newer Rouse has migrated the database.
func Inspect(ctx context.Context, dataDir, databaseURL string) (Inspection, error) {
	switch {
	case databaseURL == "":
		return inspectSQLite(ctx, dataDir)
	case strings.HasPrefix(databaseURL, "postgres://"), strings.HasPrefix(databaseURL, "postgresql://"):
		return inspectPostgres(ctx, databaseURL)
	}
	return Inspection{}, fault.New(fault.BadInput, "the database URL must start with postgres:// or postgresql://, or be empty for SQLite")
}

func inspectSQLite(ctx context.Context, dataDir string) (Inspection, error) {
	path, err := filepath.Abs(filepath.Join(dataDir, sqliteFile))
	if err != nil {
		return Inspection{}, err
	}
	found := Inspection{Where: "SQLite in " + path}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	options := readerOptions + "&mode=ro"
	if _, err := os.Stat(path + "-wal"); errors.Is(err, fs.ErrNotExist) {
		// With no log the file is whole and unused, and any other reader would leave log files beside it.
		options += "&immutable=1"
	}
	pool, err := sqlitePool(path, options, 1)
	if err != nil {
		return found, err
	}
	return found.read(ctx, newDB(dialect.SQLite, pool, pool), "SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1")
}

func inspectPostgres(ctx context.Context, databaseURL string) (Inspection, error) {
	source, err := postgresSource(databaseURL)
	if err != nil {
		return Inspection{}, err
	}
	config, err := pq.NewConfig(source + "&default_transaction_read_only=on")
	if err != nil {
		return Inspection{}, fault.New(fault.BadInput, "the database URL: %w", err)
	}
	connector, err := pq.NewConnectorConfig(config)
	if err != nil {
		return Inspection{}, err
	}
	pool := sql.OpenDB(connector)
	found := Inspection{Where: "Postgres at " + net.JoinHostPort(config.Host, fmt.Sprint(config.Port))}
	return found.read(ctx, newDB(dialect.Postgres, pool, pool), "SELECT to_regclass($1) IS NOT NULL")
}

// read closes db unless it hands it on.
func (found Inspection) read(ctx context.Context, db *DB, hasTable string) (Inspection, error) {
	if err := found.compareVersions(ctx, db, hasTable); err != nil {
		return found, errors.Join(unavailable(err, "read "+found.Where), db.Close())
	}
	if found.Version == 0 {
		return found, db.Close()
	}
	found.DB = db
	return found, nil
}

// compareVersions asks the tables itself, since goose creates its own when it is asked.
func (found *Inspection) compareVersions(ctx context.Context, db *DB, hasTable string) error {
	pool := db.router.readers
	newest := func(table, column string) (version int64, err error) {
		var exists bool
		if err = pool.QueryRowContext(ctx, hasTable, table).Scan(&exists); exists {
			err = pool.QueryRowContext(ctx, "SELECT coalesce(max("+column+"), 0) FROM "+table).Scan(&version)
		}
		return version, err
	}
	files, err := migrations.ReadDir("migrations/" + db.Dialect())
	if err != nil {
		return err
	}
	for _, file := range files {
		if version, err := goose.NumericComponent(file.Name()); err == nil {
			found.Known = max(found.Known, version)
		}
	}
	if found.Version, err = newest(goose.DefaultTablename, "version_id"); err != nil {
		return err
	}
	if err := refuseNewer("schema", found.Version, found.Known); err != nil {
		return err
	}
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(pool)
	if db.Shared() {
		driver = riverdatabasesql.New(pool)
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	jobs, err := newest("river_migration", "version")
	if err != nil {
		return err
	}
	known := migrator.AllVersions()
	return refuseNewer("job queue", jobs, int64(known[len(known)-1].Version))
}
