package main

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	atlas "ariga.io/atlas/sql/migrate"
	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"entgo.io/ent/dialect/sql/schema"
	_ "github.com/lib/pq"  // Registers the "postgres" driver.
	_ "modernc.org/sqlite" // Registers the "sqlite" driver.
)

// missingStatements replays the migrations of dir on an empty database, SQLite if the URL
// is empty, and returns the SQL that takes the result to the given tables.
func missingStatements(ctx context.Context, dir, databaseURL string, tables []*schema.Table) (string, error) {
	history, err := readHistory(dir)
	if err != nil {
		return "", err
	}
	driver, err := openScratch(databaseURL)
	if err != nil {
		return "", err
	}
	defer driver.Close()
	var plan planText
	differ, err := schema.NewMigrate(driver, schema.WithDir(history), schema.WithMigrationMode(schema.ModeReplay),
		schema.WithFormatter(&plan), schema.WithDropColumn(true), schema.WithDropIndex(true))
	if err != nil {
		return "", err
	}
	if err := differ.NamedDiff(ctx, "next", tables...); err != nil {
		return "", err
	}
	return plan.String(), nil
}

func openScratch(databaseURL string) (*entsql.Driver, error) {
	if databaseURL != "" {
		return entsql.Open(dialect.Postgres, databaseURL)
	}
	// Connections to one name in the memdb file system share a database.
	pool, err := sql.Open("sqlite", "file:/scratch?vfs=memdb&_pragma=foreign_keys(1)")
	if err != nil {
		return nil, err
	}
	return entsql.OpenDB(dialect.SQLite, pool), nil
}

// handWritten marks a migration that changes the shape of none of Ent's tables. Atlas could not
// replay its triggers and virtual tables, and has no need to.
const handWritten = "-- Written by hand: migrategen skips this file."

// readHistory copies the generated migrations to memory, where the checksum file that Atlas wants can live.
func readHistory(dir string) (atlas.Dir, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.sql"))
	if err != nil {
		return nil, err
	}
	history := &atlas.MemDir{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if strings.Contains(string(content), handWritten) {
			continue
		}
		if err := history.WriteFile(filepath.Base(path), content); err != nil {
			return nil, err
		}
	}
	sum, err := history.Checksum()
	if err != nil {
		return nil, err
	}
	return history, atlas.WriteSumFile(history, sum)
}

// planText is a formatter that keeps the plan's SQL and makes no file.
type planText struct{ strings.Builder }

func (p *planText) Format(plan *atlas.Plan) ([]atlas.File, error) {
	for _, change := range plan.Changes {
		fmt.Fprintf(p, "%s;\n", change.Cmd)
	}
	return nil, nil
}
