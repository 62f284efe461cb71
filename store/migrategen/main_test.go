package main

import (
	"os"
	"path/filepath"
	"testing"

	"entgo.io/ent/dialect/sql/schema"
	"entgo.io/ent/schema/field"
	"github.com/stretchr/testify/require"

	"rouse/ent/migrate"
	"rouse/test/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

func TestMigrationsMatchTheEntSchema(t *testing.T) {
	dbtest.EachUnmigrated(t, func(t *testing.T, databaseURL string) {
		dir := filepath.Join("..", "migrations", filepath.Base(t.Name()))
		missing, err := missingStatements(t.Context(), dir, databaseURL, migrate.Tables)
		require.NoError(t, err)
		require.Empty(t, missing, "run: go run ./store/migrategen NAME")
	})
}

func TestGenerateWritesOneVersionForEachChange(t *testing.T) {
	root, postgresURL := filepath.Join(t.TempDir(), "migrations"), dbtest.UnmigratedPostgres(t)
	step := func(name string, columns ...string) []string {
		table := schema.NewTable("notes").AddPrimary(&schema.Column{Name: "id", Type: field.TypeUUID})
		for _, column := range columns {
			table.AddColumn(&schema.Column{Name: column, Type: field.TypeString, Nullable: true})
		}
		written, err := generate(t.Context(), root, name, postgresURL, []*schema.Table{table})
		require.NoError(t, err)
		return written
	}
	both := func(name string) []string {
		return []string{filepath.Join(root, "sqlite", name), filepath.Join(root, "postgres", name)}
	}
	require.Equal(t, both("00001_initial.sql"), step("initial", "title"))
	require.Empty(t, step("same", "title"))
	require.Equal(t, both("00002_add_body.sql"), step("add_body", "title", "body"))
	require.Equal(t, both("00003_drop_title.sql"), step("drop_title", "body"))
	require.Empty(t, step("same", "body"))
}
