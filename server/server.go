// Package server wires Rouse together and serves it over HTTP.
package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/fault"
	"rouse/release"
	"rouse/runtime"
	"rouse/runtime/account"
	"rouse/runtime/approval"
	"rouse/runtime/audit"
	"rouse/runtime/budget"
	"rouse/runtime/catalog"
	"rouse/runtime/checkpoint"
	"rouse/runtime/deliverable"
	"rouse/runtime/journal"
	"rouse/runtime/memory"
	"rouse/runtime/model/demo"
	"rouse/runtime/notebook"
	"rouse/runtime/notification"
	"rouse/runtime/orchestration"
	"rouse/runtime/pipeline"
	"rouse/runtime/policy"
	"rouse/runtime/presence"
	"rouse/runtime/question"
	"rouse/runtime/schedule"
	"rouse/runtime/secret"
	"rouse/runtime/skill"
	"rouse/runtime/space"
	"rouse/runtime/ticket"
	"rouse/runtime/worktree"
	"rouse/server/metrics"
	"rouse/server/signin"
	"rouse/server/throttle"
	"rouse/store"
)

// shutdownGrace bounds each step of a shutdown.
const shutdownGrace = 10 * time.Second

// Host is what a server takes from its machine, so that tests can stand in for it.
type Host struct {
	Getenv  func(string) string
	Log     io.Writer
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	// Dial opens the egress proxy's connections.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// RetryDelay is the harness's first wait after a failed model request, and the unit of every other back-off. Zero means one second.
	RetryDelay time.Duration
	// Clock is the silence watchdog's. Nil means real time.
	Clock runtime.Clock
}

// RealHost is this process's machine.
func RealHost() Host {
	return Host{
		Getenv: os.Getenv, Log: os.Stderr, Dial: (&net.Dialer{Timeout: 30 * time.Second}).DialContext,
		Resolve: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
	}
}

// Server is a running node.
type Server struct {
	// URL is where it listens, without a path.
	URL string

	config     Config
	host       Host
	dir        *dataDir
	nodeID     uuid.UUID
	parts      runtime.Parts
	dispatcher *runtime.Dispatcher
	metrics    *metrics.Metrics
	// undo holds what Close does, in the order in which it was set up.
	undo   []func(context.Context)
	failed chan error

	requests      *throttle.Requests
	subscriptions throttle.Subscriptions
	signInCode    signin.Code
}

