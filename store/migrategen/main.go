// Command migrategen writes the next migration, for SQLite and for Postgres, from the Ent schema.
// It writes nothing when the migrations already match. It runs from the root of the repository:
//
//	go run ./store/migrategen add_tickets
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"entgo.io/ent/dialect/sql/schema"

	"rouse/ent/migrate"
	"rouse/test/dbtest/pgserver"
)

const migrationsDir = "store/migrations"

var validName = regexp.MustCompile(`^[a-z0-9_]{1,64}$`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || !validName.MatchString(os.Args[1]) {
		log.Fatal("usage: go run ./store/migrategen NAME, with up to 64 of a-z, 0-9 and _")
	}
	if _, err := os.Stat(filepath.Dir(migrationsDir)); err != nil {
		log.Fatal("run migrategen from the root of the repository")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(name string) error {
	server, err := pgserver.Start()
	if err != nil {
		return err
	}
	defer server.Stop()
	postgresURL, _, err := server.CreateDatabase()
	if err != nil {
		return err
	}
	written, err := generate(context.Background(), migrationsDir, name, postgresURL, migrate.Tables)
	for _, path := range written {
		fmt.Println(path)
	}
	return err
}

// generate gives both dialects a file if either needs one, so that a version means the same on both.
func generate(ctx context.Context, root, name, postgresURL string, tables []*schema.Table) (written []string, err error) {
	dirs := []string{filepath.Join(root, "sqlite"), filepath.Join(root, "postgres")}
	statements := make([]string, len(dirs))
	for i, databaseURL := range []string{"", postgresURL} {
		if statements[i], err = missingStatements(ctx, dirs[i], databaseURL, tables); err != nil {
			return nil, fmt.Errorf("%s: %w", dirs[i], err)
		}
	}
	if strings.Join(statements, "") == "" {
		return nil, nil
	}
	version, err := nextVersion(root)
	if err != nil {
		return nil, err
	}
	for i, dir := range dirs {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return written, err
		}
		path := filepath.Join(dir, fmt.Sprintf("%05d_%s.sql", version, name))
		if err := os.WriteFile(path, []byte("-- +goose Up\n"+statements[i]), 0o644); err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, nil
}

func nextVersion(root string) (int, error) {
	paths, err := filepath.Glob(filepath.Join(root, "*", "*.sql"))
	if err != nil {
		return 0, err
	}
	last := 0
	for _, path := range paths {
		prefix, _, _ := strings.Cut(filepath.Base(path), "_")
		version, err := strconv.Atoi(prefix)
		if err != nil {
			return 0, fmt.Errorf("%s does not start with a version", path)
		}
		last = max(last, version)
	}
	return last + 1, nil
}
