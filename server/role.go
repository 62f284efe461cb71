package server

import (
	"net/http"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/fault"
)

func (c *Config) role() domain.NodeRole { return domain.NodeRole(strings.ToUpper(c.Role)) }

// forRole leaves a worker only what watches over it.
func (s *Server) forRole(routes http.Handler) http.Handler {
	if s.config.role() != domain.NodeWorker {
		return routes
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains([]string{"/healthz", "/readyz", "/metrics"}, r.URL.Path) {
			routes.ServeHTTP(w, r)
			return
		}
		refuse(w, fault.New(fault.NotFound, "this node is a worker; ask one that serves the API"))
	})
}