// Start returns once the server takes requests.
func Start(ctx context.Context, config Config, host Host) (*Server, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	s := &Server{config: config, host: host, failed: make(chan error, 1), requests: throttle.NewRequests(config.RateLimit)}
	s.parts.Log = newLogger(config, host.Log)
	if err := s.start(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) (err error) {
	if s.dir, err = openDataDir(s.config.Data); err != nil {
		return err
	}
	s.onClose(func(context.Context) { _ = s.dir.lock.Close() })
	listener, err := net.Listen("tcp", s.config.Listen)
	if err != nil {
		return fault.New(fault.Unavailable, "%w; choose another address with --listen", err)
	}
	s.onClose(func(context.Context) { _ = listener.Close() })
	s.URL = localURL(listener.Addr().(*net.TCPAddr).AddrPort())

	for _, step := range []func(context.Context) error{s.serveProfiles, s.openBackends, s.openStorage, s.startMetrics, s.startDispatcher} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	s.serve(listener)
	s.parts.Log.WithFields(logrus.Fields{
		"url": s.URL, "version": release.Version, "data": s.dir.path, "database": s.parts.DB.Dialect(),
		"sandbox": strings.ToLower(string(s.parts.Sandbox.Name())), "worktrees": strings.ToLower(string(s.parts.Worktrees.Backend())),
	}).Info("Rouse is ready")
	// Clients send the owner's token to this address, so it must not outlast the listener.
	s.onClose(func(context.Context) { _ = os.Remove(s.dir.file(urlFile)) })
	return s.dir.write(urlFile, s.URL)
}

func (s *Server) openBackends(ctx context.Context) (err error) {
	if s.parts.Drivers, err = s.config.drivers(s.host); err != nil {
		return err
	}
	if s.parts.Forge, err = s.config.forge(s.host.Getenv); err != nil {
		return err
	}
	if s.parts.Worktrees, err = worktree.Open(ctx, s.dir.path, worktreeBackend(s.config.Worktrees)); err != nil {
		return err
	}
	if warning := s.parts.Worktrees.Warning(); warning != "" {
		s.parts.Log.Warn(warning)
	}
	stopSpares := s.parts.Worktrees.KeepSpares(s.config.Spares, func(err error) { s.parts.Log.WithError(err).Warn("Cannot keep a spare worktree") })
	s.onClose(func(context.Context) { stopSpares() })
	var why string
	if s.parts.Sandbox, why, err = chooseSandbox(ctx, s.config.Sandbox); why != "" {
		s.parts.Log.Warn("Agents run with no sandbox, and can do whatever this user can: " + why)
	}
	s.parts.Connect, s.parts.Resolve, s.parts.Dial = connect, s.host.Resolve, s.host.Dial
	if s.parts.Clock = s.host.Clock; s.parts.Clock == nil {
		s.parts.Clock = runtime.SystemClock{}
	}
	s.parts.Demo = runtime.Demo{MakeRepo: demo.Sample, Dir: s.dir.file("demo-repo"), Model: demo.Model, Task: demo.Task}
	return err
}

func (s *Server) openStorage(ctx context.Context) (err error) {
	p := &s.parts
	if p.Secrets, err = secret.Open(s.dir.path, s.host.Getenv(secretKeyVariable)); err != nil {
		return err
	}
	if s.nodeID, err = s.dir.nodeID(); err != nil {
		return err
	}
	if p.DB, err = store.OpenAs(ctx, s.nodeID, s.dir.path, s.config.Database); err != nil {
		return err
	}
	s.onClose(func(context.Context) { _ = p.DB.Close() })
	p.Journal = journal.New(p.DB, p.Log)
	s.onClose(func(context.Context) { p.Journal.Close() })
	p.Audit = audit.New(p.DB, p.Log)
	s.onClose(p.Audit.Close)
	p.Accounts, p.Spaces, p.Policy = account.New(p.DB), space.New(p.DB), policy.New(p.DB)
	p.Catalog = catalog.New(p.DB, p.Secrets, catalog.Options{Getenv: s.host.Getenv, Resolve: s.host.Resolve, Forge: p.Forge})
	p.Budgets, p.Deliverables = budget.New(p.DB, p.Journal), deliverable.New(p.DB, p.Journal)
	p.Notebook, p.Questions = notebook.New(p.DB, p.Journal), question.New(p.DB, p.Journal)
	p.Memory, p.Skills = memory.New(p.DB, p.Catalog, p.Log), skill.New(p.DB)
	p.Tickets, p.Schedules = ticket.New(p.DB, p.Journal, p.Spaces), schedule.New(p.DB, p.Journal)
	p.Pipelines = pipeline.New(p.DB, p.Journal, p.Spaces, p.Secrets)
	p.Orchestrations = orchestration.New(p.DB, p.Journal, p.Tickets, p.Pipelines, p.Catalog)
	p.Presence, p.Notifications = presence.New(p.DB), notification.New(p.DB, p.Journal)
	if err := p.Accounts.EnsureOwner(ctx, s.dir.file(ownerTokenFile)); err != nil {
		return err
	}
	variables, err := p.Catalog.EnsureEnvironmentProviders(ctx)
	for _, name := range variables {
		p.Log.Info("Using the model key in " + name)
	}
	return err
}

func (s *Server) startDispatcher(ctx context.Context) (err error) {
	if s.parts.Approvals, err = approval.Open(ctx, s.parts.DB, s.parts.Journal, s.nodeID); err != nil {
		return err
	}
	s.parts.Checkpoints = checkpoint.New(s.parts.DB, s.parts.Journal, s.parts.Worktrees, s.parts.Catalog, s.nodeID)
	hidden := []string{s.dir.path}
	for _, path := range []string{s.host.Getenv("HOME"), s.config.GitHubAppKey} {
		if filepath.IsAbs(path) && len(path) > 1 {
			hidden = append(hidden, path)
		}
	}
	hostname, err := os.Hostname()
	if err != nil {
		return err
	}
	s.dispatcher, err = runtime.Start(ctx, s.parts, runtime.Settings{
		Role: s.config.role(), Host: hostname, Version: release.Version,
		NodeID: s.nodeID, MaxRuns: s.config.MaxRuns, Lease: s.config.Lease, AgentEmailDomain: s.config.AgentEmailDomain,
		MaxHops: s.config.MaxHops, RetryDelay: cmp.Or(s.host.RetryDelay, time.Second),
		CallerEnv:    append(catalog.CredentialVariables(), s.config.CallerEnv...),
		AllowedHosts: s.config.AllowHost, PrivateHosts: s.config.AllowPrivate, Secrets: s.ownSecrets(),
		Keep:         runtime.Retention{Events: s.config.KeepEvents, Audit: s.config.KeepAudit, Worktrees: s.config.KeepWorktrees},
		VisiblePaths: s.config.SandboxPath, HiddenPaths: hidden,
	})
	return err
}

func (s *Server) serve(listener net.Listener) {
	api := s.newAPI()
	web := &http.Server{Handler: s.metrics.CountRequests(s.forRole(s.routes(api))), ConnContext: withPeer, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 512 << 10}
	go func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.failed <- err
		}
	}()
	s.onClose(func(ctx context.Context) {
		if errors.Join(api.Shutdown(ctx), web.Shutdown(ctx)) != nil {
			_ = web.Close()
		}
	})
	// Runs end first, so that their subscribers can still be told.
	s.onClose(s.dispatcher.Shutdown)
}

func (s *Server) onClose(step func(context.Context)) { s.undo = append(s.undo, step) }

// Wait returns when ctx ends, or with the error that stopped the listener.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case err := <-s.failed:
		return err
	}
}

// Drain takes no new run, and goes on serving until the node's runs have ended, --drain has passed, or ctx ends.
func (s *Server) Drain(ctx context.Context) {
	s.parts.Log.WithField("for", s.config.Drain).Info("Draining; a second signal cuts that short")
	ctx, cancel := context.WithTimeout(ctx, s.config.Drain)
	defer cancel()
	s.dispatcher.Drain(ctx)
}

// Close hands this node's runs to recovery, then ends its connections. Pending runs wait for the next start.
func (s *Server) Close() {
	for _, step := range slices.Backward(s.undo) {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
		step(ctx)
		cancel()
	}
	s.undo = nil
}

func newLogger(config Config, out io.Writer) *logrus.Logger {
	log := logrus.New()
	log.SetOutput(out)
	if level, err := logrus.ParseLevel(config.LogLevel); err == nil {
		log.SetLevel(level)
	}
	if config.LogFormat == "json" {
		log.SetFormatter(&logrus.JSONFormatter{})
	}
	return log
}

// localURL is how a client on this machine reaches the address.
func localURL(address netip.AddrPort) string {
	host := address.Addr().Unmap()
	if host.IsUnspecified() {
		host = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return "http://" + netip.AddrPortFrom(host, address.Port()).String()
}
