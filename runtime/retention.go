package runtime

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"rouse/ent/checkpoint"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/worker"
	"rouse/runtime/audit"
	"rouse/runtime/pipeline"
	"rouse/runtime/wake"
)

// Retention says for how long things are kept. Zero means for ever.
type Retention struct {
	Events, Audit, Worktrees time.Duration
}

// pruneJob applies retention to the database, and gives each node an idleJob.
type pruneJob struct{}

// idleJob frees one node's disk of the worktrees of idle conversations.
type idleJob struct{}

func (pruneJob) Kind() string { return "prune" }
func (idleJob) Kind() string  { return "reclaim_idle" }

var unfinishedJobs = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

// oneAtATime keeps slow rounds from piling up. The next round is a failed one's retry.
func oneAtATime(queue string) *river.InsertOpts {
	return &river.InsertOpts{Queue: queue, MaxAttempts: 1, UniqueOpts: river.UniqueOpts{ByQueue: true, ByState: unfinishedJobs}}
}

// retentionJobs adds retention's workers, and returns its schedule: every tenth of the shortest period, and at least hourly.
func (d *Dispatcher) retentionJobs(workers *river.Workers) []*river.PeriodicJob {
	wake.AddJob(workers, d.prune)
	wake.AddJob(workers, d.reclaimIdle)
	keep := d.settings.Keep
	if keep == (Retention{}) {
		return nil
	}
	every := time.Hour
	for _, period := range []time.Duration{keep.Events, keep.Audit, keep.Worktrees} {
		if period > 0 {
			every = min(every, max(period/10, time.Second))
		}
	}
	round := func() (river.JobArgs, *river.InsertOpts) { return pruneJob{}, oneAtATime(river.QueueDefault) }
	return []*river.PeriodicJob{river.NewPeriodicJob(river.PeriodicInterval(every), round, &river.PeriodicJobOpts{RunOnStart: true})}
}

func (d *Dispatcher) prune(ctx context.Context, _ pruneJob) error {
	keep, now := d.settings.Keep, time.Now().UTC()
	var err error
	if keep.Worktrees > 0 {
		err = d.askNodesToReclaim(ctx)
	}
	if keep.Audit > 0 {
		err = errors.Join(err, audit.Prune(ctx, d.db, now.Add(-keep.Audit)))
	}
	if keep.Events > 0 {
		err = errors.Join(err, d.journal.PruneConversations(ctx, now.Add(-keep.Events)), d.pruneDomainEvents(ctx, now.Add(-keep.Events)))
	}
	if err != nil && d.serving.Err() == nil {
		d.parts.Log.WithError(err).Warn("Retention did not finish; its next round goes on")
	}
	return err
}

// pruneDomainEvents spares the events that pipelines have yet to start on, however long the server was down.
func (d *Dispatcher) pruneDomainEvents(ctx context.Context, before time.Time) error {
	waiting, err := d.jobs.JobList(ctx, river.NewJobListParams().Kinds(pipeline.EventJobKind).States(unfinishedJobs...).First(1))
	if err != nil {
		return err
	}
	for _, oldest := range waiting.Jobs {
		// The job was made in its event's transaction, but perhaps by the database's clock.
		if needed := oldest.CreatedAt.Add(-time.Hour); needed.Before(before) {
			before = needed
		}
	}
	return d.journal.PruneWorkspaces(ctx, before)
}

func (d *Dispatcher) askNodesToReclaim(ctx context.Context) error {
	nodeIDs, err := d.db.Worker.Query().Where(worker.LeaseUntilGT(time.Now().UTC())).IDs(ctx)
	for _, nodeID := range nodeIDs {
		if _, err := d.jobs.Insert(ctx, idleJob{}, oneAtATime(nodeQueue(nodeID))); err != nil {
			return err
		}
	}
	return err
}

func (d *Dispatcher) reclaimIdle(ctx context.Context, _ idleJob) error {
	if d.settings.Keep.Worktrees == 0 {
		return nil
	}
	since := time.Now().UTC().Add(-d.settings.Keep.Worktrees)
	idle, err := d.db.Conversation.Query().Where(
		conversation.WorkerID(d.settings.NodeID), conversation.WorktreesReclaimedAtIsNil(), conversation.HasWorktrees(),
		conversation.Not(conversation.HasRunsWith(run.Or(unfinished, run.EndedAtGTE(since)))),
		// A person's revert or hand-back leaves a checkpoint and no run.
		conversation.Not(conversation.HasCheckpointsWith(checkpoint.CreatedAtGTE(since))),
	).IDs(ctx)
	for _, id := range idle {
		if d.serving.Err() != nil || ctx.Err() != nil {
			break
		}
		log := d.parts.Log.WithField("conversation", id)
		if reclaimed, err := d.reclaimWorktrees(ctx, id); err != nil {
			log.WithError(err).Warn("Keeping idle worktrees")
		} else if reclaimed {
			log.Info("Removed idle worktrees; their work is in a checkpoint")
		}
	}
	return err
}
