// Package server wires Rouse together and serves it over HTTP.
package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/fault"
	"rouse/release"
	"rouse/runtime"
	"rouse/server/metrics"
	"rouse/server/signin"
	"rouse/server/throttle"
)

// shutdownGrace bounds each step of a shutdown.
const shutdownGrace = 10 * time.Second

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
