package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river/rivertype"

	"rouse/domain"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/store"
)

const readTimeout = 3 * time.Second

var (
	databaseUp  = prometheus.NewDesc("rouse_database_up", "Whether the database answered this scrape.", nil, nil)
	heldRuns    = prometheus.NewDesc("rouse_runs_held", "Runs that this node is running, without their subagents.", nil, nil)
	pendingRuns = prometheus.NewDesc("rouse_runs_pending", "Runs that wait to start, on all nodes.", nil, nil)
	jobs        = prometheus.NewDesc("rouse_jobs", "Background jobs, on all nodes.", []string{"state"}, nil)
)

// state reads its gauges from the database at each scrape. During an outage the other metrics are still served.
type state struct {
	db     *store.DB
	nodeID uuid.UUID
}

func (state) Describe(out chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{databaseUp, heldRuns, pendingRuns, jobs} {
		out <- description
	}
}

func (s state) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(viewer.System(context.Background()), readTimeout)
	defer cancel()
	gauge := func(description *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
	}
	held, heldErr := s.db.Run.Query().Where(run.StatusEQ(domain.RunRunning), run.WorkerID(s.nodeID), run.SpawnedByIDIsNil()).Count(ctx)
	pending, pendingErr := s.db.Run.Query().Where(run.StatusEQ(domain.RunPending)).Count(ctx)
	byState, jobsErr := s.countJobs(ctx)
	if errors.Join(heldErr, pendingErr, jobsErr) != nil {
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(heldRuns, held)
	gauge(pendingRuns, pending)
	for _, name := range rivertype.JobStates() {
		gauge(jobs, byState[string(name)], string(name))
	}
}

func (s state) countJobs(ctx context.Context) (map[string]int, error) {
	type group struct {
		state string
		count int
	}
	groups, err := store.QuerySQL(ctx, s.db, func(g *group) []any { return []any{&g.state, &g.count} }, "SELECT state, count(*) FROM river_job GROUP BY state")
	byState := map[string]int{}
	for _, g := range groups {
		byState[g.state] = g.count
	}
	return byState, err
}
