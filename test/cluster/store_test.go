package cluster

import (
	"context"
	"errors"
	"testing"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/ent/viewer"
	"rouse/store"
	"rouse/test/dbtest"
)

// lockAs holds a conversation's row in a node's name until the test ends.
func lockAs(t *testing.T, database string, nodeID, conversationID uuid.UUID) {
	db, err := store.OpenAs(t.Context(), nodeID, t.TempDir(), database+"&idle_in_transaction_session_timeout=0")
	require.NoError(t, err)
	locked, done := make(chan error, 2), make(chan struct{})
	go func() {
		defer close(done)
		locked <- db.Tx(viewer.System(t.Context()), func(ctx context.Context) error {
			locked <- db.Conversation.UpdateOneID(conversationID).AddLastSeq(0).Exec(ctx)
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	t.Cleanup(func() {
		<-done
		_ = db.Close()
	})
	require.NoError(t, <-locked)
}

type stuckJob struct{}

func (stuckJob) Kind() string { return "stuck" }

func TestRescueFreesOnlyTheDeadNodesJobs(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		db, nodeID, ctx := dbtest.Open(t, database), uuid.New(), t.Context()
		workers, started := river.NewWorkers(), make(chan struct{}, 2)
		river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[stuckJob]) error {
			started <- struct{}{}
			<-ctx.Done()
			return nil
		}))
		jobs, err := db.Jobs(&river.Config{ID: nodeID.String(), Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}}})
		require.NoError(t, err)
		queued, err := jobs.Insert(ctx, stuckJob{}, nil)
		require.NoError(t, err)
		require.NoError(t, jobs.Start(context.WithoutCancel(ctx)))
		defer func() { assert.NoError(t, jobs.StopAndCancel(ctx)) }()
		<-started
		stateAfter := func(dead uuid.UUID) rivertype.JobState {
			require.NoError(t, db.RescueJobs(ctx, dead))
			row, err := jobs.JobGet(ctx, queued.Job.ID)
			require.NoError(t, err)
			return row.State
		}
		assert.Equal(t, rivertype.JobStateRunning, stateAfter(uuid.New()))
		assert.Equal(t, rivertype.JobStateAvailable, stateAfter(nodeID))
	})
}

func TestAFenceUndoesATransaction(t *testing.T) {
	t.Parallel()
	db, ctx, refusal := dbtest.Open(t, ""), viewer.System(t.Context()), errors.New("lost")
	err := db.Tx(store.Fenced(ctx, func(context.Context) error { return refusal }), func(ctx context.Context) error {
		return db.Workspace.Create().SetName("late").Exec(ctx)
	})
	require.ErrorIs(t, err, refusal)
	assert.Zero(t, db.Workspace.Query().CountX(ctx))
}
