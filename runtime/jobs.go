package runtime

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"rouse/domain"
	"rouse/ent/run"
	"rouse/runtime/wake"
	"rouse/store"
)

// A job's kind and JSON form are a storage format. Every job is safe to repeat.

// dispatchJob offers a run to the nodes until one has claimed it. It does not last for the
// run: a job with no time-out is never rescued, so a lease holds the run instead.
type dispatchJob struct {
	RunID uuid.UUID `json:"runID"`
}

// reclaimJob frees one node's disk of what was deleted.
type reclaimJob struct {
	ConversationIDs []uuid.UUID `json:"conversationIDs,omitempty"`
	RepoIDs         []uuid.UUID `json:"repoIDs,omitempty"`
}

// purgeJob removes the journals of deleted conversations.
type purgeJob struct {
	ConversationIDs []uuid.UUID `json:"conversationIDs"`
}

func (dispatchJob) Kind() string { return "dispatch" }
func (reclaimJob) Kind() string  { return "reclaim" }
func (purgeJob) Kind() string    { return "purge" }

const (
	offerAgainAfter = 10 * time.Second
	// pollInterval is slow because a committing node starts its own work at once, and Postgres notifies the others.
	pollInterval = 5 * time.Second
	// fetchCooldown is the pause between two links of a chain of jobs.
	fetchCooldown = 10 * time.Millisecond
	jobTimeout    = 10 * time.Minute
)

// nodeQueue carries the jobs that only one node can do.
func nodeQueue(nodeID uuid.UUID) string { return fmt.Sprintf("node_%x", nodeID[:]) }

func (d *Dispatcher) newJobClient() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	wake.AddJob(workers, d.offer)
	wake.AddJob(workers, d.reclaim)
	wake.AddJob(workers, d.purge)
	river.AddWorker(workers, river.WorkFunc(d.answerAsHolder))
	d.parts.Memory.Work(workers, func(ctx context.Context, job river.JobArgs) error { return d.enqueue(ctx, job, time.Time{}) })
	d.parts.Tickets.Work(workers, waker{d})
	d.parts.Schedules.Work(workers, waker{d})
	d.parts.Pipelines.Work(workers, waker{d})
	d.parts.Orchestrations.Work(workers, waker{d})
	queues := map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 8}, nodeQueue(d.settings.NodeID): {MaxWorkers: 8}}
	if d.settings.Role != domain.NodeApi {
		queues[wake.ScriptQueue] = river.QueueConfig{MaxWorkers: d.settings.MaxRuns}
	}
	return d.db.Jobs(&river.Config{
		ID:                   d.settings.NodeID.String(),
		Queues:               queues,
		FetchCooldown:        fetchCooldown,
		RescueStuckJobsAfter: wake.MaxScriptTime + 2*jobTimeout,
		Workers:              workers,
		Middleware:           []rivertype.Middleware{river.WorkerMiddlewareFunc(d.inHand.track)},
		PeriodicJobs:         d.retentionJobs(workers),
		JobTimeout:           jobTimeout,
		FetchPollInterval:    pollInterval,
		Logger:               slog.New(slog.NewTextHandler(d.parts.Log.Out, &slog.HandlerOptions{Level: slog.LevelError})),
	})
}

// enqueue adds a job to the transaction in ctx. A zero time means now.
func (d *Dispatcher) enqueue(ctx context.Context, job river.JobArgs, at time.Time) error {
	return d.db.Tx(ctx, func(ctx context.Context) error {
		_, err := d.jobs.InsertTx(ctx, store.SQLTx(ctx), job, &river.InsertOpts{ScheduledAt: at})
		return err
	})
}

func (d *Dispatcher) offer(ctx context.Context, job dispatchJob) error {
	if pending, err := d.db.Run.Query().Where(run.ID(job.RunID), run.StatusEQ(domain.RunPending)).Exist(ctx); err != nil || !pending {
		return err
	}
	d.db.Notify(ctx, workTopic)
	return river.JobSnooze(offerAgainAfter)
}
