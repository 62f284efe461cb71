// Package subscription lets a resolver end a subscription with an error.
// A channel can only be closed, which on its own reads as normal completion.
package subscription

import (
	"context"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
)

type failureKey struct{}

// Fail records why the subscription is ending. Call it with the resolver's
// context just before closing the channel: the client gets every event already
// sent, and then the error. The first error stands, and nil is no failure.
func Fail(ctx context.Context, err error) {
	if failure, ok := ctx.Value(failureKey{}).(*atomic.Pointer[error]); ok && err != nil {
		failure.CompareAndSwap(nil, new(graphql.ErrorOnPath(ctx, err)))
	}
}

// Watch is the transport's side of Fail. It returns the context to run one
// subscription in, and a function that reports its failure, if any.
func Watch(ctx context.Context) (context.Context, func() error) {
	var failure atomic.Pointer[error]
	return context.WithValue(ctx, failureKey{}, &failure), func() error {
		if err := failure.Load(); err != nil {
			return *err
		}
		return nil
	}
}
