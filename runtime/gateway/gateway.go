// Package gateway is the one door out of a run. It adds the credentials that the agent never holds,
// counts what the agent spends, and applies the rules for pushes and for the network.
//
//	/models/...          the run's model provider, in that vendor's protocol
//	/git/ID/...          git's smart HTTP protocol, for each of the run's repos
//	CONNECT, http://...  a proxy to the hosts on the allow-list
//
// The gateway stores nothing: every fact and decision comes from the callbacks in Config.
package gateway

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"rouse/fault"
)

// Config is what one run may do. Its callbacks are called concurrently. They must return once their
// context ends, and must not wait for Close, which waits for them.
type Config struct {
	// Models is nil if the run gets no model through the gateway.
	Models *Models
	Git    Git
	Egress Egress
	// Refused hears once of each request that a rule or a limit stopped, AllowPush and Permit included.
	// It does not hear of requests without the token, which anyone could have sent.
	Refused func(message string)
}

type limits struct {
	// requests counts tunnels too.
	requests  int
	pushBytes int64
	// linger is how long a model's response is read on, for its usage, after the client has left.
	linger time.Duration
}

var defaultLimits = limits{requests: 256, pushBytes: 1 << 30, linger: 30 * time.Second}

const (
	// maxSockets bounds idle and unauthenticated connections as well. Further ones wait.
	maxSockets     = 1024
	maxHeaderBytes = 256 << 10
	headerTimeout  = 30 * time.Second
)

// Gateway serves one run.
type Gateway struct {
	addr    string
	token   token
	refused func(message string)
	limits  limits

	models *modelProxy
	git    *gitServer
	egress *egressProxy
	// mounted holds the http.Handler of each further route, by path.
	mounted sync.Map

	server *http.Server
	loop   *loopListener
	cancel context.CancelFunc

	mu      sync.Mutex
	closed  bool
	active  int
	running sync.WaitGroup
}

// Serve answers on listener, under a new random token, until Close.
func Serve(listener net.Listener, cfg Config) *Gateway { return serve(listener, cfg, defaultLimits) }

func serve(listener net.Listener, cfg Config, limits limits) *Gateway {
	life, cancel := context.WithCancel(context.Background())
	g := &Gateway{
		addr: listener.Addr().String(), token: newToken(), refused: cfg.Refused, limits: limits,
		loop: newLoopListener(listener.Addr()), cancel: cancel,
	}
	g.models = newModelProxy(life, cfg.Models, g.report, limits.linger)
	g.git = newGitServer(cfg.Git, g.report, limits.pushBytes)
	g.egress = newEgressProxy(cfg.Egress, g.report)
	g.server = &http.Server{
		Handler:           http.HandlerFunc(g.handle),
		BaseContext:       func(net.Listener) context.Context { return life },
		ReadHeaderTimeout: headerTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
	}
	// Each ends when its listener closes, after which there is nobody to tell.
	g.running.Go(func() { _ = g.server.Serve(netutil.LimitListener(listener, maxSockets)) })
	g.running.Go(func() { _ = g.server.Serve(g.loop) })
	return g
}

// Close kills the token, closes the listener and cuts every stream and tunnel. When it returns, every
// response has been metered and no callback is running. It may be called more than once.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	// Connections go first, so that no client takes a cancelled response for a complete one.
	_ = g.server.Close()
	g.cancel()
	g.running.Wait()
}

// Mount serves one more path, behind the token and until Close, and returns its URL.
func (g *Gateway) Mount(path string, handler http.Handler) string {
	g.mounted.Store(path, handler)
	return g.URL() + path
}

func (g *Gateway) handle(w http.ResponseWriter, r *http.Request) {
	tunnel := r.Method == http.MethodConnect
	proxied := tunnel || r.URL.IsAbs()
	// Some clients use the proxy for every address, the gateway's own included.
	outward := proxied && !g.isSelf(r.URL.Host)
	forModels := !outward && strings.HasPrefix(r.URL.Path, modelsPrefix+"/")
	fail := failInText
	if forModels {
		fail = g.models.fail
	}

	if !g.token.take(r) {
		err := fault.New(fault.Unauthenticated, "this run's gateway token is missing or wrong: it is in ROUSE_GATEWAY_TOKEN")
		if proxied {
			w.Header().Set("Proxy-Authenticate", `Basic realm="rouse"`)
			http.Error(w, err.Error(), http.StatusProxyAuthRequired)
		} else {
			fail(w, err)
		}
		return
	}
	open, room := g.enter()
	if !open {
		panic(http.ErrAbortHandler)
	}
	defer g.leave()

	switch mounted, _ := g.mounted.Load(r.URL.Path); {
	case !room:
		err := fault.New(fault.LimitExceeded, "this run already has %d connections open through its gateway: close some first", g.limits.requests)
		fail(w, statusError{http.StatusTooManyRequests, g.report(err)})
	case outward:
		g.egress.ServeHTTP(w, r)
	case tunnel:
		g.loop.adopt(w)
	case forModels:
		g.models.ServeHTTP(w, r)
	case strings.HasPrefix(r.URL.Path, gitPrefix):
		g.git.ServeHTTP(w, r)
	case mounted != nil:
		mounted.(http.Handler).ServeHTTP(w, r)
	default:
		fail(w, fault.New(fault.NotFound, "the gateway serves %s/ and %s, and is an HTTP proxy", modelsPrefix, gitPrefix))
	}
}

func (g *Gateway) isSelf(host string) bool {
	_, port, _ := net.SplitHostPort(g.addr)
	return host == g.addr || host == "localhost:"+port
}

// enter counts a request, which must leave if the gateway was open.
func (g *Gateway) enter() (open, room bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return false, false
	}
	g.running.Add(1)
	g.active++
	return true, g.active <= g.limits.requests
}

func (g *Gateway) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.active--
	g.running.Done()
}

// slots bounds how many requests do one costly thing at once. The others wait.
type slots chan struct{}

func (s slots) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s slots) release() { <-s }
