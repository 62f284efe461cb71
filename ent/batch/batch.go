// Package batch reads a GraphQL field for all the rows of a list at once.
//
// A row's siblings are the rows at the same place in the response, whatever the indexes on the way:
// every run of every conversation of a page. All are known before the first is resolved, so the first
// to want a field reads it for the rest, and nothing waits on a timer. What was read is kept by place
// and for one response, so it never reaches another viewer, event, mutation or alias.
package batch

import (
	"context"
	"slices"
	"sync"

	"github.com/99designs/gqlgen/graphql"
)

// maxRows keeps a read within the parameters that both databases take in one statement.
const maxRows = 1000

type responseKey struct{}

// Begin returns the context to execute one response in. event is a subscription's, and otherwise nil.
func Begin(ctx context.Context, event any) context.Context {
	return context.WithValue(ctx, responseKey{}, &response{event: event})
}

// Resolves reports whether ctx is that of the field, and the field is wanted of several rows.
func Resolves(ctx context.Context, typeName, fieldName string) bool {
	field := graphql.GetFieldContext(ctx)
	if field == nil || field.Object != typeName || field.Field.Field == nil || field.Field.Name != fieldName {
		return false
	}
	r, _ := ctx.Value(responseKey{}).(*response)
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.above(field).several
}

// Load returns the value of ctx's field for a row. read is called for the row and its siblings, and
// returns a value for each, in order. A resolver may call Load once. Its siblings share any failure.
func Load[R comparable, V any](ctx context.Context, row R, read func(context.Context, []R) ([]V, error)) (value V, err error) {
	if all := shared(ctx, read); all != nil {
		values, err := all()
		if err != nil {
			return value, err
		}
		if found, ok := values[row]; ok {
			return found.(V), nil
		}
	}
	values, err := read(ctx, []R{row})
	if err != nil {
		return value, err
	}
	return values[0], nil
}

// shared returns the one read of ctx's field for all siblings, or nil for a row that has none.
func shared[R comparable, V any](ctx context.Context, read func(context.Context, []R) ([]V, error)) func() (map[any]any, error) {
	r, _ := ctx.Value(responseKey{}).(*response)
	field := graphql.GetFieldContext(ctx)
	if r == nil || field == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	above := r.above(field)
	if !above.several {
		return nil
	}
	here := above.below(field)
	if here.read == nil {
		here.read = sync.OnceValues(func() (map[any]any, error) { return readAll(ctx, above.rows, read) })
	}
	return here.read
}

func readAll[R comparable, V any](ctx context.Context, siblings []any, read func(context.Context, []R) ([]V, error)) (map[any]any, error) {
	values := make(map[any]any, len(siblings))
	var rows []R
	for _, sibling := range siblings {
		_, repeated := values[sibling]
		if row, ok := sibling.(R); ok && !repeated {
			values[row], rows = nil, append(rows, row)
		}
	}
	for some := range slices.Chunk(rows, maxRows) {
		found, err := read(ctx, some)
		if err != nil {
			return nil, err
		}
		for i, row := range some {
			values[row] = found[i]
		}
	}
	return values, nil
}
