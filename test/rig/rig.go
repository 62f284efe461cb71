// Package rig starts real servers for tests, and talks to them as a client does.
package rig

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"rouse/runtime"
	"rouse/runtime/sandbox/supervisor"
	"rouse/server"
	"rouse/test/dbtest"
)

// Main is the TestMain of a package that uses the rig. It fails if a goroutine outlives the tests.
func Main(m *testing.M) {
	supervisor.Main()
	code := dbtest.Main(m)
	removeBinary()
	os.Exit(code)
}

// Options say how a server differs from `rouse serve` with no flags.
type Options struct {
	// Data defaults to a new directory. Give an earlier server's to restart it.
	Data string
	// Database is empty for SQLite.
	Database string
	Flags    []string
	// Env is added to an environment that holds only PATH and a fresh HOME.
	Env map[string]string
	// Hosts is all the DNS that a server in this process has.
	Hosts map[string]string
	// Routes is all that its egress proxy can dial. It maps an IP address and port to a test's own listener.
	Routes map[string]string
	// Clock is the silence watchdog's, for a server in this process.
	Clock runtime.Clock
}

// Server is a running server, and its owner's client.
type Server struct {
	*Client
	Data, Home string

	log  *logBuffer
	stop func()
}

// Start runs a server in this process, where the race detector and leak check see it, until the test ends.
func Start(t testing.TB, opts Options) *Server {
	t.Helper()
	s, err := TryStart(t, opts)
	require.NoError(t, err)
	return s
}

// TryStart is Start for a server that may refuse to.
func TryStart(t testing.TB, opts Options) (*Server, error) {
	t.Helper()
	s, arguments, env := prepare(t, opts)
	if opts.Data == "" && opts.Database == "" {
		// StartProcess still goes through a whole first start.
		dbtest.SeedSQLite(t, s.Data)
	}
	var config server.Config
	if _, err := kong.Must(&config, kong.Vars{"data_dir": ""}).Parse(arguments); err != nil {
		return nil, err
	}
	node, err := server.Start(t.Context(), config, server.Host{
		Getenv: func(name string) string { return env[name] }, Log: s.log, RetryDelay: time.Millisecond, Clock: opts.Clock,
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			target, ok := opts.Routes[address]
			if !ok {
				return nil, fmt.Errorf("no route to %s", address)
			}
			return new(net.Dialer).DialContext(ctx, network, target)
		},
		Resolve: func(_ context.Context, host string) ([]netip.Addr, error) {
			address, err := netip.ParseAddr(opts.Hosts[host])
			return []netip.Addr{address}, err
		},
	})
	if err != nil {
		return nil, err
	}
	s.started(t, func() {
		node.Drain(context.Background())
		node.Close()
	})
	return s, nil
}

func prepare(t testing.TB, opts Options) (s *Server, arguments []string, env map[string]string) {
	s = &Server{Data: opts.Data, Home: t.TempDir(), log: &logBuffer{}}
	if s.Data == "" {
		s.Data = filepath.Join(t.TempDir(), "data")
	}
	env = map[string]string{"PATH": os.Getenv("PATH"), "HOME": s.Home}
	for name, value := range opts.Env {
		env[name] = value
	}
	arguments = []string{"--data", s.Data, "--listen", "127.0.0.1:0", "--drain", "0", "--database", opts.Database}
	// No test may start an agent program that the machine happens to have. A test's own flag comes later, and wins.
	for _, name := range []string{runtime.ClaudeName, runtime.OpenCodeName, runtime.GeminiName} {
		arguments = append(arguments, "--agent-command", name+"=absent-"+name)
	}
	return s, append(arguments, opts.Flags...), env
}

func (s *Server) started(t testing.TB, stop func()) {
	s.stop = sync.OnceFunc(stop)
	t.Cleanup(func() {
		s.stop()
		if t.Failed() {
			t.Logf("server log:\n%s", s.Log())
		}
	})
	s.Client = NewClient(t, readLine(t, s.Data, "server.url"), readLine(t, s.Data, "owner.token"))
}

// Case runs a subtest on this server, with an owner's client of its own. It is not parallel: every
// test would then start its server before any case ran, and idle servers are costly under -race.
func (s *Server) Case(t *testing.T, name string, test func(t *testing.T, owner *Client)) {
	t.Run(name, func(t *testing.T) { test(t, NewClient(t, s.URL, s.Token)) })
}

// Stop shuts the server down as SIGTERM does, and waits.
func (s *Server) Stop() { s.stop() }

// Log is what the server has logged so far.
func (s *Server) Log() string { return s.log.String() }

func readLine(t testing.TB, dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return strings.TrimSpace(string(text))
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
