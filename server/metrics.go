package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"

	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/server/metrics"
	"rouse/server/transport"
)

const (
	metricsTokenVariable = "ROUSE_METRICS_TOKEN"
	minMetricsToken      = 16
)

func (s *Server) startMetrics(context.Context) error {
	if token := s.host.Getenv(metricsTokenVariable); token != "" && len(token) < minMetricsToken {
		return fault.New(fault.BadInput, "%s needs at least %d characters", metricsTokenVariable, minMetricsToken)
	}
	s.metrics = metrics.New(s.parts.DB, s.parts.Journal, s.nodeID)
	return nil
}

func (s *Server) serveMetrics(w http.ResponseWriter, r *http.Request) {
	if err := s.mayScrape(r.Context(), transport.BearerToken(r)); err != nil {
		refuse(w, err)
		return
	}
	s.metrics.ServeHTTP(w, r)
}

// mayScrape needs no database for the metrics token, so that an outage can be seen.
func (s *Server) mayScrape(ctx context.Context, token string) error {
	given, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.host.Getenv(metricsTokenVariable)))
	if token != "" && subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 {
		return nil
	}
	ctx, err := s.authenticate(ctx, token)
	if err != nil {
		return err
	}
	return viewer.RequireServerOwner(ctx, "read the metrics")
}
