// Package catalog manages what runs are made from: providers and their prices, repos, and agents.
package catalog

import (
	"context"
	"net/netip"

	"rouse/runtime/credential"
	"rouse/runtime/secret"
	"rouse/store"
)

// Options are the service's view of the host. All are required.
type Options struct {
	// Getenv reads the server's environment.
	Getenv func(string) string
	// Resolve returns every address of a host name.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	// Forge lends the credentials with which the server owner's sources are read.
	Forge *credential.Broker
}

// Service acts for the viewer in each call's context.
type Service struct {
	db      *store.DB
	secrets *secret.Box
	opts    Options
}

// New returns a service over db, which seals API keys with secrets.
func New(db *store.DB, secrets *secret.Box, opts Options) *Service {
	return &Service{db: db, secrets: secrets, opts: opts}
}

// inTx returns what change made, once it is committed.
func inTx[T any](ctx context.Context, db *store.DB, change func(context.Context) (*T, error)) (*T, error) {
	var result *T
	err := db.Tx(ctx, func(ctx context.Context) (err error) {
		result, err = change(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}
