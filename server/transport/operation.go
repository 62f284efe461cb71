package transport

import (
	"cmp"
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"

	"rouse/fault"
	"rouse/graph/subscription"
)

func (h *Handler) authenticate(ctx context.Context, token string) (viewer context.Context, err error) {
	defer h.rescue(ctx, &err)
	return h.opts.Authenticate(ctx, token)
}

// prepare checks a request against the limits and the schema. It runs no resolver.
func (h *Handler) prepare(ctx context.Context, req request) (op *graphql.OperationContext, err error) {
	defer h.rescue(ctx, &err)
	doc, err := h.documents.load(req.Query)
	if err != nil {
		return nil, err
	}
	operation := doc.Operations.ForName(req.OperationName)
	switch {
	case len(doc.Operations) == 0:
		return nil, invalid(errcode.ValidationFailed, gqlerror.Errorf("the query has no operation"))
	case operation == nil && req.OperationName == "":
		return nil, invalid(errcode.ValidationFailed, gqlerror.Errorf(`the query has several operations; choose one with "operationName"`))
	case operation == nil:
		return nil, invalid(errcode.ValidationFailed, gqlerror.Errorf("the query has no operation named %q", req.OperationName))
	}
	variables, err := validator.VariableValues(h.documents.schema, operation, req.Variables)
	if err != nil {
		return nil, invalid(errcode.ValidationFailed, gqlerror.WrapIfUnwrapped(err))
	}
	op = &graphql.OperationContext{
		RawQuery:      req.Query,
		OperationName: req.OperationName,
		Variables:     variables,
		Extensions:    req.Extensions,
		Doc:           doc,
		Operation:     operation,
		RecoverFunc:   h.opts.Recover,
		ResolverMiddleware: func(ctx context.Context, next graphql.Resolver) (any, error) {
			return next(ctx)
		},
		RootResolverMiddleware: func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
			return next(ctx)
		},
	}
	if h.opts.Admit != nil {
		err = h.opts.Admit(ctx, op)
	}
	return op, err
}

// execute calls began once a subscription's resolver has returned, and deliver with each result as one line of
// JSON, which it must not change. The next result is not asked for until deliver returns, so a slow client holds one.
// more promises that another result, or the end, follows with no wait. Nil means normal completion.
func (h *Handler) execute(ctx context.Context, op *graphql.OperationContext, began func(), deliver func(result []byte, more bool)) (err error) {
	ctx, feed := subscription.Expect(ctx)
	defer h.rescue(ctx, &err)
	next, ctx := h.executor.DispatchOperation(ctx, op)
	began()
	if feed.Events == nil {
		result, _, err := respond(ctx, next)
		if isSubscription(op) && ctx.Err() != nil {
			return interruption(ctx)
		}
		if err == nil {
			deliver(result, false)
		}
		return err
	}

	audience, leave := h.audiences.join(feed.Stream, op)
	defer leave()
	executeEvent := func() (outcome, error) {
		feed.Load()
		subscriber := &observed{Context: ctx}
		result, faultless, err := respond(subscriber, next)
		// An event resolved in an ended context may be partial, and a client would resume after it.
		return outcome{result: result, impersonal: faultless && !subscriber.consulted.Load()}, cmp.Or(ctx.Err(), err)
	}
	for place, failure := range feed.Events {
		var made outcome
		if err = failure; err == nil {
			made, err = audience.outcome(place.Seq, executeEvent)
		}
		if err != nil {
			break
		}
		// After a result that needed the database, the next is likely to take a while too.
		deliver(made.result, place.More && made.impersonal)
	}
	// A resolver that fails once ctx has ended is most likely only reporting that.
	if ctx.Err() != nil {
		return interruption(ctx)
	}
	return err
}

// respond executes a query, a mutation or one event. It fails if that gives no data.
func respond(ctx context.Context, next graphql.ResponseHandler) (result []byte, faultless bool, err error) {
	response := next(ctx)
	switch {
	case response == nil:
		return nil, false, interruption(ctx)
	case response.Data == nil && len(response.Errors) > 0:
		return nil, false, response.Errors
	}
	// Encoding copies the data out of a buffer that gqlgen reuses for the next event.
	result, err = encode(response)
	return result, len(response.Errors) == 0, err
}

func interruption(ctx context.Context) error {
	if cause, ok := errors.AsType[*fault.Error](context.Cause(ctx)); ok {
		return cause
	}
	return fault.New(fault.Unavailable, "the operation was interrupted")
}

func isSubscription(op *graphql.OperationContext) bool {
	return op.Operation.Operation == ast.Subscription
}

// rescue turns a panic into an error. A socket's goroutines have no other guard.
func (h *Handler) rescue(ctx context.Context, err *error) {
	if value := recover(); value != nil {
		*err = h.opts.Recover(ctx, value)
	}
}
