// Package metrics counts what one node does, for Prometheus. Every label's values come from a closed set,
// and none names a workspace, a person, an agent or a model.
package metrics

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/ent"
	"rouse/ent/hook"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/store"
)

// Metrics has a registry of its own, so that servers in one process do not mix.
type Metrics struct {
	// Handler serves the metrics to whoever reaches it.
	http.Handler

	runs, tokens, operations, requests *prometheus.CounterVec
	events, cost                       prometheus.Counter
	runTime, commitTime                prometheus.Histogram
	subscriptions                      prometheus.Gauge
}

// New begins to observe the database and the journal, which nothing may be using yet.
func New(db *store.DB, j *journal.Journal, nodeID uuid.UUID) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), state{db, nodeID})
	with := promauto.With(registry)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &Metrics{
		Handler:    promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		runs:       counters("rouse_runs_total", "Runs that this node ended, subagents included.", "status", "error_family"),
		tokens:     counters("rouse_model_tokens_total", "Model tokens that this node recorded.", "kind"),
		operations: counters("rouse_operations_total", "Queries and mutations, by the code of their first error.", "type", "outcome"),
		requests:   counters("rouse_http_requests_total", "HTTP requests that have ended, by status.", "code"),
		events:     with.NewCounter(prometheus.CounterOpts{Name: "rouse_events_stored_total", Help: "Run events that this node stored."}),
		cost:       with.NewCounter(prometheus.CounterOpts{Name: "rouse_model_cost_dollars_total", Help: "Model cost that this node recorded."}),
		runTime: with.NewHistogram(prometheus.HistogramOpts{
			Name: "rouse_run_duration_seconds", Help: "Time from a run's start to its end.", Buckets: prometheus.ExponentialBuckets(1, 3, 10),
		}),
		commitTime: with.NewHistogram(prometheus.HistogramOpts{
			Name: "rouse_commit_duration_seconds", Help: "Time to store one group of run events.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
		}),
		subscriptions: with.NewGauge(prometheus.GaugeOpts{Name: "rouse_subscriptions", Help: "Subscriptions that are open on this node."}),
	}
	j.Observe(m)
	db.Run.Use(m.watchEnds)
	return m
}

// watchEnds counts a run once the change that gives it an end is committed.
func (m *Metrics) watchEnds(next ent.Mutator) ent.Mutator {
	return hook.RunFunc(func(ctx context.Context, change *ent.RunMutation) (ent.Value, error) {
		saved, err := next.Mutate(ctx, change)
		if _, ends := change.EndedAt(); ends && err == nil {
			if r, ok := saved.(*ent.Run); ok {
				store.AfterCommit(ctx, func() { m.ended(r) })
			}
		}
		return saved, err
	})
}

func (m *Metrics) ended(r *ent.Run) {
	family := "NONE"
	if r.ErrorFamily != nil {
		family = string(*r.ErrorFamily)
	}
	m.runs.WithLabelValues(string(r.Status), family).Inc()
	if r.StartedAt != nil {
		m.runTime.Observe(r.EndedAt.Sub(*r.StartedAt).Seconds())
	}
}

// Stored is for the journal.
func (m *Metrics) Stored(events []event.Event) {
	m.events.Add(float64(len(events)))
	for _, e := range events {
		if window, ok := e.(event.Usage); ok {
			u := window.Usage
			m.tokens.WithLabelValues("input").Add(float64(u.InputTokens))
			m.tokens.WithLabelValues("output").Add(float64(u.OutputTokens))
			m.tokens.WithLabelValues("cache_read").Add(float64(u.CacheReadTokens))
			m.tokens.WithLabelValues("cache_write").Add(float64(u.CacheWriteTokens))
			m.cost.Add(float64(u.CostMicros) / 1e6)
		}
	}
}

// Committed is for the journal.
func (m *Metrics) Committed(took time.Duration) { m.commitTime.Observe(took.Seconds()) }

// CountRequests also sees what is refused before it becomes an operation.
func (m *Metrics) CountRequests(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, next)
}

// CountOperations is GraphQL middleware. An operation's context must end when it does.
func (m *Metrics) CountOperations(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	kind := graphql.GetOperationContext(ctx).Operation.Operation
	if kind == ast.Subscription {
		m.subscriptions.Inc()
		context.AfterFunc(ctx, m.subscriptions.Dec)
		return next(ctx)
	}
	respond := next(ctx)
	return func(ctx context.Context) *graphql.Response {
		response := respond(ctx)
		if response != nil {
			outcome := "OK"
			if len(response.Errors) > 0 {
				outcome = fmt.Sprint(response.Errors[0].Extensions["code"])
			}
			m.operations.WithLabelValues(string(kind), outcome).Inc()
		}
		return response
	}
}
