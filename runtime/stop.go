package runtime

import (
	"context"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/predicate"
	"rouse/ent/run"
	"rouse/ent/viewer"
)

// stopWait bounds how long a mutation waits for runs to end. The request to stop outlasts it.
const stopWait = 10 * time.Second

// StopRun asks a run, or the recovery that has its work, to stop. It returns the run once that has happened, or after stopWait.
func (d *Dispatcher) StopRun(ctx context.Context, id uuid.UUID) (*ent.Run, error) {
	r, err := d.runForMember(ctx, id)
	if err != nil {
		return nil, err
	}
	ctx = viewer.System(ctx)
	if err := d.requestStop(ctx, r); err != nil {
		return nil, err
	}
	if r, err = d.lastAttempt(ctx, r); err == nil {
		err = d.awaitEnds(ctx, []*ent.Run{r})
	}
	if err != nil {
		return nil, err
	}
	return d.db.Run.Get(ctx, id)
}

// ArchiveAgent archives an agent and stops its runs.
func (d *Dispatcher) ArchiveAgent(ctx context.Context, id uuid.UUID) (*ent.Agent, error) {
	archived, err := d.parts.Catalog.ArchiveAgent(ctx, id)
	if err != nil {
		return nil, err
	}
	return archived, d.stopRuns(ctx, run.And(topLevel, run.AgentID(id)))
}

func (d *Dispatcher) stopRuns(ctx context.Context, which predicate.Run) error {
	ctx = viewer.System(ctx)
	runs, err := d.requestStops(ctx, which)
	if err != nil {
		return err
	}
	return d.awaitEnds(ctx, runs)
}

// requestStops goes newest first, so that stopping a run does not start the one behind it.
func (d *Dispatcher) requestStops(ctx context.Context, which predicate.Run) ([]*ent.Run, error) {
	runs, err := d.db.Run.Query().Where(which, unfinished).Order(ent.Desc(run.FieldID)).All(ctx)
	for _, r := range runs {
		if err := d.requestStop(ctx, r); err != nil {
			return nil, err
		}
	}
	return runs, err
}

// awaitEnds gives up without an error after stopWait.
func (d *Dispatcher) awaitEnds(ctx context.Context, runs []*ent.Run) error {
	waiting, cancel := context.WithTimeout(ctx, stopWait)
	defer cancel()
	for _, r := range runs {
		for _, err := range d.journal.FollowRun(waiting, r, r.LastSeq) {
			if err != nil && waiting.Err() == nil {
				return err
			}
		}
	}
	return nil
}

// requestStop closes a pending run, and tells the node of a running one.
func (d *Dispatcher) requestStop(ctx context.Context, seen *ent.Run) error {
	return d.db.Tx(ctx, func(ctx context.Context) error {
		locked, err := d.journal.Lock(ctx, seen.ConversationID)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		r, err := d.db.Run.Get(ctx, seen.ID)
		if err == nil && r.Continued {
			// The work has passed to a recovery since it was seen.
			r, err = d.lastAttempt(ctx, r)
		}
		if err != nil || r.Status.Ended() {
			return err
		}
		if r.Status == domain.RunPending {
			d.db.Notify(ctx, workTopic)
			return d.closeRun(ctx, r, outcome{err: errStopped})
		}
		d.db.Notify(ctx, nodeTopic(valueOf(locked.WorkerID)), directionTopic(r.ConversationID))
		return d.db.Run.UpdateOneID(r.ID).SetStopRequested(true).SetInterrupted(false).Exec(ctx)
	})
}
