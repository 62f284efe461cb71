// Package transport serves a GraphQL schema at one route: over HTTP GET and
// POST, server-sent events, and both WebSocket protocols.
//
// gqlgen executes the operations. Its own transports are not used, as they have
// no write deadlines and cannot fail an event stream once it has begun.
// A subscription's resolver must use subscription.Serve.
package transport

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/gorilla/websocket"

	"rouse/fault"
)

// closeGrace is how long a connection that is being ended has to take its last words.
const closeGrace = 2 * time.Second

var errShutdown = fault.New(fault.Unavailable, "the server is shutting down; reconnect and subscribe again")

// Options configure a Handler. Only Authenticate is required.
type Options struct {
	// Authenticate turns a bearer token, which may be empty, into a child of ctx
	// that carries the viewer. It is called for every HTTP request, at
	// connection_init, and again for each operation on a socket; ctx ends when
	// that does. An UNAUTHENTICATED fault is answered with 401 or close code 4403,
	// any other error with 503 or 1013. RATE_LIMITED is answered with 429, and on
	// an open socket it fails only its operation.
	//
	// Cancelling the returned context fails the operation, with the cause if that is a fault.
	Authenticate func(ctx context.Context, token string) (context.Context, error)

	// Admit may refuse a valid operation before it runs. ctx is Authenticate's, and ends when the operation does.
	Admit func(ctx context.Context, op *graphql.OperationContext) error

	// AllowOrigin vets WebSocket upgrades. If nil, an Origin must match the Host.
	AllowOrigin func(r *http.Request) bool

	// Present sees every error except those in a document or its variables, some
	// of them outside any operation. It must not return nil. An error that it
	// leaves without extensions.code gets its fault code.
	Present graphql.ErrorPresenterFunc
	Recover graphql.RecoverFunc

	// Around wraps each valid operation, the first outermost. An operation's context ends when it does.
	// The handler that one returns is not called for a result that another subscription shares.
	Around []graphql.OperationMiddleware

	// WriteTimeout drops a client that takes longer to accept one message. Zero means 30 s.
	WriteTimeout time.Duration
	// KeepAlive is the time between pings or comments on a stream. Zero means 15 s.
	KeepAlive time.Duration
}

// Handler is the GraphQL endpoint. Middleware that wraps its ResponseWriter
// must keep it usable by http.ResponseController.
type Handler struct {
	opts        Options
	executor    *executor.Executor
	documents   *documents
	audiences   audiences
	initTimeout time.Duration

	admission  sync.Mutex // orders streams.Add before streams.Wait
	streams    sync.WaitGroup
	serving    context.Context
	endStreams context.CancelFunc
}

// New serves schema, with introspection on.
func New(schema graphql.ExecutableSchema, opts Options) *Handler {
	opts.WriteTimeout = cmp.Or(opts.WriteTimeout, 30*time.Second)
	opts.KeepAlive = cmp.Or(opts.KeepAlive, 15*time.Second)
	if opts.Present == nil {
		opts.Present = graphql.DefaultErrorPresenter
	}
	if opts.Recover == nil {
		opts.Recover = graphql.DefaultRecover
	}
	h := &Handler{
		opts:        opts,
		executor:    executor.New(schema),
		documents:   newDocuments(schema.Schema()),
		initTimeout: 10 * time.Second,
	}
	h.executor.SetErrorPresenter(h.present)
	h.executor.SetRecoverFunc(opts.Recover)
	for _, middleware := range opts.Around {
		h.executor.AroundOperations(middleware)
	}
	h.serving, h.endStreams = context.WithCancel(context.Background())
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if websocket.IsWebSocketUpgrade(r) {
		h.serveSocket(w, r)
		return
	}
	h.serveRequest(w, r)
}

// Shutdown ends every socket and event stream in a way that tells its client to
// reconnect, and waits for them or for ctx. Later ones end the same way at once.
// Queries and mutations over HTTP go on, so call it before http.Server.Shutdown.
func (h *Handler) Shutdown(ctx context.Context) error {
	h.admission.Lock()
	h.endStreams()
	h.admission.Unlock()

	ended := make(chan struct{})
	go func() {
		h.streams.Wait()
		close(ended)
	}()
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// admit has Shutdown cancel a stream with errShutdown and wait until it is released.
func (h *Handler) admit(cancel context.CancelCauseFunc) (release func()) {
	h.admission.Lock()
	defer h.admission.Unlock()
	if h.serving.Err() != nil {
		cancel(errShutdown)
		return func() {}
	}
	h.streams.Add(1)
	stop := context.AfterFunc(h.serving, func() { cancel(errShutdown) })
	return func() {
		stop()
		h.streams.Done()
	}
}

// keepAlive calls beat at the keep-alive interval until ctx ends.
func (h *Handler) keepAlive(ctx context.Context, beat func()) {
	ticker := time.NewTicker(h.opts.KeepAlive)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			beat()
		case <-ctx.Done():
			return
		}
	}
}

// AdviseRetry adds the header that goes with a RATE_LIMITED fault.
func AdviseRetry(w http.ResponseWriter, err error) {
	if fault.CodeOf(err) == fault.RateLimited {
		w.Header().Set("Retry-After", "1")
	}
}

// BearerToken returns the token in r's Authorization header, or "" if it has none.
func BearerToken(r *http.Request) string {
	token, _ := cutBearer(r.Header.Get("Authorization"))
	return token
}

func cutBearer(credentials string) (token string, found bool) {
	scheme, token, _ := strings.Cut(strings.TrimSpace(credentials), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false
	}
	return strings.TrimSpace(token), true
}
