package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"rouse/fault"
)

//go:embed migrations
var migrations embed.FS

// migrationLock is the key of a Postgres advisory lock: "rouse" in ASCII.
const migrationLock int64 = 0x726f757365

func migrateSQLite(ctx context.Context, path string, files fs.FS) error {
	pool, err := sqlitePool(path, migratorOptions, 1)
	if err != nil {
		return err
	}
	defer pool.Close()
	versions, err := database.NewStore(database.DialectSQLite3, goose.DefaultTablename)
	if err != nil {
		return err
	}
	if err := migrateTables(ctx, pool, keyChecking{versions}, files, "migrations/sqlite"); err != nil {
		return err
	}
	return migrateJobs(ctx, pool, riversqlite.New(pool))
}

// migratePostgres lets one node migrate at a time. An idle transaction holds the lock,
// so that it goes with the connection however this ends.
func migratePostgres(ctx context.Context, pool *sql.DB) error {
	lock, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Rollback() }()
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
		return err
	}
	defer keepBusy(ctx, lock)()
	versions, err := database.NewStore(database.DialectPostgres, goose.DefaultTablename)
	if err != nil {
		return err
	}
	if err := migrateTables(ctx, pool, versions, migrations, "migrations/postgres"); err != nil {
		return err
	}
	return migrateJobs(ctx, pool, riverdatabasesql.New(pool))
}

// keepBusy saves a transaction from the time-out for idle ones, for as long as this process runs.
func keepBusy(ctx context.Context, tx *sql.Tx) (stop func()) {
	done := make(chan struct{})
	var pinging sync.WaitGroup
	pinging.Go(func() {
		for {
			select {
			case <-time.After(time.Second):
				_, _ = tx.ExecContext(ctx, "SELECT 1") // A lost connection fails the migration too.
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		pinging.Wait()
	}
}

func migrateTables(ctx context.Context, pool *sql.DB, versions database.Store, files fs.FS, dir string) error {
	files, err := fs.Sub(files, dir)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectCustom, pool, files, goose.WithStore(versions))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if err := refuseNewer("schema", current, known); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func migrateJobs(ctx context.Context, pool *sql.DB, driver riverdriver.Driver[*sql.Tx]) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	var current int64
	if err := pool.QueryRowContext(ctx, "SELECT max(version) FROM river_migration").Scan(&current); err != nil {
		return err
	}
	known := migrator.AllVersions()
	return refuseNewer("job queue", current, int64(known[len(known)-1].Version))
}

func refuseNewer(part string, current, known int64) error {
	if current > known {
		return fault.New(fault.Conflict,
			"a newer Rouse has migrated the database: its %s is at version %d, and this build knows %d; upgrade Rouse", part, current, known)
	}
	return nil
}

// keyChecking fails a SQLite migration that breaks a foreign key. Goose records
// the version inside the migration's transaction, so the failure undoes it.
type keyChecking struct{ database.Store }

func (s keyChecking) Insert(ctx context.Context, tx database.DBTxConn, version database.InsertRequest) error {
	var child, parent string
	err := tx.QueryRowContext(ctx, `SELECT "table", parent FROM pragma_foreign_key_check`).Scan(&child, &parent)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return s.Store.Insert(ctx, tx, version)
	case err != nil:
		return err
	default:
		return fmt.Errorf("a row of %s refers to a missing row of %s", child, parent)
	}
}
