package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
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
	type Event { seq: Int, viewer: String, broken: String, echo(value: Any): Any }
	type Mutation { touch: String }
	type Subscription { feed: Any, numbered(stream: Int! = 1, after: Int! = 0): Event, missing: Any, panics: Any }
`})

const (
	goodToken  = "good"
	otherToken = "other"
	feedQuery  = "subscription { feed }"
)

type viewerKey struct{}

// fixture is a Handler on loopback, with a schema whose subscriptions the test drives.
type fixture struct {
	handler  *Handler
	server   *httptest.Server
	feeds    chan *feed
	executed atomic.Int32
	revoked  atomic.Bool
	// rendered counts the events that were executed.
	rendered atomic.Int32
}

// feed is the resolver's end of one subscription.
type feed struct {
	ctx    context.Context
	events chan string
	revoke context.CancelCauseFunc
	// more is what `numbered` says of each event.
	more    atomic.Bool
	failure error
}

type revokeKey struct{}

func (f *feed) fail(err error) {
	f.failure = err
	close(f.events)
}

func (f *feed) items(yield func(string, error) bool) {
	for {
		select {
		case event, open := <-f.events:
			if !open && f.failure != nil {
				yield("", f.failure)
			}
			if !open || !yield(event, nil) {
				return
			}
		case <-f.ctx.Done():
			return
		}
	}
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
	name := "ada"
	switch {
	case token == otherToken:
		name = "bob"
	case token == "outage":
		return nil, errors.New("the database is down")
	case token == "panic":
		panic("in Authenticate")
	case token != goodToken || f.revoked.Load():
		return nil, fault.New(fault.Unauthenticated, "unknown token")
	}
	ctx, revoke := context.WithCancelCause(context.WithValue(ctx, viewerKey{}, name))
	return context.WithValue(ctx, revokeKey{}, revoke), nil
}

func (f *fixture) exec(ctx context.Context) graphql.ResponseHandler {
	f.executed.Add(1)
	op := graphql.GetOperationContext(ctx)
	if isSubscription(op) {
		return f.subscribe(ctx, graphql.CollectFields(op, op.Operation.SelectionSet, nil)[0])
	}
	return func(ctx context.Context) *graphql.Response {
		return &graphql.Response{Data: object(ctx, op.Operation.SelectionSet, nil)}
	}
}

func object(ctx context.Context, selections ast.SelectionSet, seq json.RawMessage) []byte {
	op, data := graphql.GetOperationContext(ctx), map[string]any{}
	for _, field := range graphql.CollectFields(op, selections, []string{"Query", "Mutation", "Event"}) {
		data[field.Alias] = nil
		switch {
		case field.IsDeferred():
			delete(data, field.Alias)
		case field.Name == "seq":
			data[field.Alias] = seq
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
	return text
}

// subscribe reuses one buffer between events, as generated code does. The events of `numbered` are their numbers.
func (f *fixture) subscribe(ctx context.Context, field graphql.CollectedField) graphql.ResponseHandler {
	switch field.Name {
	case "missing":
		graphql.AddError(ctx, fault.New(fault.NotFound, "no such run"))
		return nil
	case "panics":
		return func(context.Context) *graphql.Response { panic("in a subscription") }
	}
	driven := &feed{ctx: ctx, events: make(chan string), revoke: ctx.Value(revokeKey{}).(context.CancelCauseFunc)}
	source := subscription.Source[string, string]{Items: driven.items, Convert: func(event string) string { return event }}
	if field.Name == "numbered" {
		source.Stream = uuid.NewSHA1(uuid.Nil, fmt.Append(nil, field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)["stream"]))
		source.Place = func(event string) subscription.Place {
			seq, _ := strconv.Atoi(event)
			return subscription.Place{Seq: seq, More: driven.more.Load()}
		}
	}
	loaded := subscription.Serve(ctx, source)
	f.feeds <- driven
	var buffer bytes.Buffer
	return func(ctx context.Context) *graphql.Response {
		f.rendered.Add(1)
		event := <-loaded
		if field.Name == "numbered" {
			event = string(object(ctx, field.Selections, json.RawMessage(event)))
		}
		buffer.Reset()
		buffer.WriteString(`{"` + field.Alias + `":` + event + `}`)
		return &graphql.Response{Data: buffer.Bytes()}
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
