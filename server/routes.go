package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/rs/cors"

	"rouse/fault"
	"rouse/graph"
	"rouse/release"
	"rouse/runtime/pipeline"
	"rouse/server/transport"
	"rouse/web"
)

const (
	readyTimeout = 3 * time.Second
	// anonymousReadTimeout keeps a sender, who needs no token, from holding a connection by sending slowly.
	anonymousReadTimeout = 30 * time.Second
)

func (s *Server) newAPI() *transport.Handler {
	schema := graph.NewSchema(s.parts, s.dispatcher, release.Version)
	return transport.New(schema, transport.Options{
		Around:       []graphql.OperationMiddleware{s.metrics.CountOperations, graph.Audit(s.parts.Audit, schema.Schema())},
		Authenticate: s.authenticate, Admit: s.admitOperation, AllowOrigin: s.allowOrigin,
		Present: graph.Present(s.parts.Log), Recover: graph.Recover,
	})
}

func (s *Server) routes(api http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/graphql", api)
	mux.HandleFunc("GET "+graph.LogPath("{id}"), s.serveRunLog)
	mux.HandleFunc("/git/{conversation}/{repo}/{service...}", s.serveGit)
	mux.HandleFunc("POST "+pipeline.HookPrefix+"{id}", s.serveWebhook)
	mux.HandleFunc("POST /sign-in", s.serveSignIn)
	web.Register(mux)
	mux.HandleFunc("GET /metrics", s.serveMetrics)
	// Probes carry no token, so these two tell nothing but whether the server works.
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", s.serveReady)

	crossOrigin := cors.New(cors.Options{
		AllowOriginVaryRequestFunc: func(r *http.Request, _ string) (bool, []string) { return s.allowOrigin(r), nil },
		AllowedHeaders:             []string{"*"},
		ExposedHeaders:             []string{"Retry-After"},
	}).Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		if !s.allowOrigin(r) {
			refuse(w, fault.New(fault.Forbidden, "pages from this origin may not call the server; its owner can allow them with --allow-origin"))
			return
		}
		crossOrigin.ServeHTTP(w, r)
	})
}

// allowOrigin lets in programs, which send no Origin, the server's own pages, and the origins that its owner listed.
func (s *Server) allowOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if parsed, err := url.Parse(origin); origin == "" || err == nil && strings.EqualFold(parsed.Host, r.Host) {
		return true
	}
	return slices.ContainsFunc(s.config.AllowOrigin, func(allowed string) bool {
		return strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	})
}

func (s *Server) serveReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if s.dispatcher.Draining() {
		refuse(w, fault.New(fault.Unavailable, "the node is shutting down"))
	} else if s.parts.DB.Ping(ctx) != nil {
		refuse(w, fault.New(fault.Unavailable, "the database is unavailable"))
	}
}

// readAnonymous reads the body of a request that carries no token.
func readAnonymous(w http.ResponseWriter, r *http.Request, what string, limit int64) ([]byte, error) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(anonymousReadTimeout)) // Every real connection takes one.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fault.New(fault.LimitExceeded, "%s is limited to %d bytes", what, limit)
	} else if err != nil {
		return nil, fault.New(fault.BadInput, "the body did not arrive whole")
	}
	return body, nil
}

var statuses = map[fault.Code]int{
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.NotFound:        http.StatusNotFound,
	fault.BadInput:        http.StatusBadRequest,
	fault.Pruned:          http.StatusGone,
	fault.Conflict:        http.StatusConflict,
	fault.LimitExceeded:   http.StatusRequestEntityTooLarge,
	fault.RateLimited:     http.StatusTooManyRequests,
	fault.Unavailable:     http.StatusServiceUnavailable,
}

// refuse answers in GraphQL's shape, so that a client reads every error alike.
func refuse(w http.ResponseWriter, err error) {
	code, message := graph.Describe(err)
	status, known := statuses[code]
	if !known {
		status = http.StatusInternalServerError
	}
	if code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	transport.AdviseRetry(w, err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{
		"errors": []any{map[string]any{"message": message, "extensions": map[string]any{"code": code}}},
	})
}
