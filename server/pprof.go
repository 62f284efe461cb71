package server

import (
	"context"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"rouse/fault"
)

// serveProfiles leaves out pprof's cmdline, which would show the password in --database.
func (s *Server) serveProfiles(context.Context) error {
	if s.config.Pprof == "" {
		return nil
	}
	listener, err := net.Listen("tcp", s.config.Pprof)
	if err != nil {
		return fault.New(fault.Unavailable, "%w; choose another address with --pprof", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }()
	s.onClose(func(context.Context) { _ = web.Close() })
	s.parts.Log.Info("Serving profiles at http://" + listener.Addr().String() + "/debug/pprof/")
	return nil
}
