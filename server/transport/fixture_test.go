package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"go.uber.org/goleak"

	"rouse/fault"
	"rouse/graph/subscription"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var testSchema = gqlparser.MustLoadSchema(&ast.Source{Input: `
	scalar Any
	type Query { viewer: String, echo(value: Any): Any, self: Query, broken: String, panics: String }
	type Mutation { touch: String }
	type Subscription { feed: Any, missing: Any, panics: Any }
`})

const (
	goodToken = "good"
	feedQuery = "subscription { feed }"
)

type viewerKey struct{}

// fixture is a Handler on loopback, with a schema whose subscriptions the test drives.
type fixture struct {
	handler  *Handler
	server   *httptest.Server
	feeds    chan *feed
	executed atomic.Int32
	revoked  atomic.Bool
}

// feed is the resolver's end of one subscription.
type feed struct {
	ctx    context.Context
	events chan string
	revoke context.CancelCauseFunc
}

type revokeKey struct{}

func (f *feed) fail(err error) {
	subscription.Fail(f.ctx, err)
	close(f.events)
}

func serve(t *testing.T, opts Options) *fixture {
	f := newFixture(t, opts)
	f.server.Start()
	return f
}

func newFixture(t *testing.T, opts Options) *fixture {
	f := &fixture{feeds: make(chan *feed, 2*maxOperations)}
	opts.Authenticate = f.authenticate
	opts.Recover = func(_ context.Context, value any) error { return fmt.Errorf("panic: %v", value) }
	opts.Present = func(ctx context.Context, err error) *gqlerror.Error {
		shown := graphql.DefaultErrorPresenter(ctx, err)
		if fault.CodeOf(err) == fault.Internal {
			shown.Message = "masked"
		}
		return shown
	}
	f.handler = New(&graphql.ExecutableSchemaMock{SchemaFunc: func() *ast.Schema { return testSchema }, ExecFunc: f.exec}, opts)
	f.server = httptest.NewUnstartedServer(f.handler)
	t.Cleanup(func() {
		require.NoError(t, f.handler.Shutdown(context.Background()))
		f.server.Close()
	})
	return f
}

func (f *fixture) authenticate(ctx context.Context, token string) (context.Context, error) {
	switch {
	case token == "outage":
		return nil, errors.New("the database is down")
	case token == "panic":
		panic("in Authenticate")
	case token != goodToken || f.revoked.Load():
		return nil, fault.New(fault.Unauthenticated, "unknown token")
	}
	ctx, revoke := context.WithCancelCause(context.WithValue(ctx, viewerKey{}, "ada"))
	return context.WithValue(ctx, revokeKey{}, revoke), nil
}

func (f *fixture) exec(ctx context.Context) graphql.ResponseHandler {
	f.executed.Add(1)
	op := graphql.GetOperationContext(ctx)
	fields := graphql.CollectFields(op, op.Operation.SelectionSet, nil)
	if isSubscription(op) {
		return f.subscribe(ctx, fields[0].Name)
	}
	return func(ctx context.Context) *graphql.Response {
		data := map[string]any{}
		for _, field := range fields {
			data[field.Alias] = nil
			switch {
			case field.IsDeferred():
				delete(data, field.Alias)
			case field.Name == "viewer", field.Name == "touch":
				data[field.Alias] = ctx.Value(viewerKey{})
			case field.Name == "echo":
				data[field.Alias] = field.ArgumentMap(op.Variables)["value"]
			case field.Name == "broken":
				graphql.AddError(ctx, errors.New("a secret"))
			case field.Name == "panics":
				panic("in a resolver")
			}
		}
		text, _ := json.Marshal(data)
		return &graphql.Response{Data: text}
	}
}

// subscribe reuses one buffer between events, as generated code does.
func (f *fixture) subscribe(ctx context.Context, field string) graphql.ResponseHandler {
	switch field {
	case "missing":
		graphql.AddError(ctx, fault.New(fault.NotFound, "no such run"))
		return nil
	case "panics":
		return func(context.Context) *graphql.Response { panic("in a subscription") }
	}
	source := &feed{ctx: ctx, events: make(chan string), revoke: ctx.Value(revokeKey{}).(context.CancelCauseFunc)}
	f.feeds <- source
	var buffer bytes.Buffer
	return func(ctx context.Context) *graphql.Response {
		buffer.Reset()
		select {
		case event, open := <-source.events:
			if open {
				buffer.WriteString(`{"feed":` + event + `}`)
				return &graphql.Response{Data: buffer.Bytes()}
			}
		case <-ctx.Done():
		}
		return nil
	}
}

type shownError struct {
	Message    string
	Extensions struct{ Code string }
}

type result struct {
	Data   json.RawMessage
	Errors []shownError
}

// code returns the code of the first error, or "" if there is none.
func (r result) code() string {
	if len(r.Errors) == 0 {
		return ""
	}
	return r.Errors[0].Extensions.Code
}

func parse[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &value), "%.200s", text)
	return value
}

func queryJSON(query string) string {
	text, _ := json.Marshal(request{Query: query})
	return string(text)
}
