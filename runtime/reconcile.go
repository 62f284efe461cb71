package runtime

import (
	"context"
	"errors"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/runtime/journal"
)

// reconcile makes what this node is doing agree with what the database says of its runs.
func (d *Dispatcher) reconcile(ctx context.Context) (failures error) {
	revoked := d.heldRuns()
	runs, err := d.db.Run.Query().Where(topLevel, run.StatusEQ(domain.RunRunning), run.WorkerID(d.settings.NodeID)).
		Select(run.FieldEpoch, run.FieldStopRequested).All(ctx)
	if err != nil {
		return err
	}
	for _, r := range runs {
		h := revoked[r.ID]
		if !h.is(r) {
			failures = errors.Join(failures, d.closeAbandoned(ctx, r))
			continue
		}
		delete(revoked, r.ID)
		if r.StopRequested {
			h.cancel(errStopped)
		}
	}
	for _, h := range revoked {
		h.cancel(journal.ErrLeaseLost)
	}
	return failures
}

// closeAbandoned ends a run that this node claimed in an earlier life, or could not close.
func (d *Dispatcher) closeAbandoned(ctx context.Context, seen *ent.Run) error {
	r, err := d.db.Run.Query().Where(run.ID(seen.ID), run.Epoch(seen.Epoch)).Only(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	return d.closeRun(ctx, r, outcome{err: errNodeLost})
}
