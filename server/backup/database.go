package backup

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rouse/fault"
)

const sqliteFile = "rouse.db"

// libpqOptions are those of a URL's options that Postgres's own programs take, and that hold no secret.
var libpqOptions = []string{"host", "hostaddr", "port", "user", "dbname", "options", "connect_timeout", "sslmode", "sslcert", "sslkey", "sslrootcert", "sslsni", "target_session_attrs"}

// dumpDatabase writes the database as it was at one moment, and holds up no writer.
func dumpDatabase(ctx context.Context, from Place, file string) error {
	if from.Database != "" {
		return runPostgres(ctx, "pg_dump", from.Database, "--format=custom", "--compress=0", "--file="+file)
	}
	source := url.URL{Scheme: "file", Path: filepath.Join(from.Data, sqliteFile), RawQuery: "mode=rw&_pragma=busy_timeout(10000)"}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO $1", file)
	return errors.Join(err, db.Close())
}

// loadDatabase takes a dump that lies where SQLite's file belongs.
func loadDatabase(ctx context.Context, to Place, dump string) error {
	if to.Database == "" {
		return nil
	}
	if err := runPostgres(ctx, "pg_restore", to.Database, "--single-transaction", "--no-owner", "--no-privileges", dump); err != nil {
		return err
	}
	return os.Remove(dump)
}

// runPostgres passes the password in the environment, since any user can read a command line.
func runPostgres(ctx context.Context, program, databaseURL string, arguments ...string) error {
	address, err := url.Parse(databaseURL)
	if err != nil {
		return fault.New(fault.BadInput, "the database URL is malformed")
	}
	options := address.Query()
	password, _ := address.User.Password()
	password = cmp.Or(options.Get("password"), password, os.Getenv("PGPASSWORD"))
	if address.User != nil {
		address.User = url.User(address.User.Username())
	}
	maps.DeleteFunc(options, func(name string, _ []string) bool { return !slices.Contains(libpqOptions, name) })
	// libpq does not read a plus as a space.
	address.RawQuery = strings.ReplaceAll(options.Encode(), "+", "%20")

	command := exec.CommandContext(ctx, program, append([]string{"--no-password", "--dbname=" + address.String()}, arguments...)...)
	// The server's own driver requires TLS unless it is told otherwise.
	command.Env = append(os.Environ(), "PGPASSWORD="+password, "PGSSLMODE="+cmp.Or(os.Getenv("PGSSLMODE"), "require"))
	output, err := command.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return fault.New(fault.Unavailable, "%s is not on PATH; install Postgres's client programs, in a version no older than the database's", program)
	} else if err != nil {
		return fault.New(fault.Unavailable, "%s failed: %w: %.2000s", program, err, bytes.TrimSpace(output))
	}
	return nil
}
