package store_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/stretchr/testify/require"

	"rouse/ent/viewer"
	"rouse/store"
	"rouse/test/dbtest"
)

type listJob struct{}

func (listJob) Kind() string { return "list" }

// startWorker runs jobs that report the workspaces they see. It all but never
// polls, so a job runs only if the database announces it.
func startWorker(t *testing.T, db *store.DB) <-chan []string {
	seen := make(chan []string, 100)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[listJob]) error {
		seen <- names(viewer.System(ctx), db)
		return nil
	}))
	jobs, err := db.Jobs(&river.Config{
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}},
		Workers:           workers,
		FetchPollInterval: time.Hour,
		Logger:            slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	require.NoError(t, jobs.Start(context.Background()))
	t.Cleanup(func() { require.NoError(t, jobs.Stop(context.Background())) })
	return seen
}

// addWithJob adds a workspace and a job, through a client of its own, and ends the transaction with outcome.
func addWithJob(t *testing.T, db *store.DB, name string, outcome error) {
	jobs, err := db.Jobs(&river.Config{})
	require.NoError(t, err)
	require.Equal(t, outcome, db.Tx(system(t), func(ctx context.Context) error {
		_, err := jobs.InsertTx(ctx, store.SQLTx(ctx), listJob{}, nil)
		require.NoError(t, err)
		require.NoError(t, add(ctx, db, name))
		return outcome
	}))
}

func TestAJobRunsOnlyAfterItsTransactionCommits(t *testing.T) {
	eachDB(t, func(t *testing.T, ctx context.Context, db *store.DB) {
		seen := startWorker(t, db)
		addWithJob(t, db, "abandoned", errAbandon)
		addWithJob(t, db, "first", nil)
		require.Equal(t, []string{"first"}, receive(t, seen))
		addWithJob(t, db, "second", nil)
		require.Equal(t, []string{"first", "second"}, receive(t, seen))

		jobs, err := db.Jobs(&river.Config{})
		require.NoError(t, err)
		stored, err := jobs.JobList(ctx, river.NewJobListParams())
		require.NoError(t, err)
		require.Len(t, stored.Jobs, 2)
	})
}

func TestAnotherNodeHearsOfJobsAfterLosingItsConnections(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	seen := startWorker(t, dbtest.Open(t, databaseURL))
	dropConnections(t, bypass(t, "", databaseURL))
	db := dbtest.Open(t, databaseURL)
	// A job that comes before River listens again waits for the announcement of the next.
	retry := time.NewTicker(200 * time.Millisecond)
	defer retry.Stop()
	for range 100 {
		addWithJob(t, db, "a", nil)
		select {
		case workspaces := <-seen:
			require.Contains(t, workspaces, "a")
			return
		case <-retry.C:
		}
	}
	require.Fail(t, "no job ran")
}
