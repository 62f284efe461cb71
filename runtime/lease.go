package runtime

import (
	"context"
	"errors"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/worker"
	"rouse/fault"
)

// renewalsPerLease lets a few renewals fail before the lease runs out.
const renewalsPerLease = 4

var errLeaseExpired = fault.New(fault.ProcessLost, "the server could not reach its database in time, and gave up the run; its work is still in the worktree")

// leaseLoop keeps this node's lease, and waits for nothing else.
func (d *Dispatcher) leaseLoop(ctx context.Context) {
	interval := d.settings.Lease / renewalsPerLease
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for renewed := time.Now(); ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		began := time.Now()
		attempt, cancel := context.WithTimeout(ctx, interval)
		err := d.renewLease(attempt)
		cancel()
		if err == nil {
			// After a gap the database itself may have been away, so other nodes get a turn to renew.
			if began.Sub(renewed) < 2*interval {
				signal(d.steady)
			}
			renewed = began
		} else if d.db.Shared() && time.Since(renewed) >= d.settings.Lease {
			d.cancelAll(errLeaseExpired)
		}
		if err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot renew the lease")
		}
	}
}

func (d *Dispatcher) renewLease(ctx context.Context) error {
	until := time.Now().UTC().Add(d.settings.Lease)
	err := d.db.Worker.UpdateOneID(d.settings.NodeID).SetLeaseUntil(until).Exec(ctx)
	if ent.IsNotFound(err) {
		return d.db.Worker.Create().SetID(d.settings.NodeID).SetLeaseUntil(until).Exec(ctx)
	}
	return err
}

// reapLoop closes the runs of nodes that have lost their leases.
func (d *Dispatcher) reapLoop(ctx context.Context) {
	for {
		select {
		case <-d.steady:
		case <-ctx.Done():
			return
		}
		if err := d.closeLostRuns(ctx); err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot close lost runs")
		}
	}
}

func (d *Dispatcher) closeLostRuns(ctx context.Context) error {
	lapsed, err := d.db.Worker.Query().Where(worker.LeaseUntilLT(time.Now().UTC()), worker.IDNEQ(d.settings.NodeID)).IDs(ctx)
	if err != nil || len(lapsed) == 0 {
		return err
	}
	lost, err := d.db.Run.Query().Where(topLevel, run.StatusEQ(domain.RunRunning), run.WorkerIDIn(lapsed...)).All(ctx)
	err = errors.Join(err, d.db.RescueJobs(ctx, lapsed...))
	for _, r := range lost {
		err = errors.Join(err, d.closeRun(ctx, r, outcome{err: errNodeLost}))
	}
	return err
}
