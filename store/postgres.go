package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"entgo.io/ent/dialect"
	"github.com/google/uuid"
	"github.com/lib/pq"

	"rouse/fault"
)

const (
	// postgresPool leaves room for four nodes under Postgres's default of 100 connections.
	postgresPool     = 20
	postgresIdleTime = 5 * time.Minute
)

// defaultOptions apply unless the URL has its own.
var defaultOptions = map[string]string{
	"connect_timeout": "10",
	// This frees the locks of a frozen node that no other is there to evict.
	"idle_in_transaction_session_timeout": "30s",
}

func openPostgres(ctx context.Context, nodeID uuid.UUID, databaseURL string) (*DB, error) {
	source, err := postgresSource(databaseURL)
	if err != nil {
		return nil, err
	}
	config, err := pq.NewConfig(source)
	if err != nil {
		return nil, fault.New(fault.BadInput, "the database URL: %w", err)
	}
	config.ApplicationName = sessionName(nodeID)
	connector, err := pq.NewConnectorConfig(config)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(postgresPool)
	pool.SetMaxIdleConns(postgresPool)
	pool.SetConnMaxIdleTime(postgresIdleTime)

	if err := pool.PingContext(ctx); err != nil {
		address := net.JoinHostPort(config.Host, fmt.Sprint(config.Port))
		return nil, errors.Join(unavailable(err, "connect to Postgres at "+address), pool.Close())
	}
	if err := migratePostgres(ctx, pool); err != nil {
		return nil, errors.Join(unavailable(err, "migrate Postgres"), pool.Close())
	}
	db := newDB(dialect.Postgres, pool, pool)
	db.source = source
	if db.relay, err = startRelay(ctx, source, pool, db.hub); err != nil {
		return nil, errors.Join(unavailable(err, "listen to Postgres"), pool.Close())
	}
	return db, nil
}

// postgresSource checks the URL without quoting it. A password with a bare / ? or #
// can parse as a port, a path or an option, which later errors would show; its @ gives it away.
func postgresSource(databaseURL string) (string, error) {
	malformed := fault.New(fault.BadInput,
		"the database URL is malformed: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode any of @ / ? # %% within a part")
	parsed, err := url.Parse(databaseURL)
	if err != nil || strings.Contains(parsed.EscapedPath()+parsed.RawQuery+parsed.Fragment, "@") {
		return "", malformed
	}
	options, err := url.ParseQuery(parsed.RawQuery)
	if err != nil {
		return "", malformed
	}
	for name, value := range defaultOptions {
		if !options.Has(name) {
			options.Set(name, value)
		}
	}
	parsed.RawQuery = options.Encode()
	return parsed.String(), nil
}
