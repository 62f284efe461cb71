package store_test

import (
	"context"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/store"
	"rouse/test/dbtest"
)

func TestRefusalsAreNotTransient(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		row := db.Workspace.Create().SetName("a").SaveX(ctx)
		cancelled, cancel := context.WithCancel(ctx)
		cancel()
		for _, err := range []error{
			db.Workspace.Create().SetID(row.ID).SetName("twin").Exec(ctx),
			db.Workspace.DeleteOneID(uuid.New()).Exec(ctx),
			add(cancelled, db, "cancelled"),
		} {
			require.Error(t, err)
			require.False(t, store.Transient(err), err)
		}
		require.False(t, store.Transient(nil))
	})
}

func TestALostConnectionIsTransient(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	ctx, db, admin := system(t), dbtest.Open(t, databaseURL), bypass(t, "", databaseURL)
	row := db.Workspace.Create().SetName("a").SaveX(ctx)
	for step, next := range map[string]func(context.Context) error{
		"insert": func(ctx context.Context) error { return add(ctx, db, "lost") },
		"update": row.Update().SetName("lost").Exec,
		"commit": func(context.Context) error { return nil },
	} {
		err := db.Tx(ctx, func(ctx context.Context) error {
			dropConnections(t, admin)
			return next(ctx)
		})
		require.True(t, store.Transient(err), "%s: %v", step, err)
	}
	require.Equal(t, []string{"a"}, names(ctx, db))
}

func TestAFullOrLockedSQLiteIsTransient(t *testing.T) {
	ctx, dataDir := system(t), t.TempDir()
	db := open(t, dataDir, "")
	pragma := func(setting string) {
		require.NoError(t, db.Tx(ctx, func(ctx context.Context) error {
			_, err := store.SQLTx(ctx).Exec("PRAGMA " + setting)
			return err
		}))
	}
	write := func(ctx context.Context) error {
		require.NoError(t, add(ctx, db, "small"))
		return add(ctx, db, strings.Repeat("large", 100_000))
	}

	pragma("max_page_count = 1")
	err := db.Tx(ctx, write)
	require.True(t, store.Transient(err), err)
	require.Empty(t, names(ctx, db))
	pragma("max_page_count = 1000000")

	pragma("busy_timeout = 0")
	other := bypass(t, dataDir, "")
	_, err = other.Exec("BEGIN IMMEDIATE")
	require.NoError(t, err)
	err = db.Tx(ctx, write)
	require.True(t, store.Transient(err), err)
	_, err = other.Exec("ROLLBACK")
	require.NoError(t, err)

	require.NoError(t, db.Tx(ctx, write))
}
