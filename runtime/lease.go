package runtime

import (
	"context"
	"errors"
	"sync"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/approver"
	"rouse/ent/run"
	"rouse/ent/worker"
	"rouse/fault"
)

const (
	// renewalsPerLease lets a few renewals fail before the lease runs out.
	renewalsPerLease = 4
	// A node gives up this share of its lease early, so that its processes are dead before others take its runs.
	leaseMargin = 10
	// forgetNodesAfter counts from the end of a node's lease.
	forgetNodesAfter = 7 * 24 * time.Hour
)

var errLeaseExpired = fault.New(fault.ProcessLost, "the server could not renew its lease in time, and gave up the run")

// lease is this node's own view of its lease, which needs no database.
type lease struct {
	length time.Duration
	// lapses is false where no other node can take over.
	lapses bool

	mu sync.Mutex
	// term ends when the lease lapses. A renewal after that begins a new one.
	term    context.Context
	endTerm context.CancelCauseFunc
	timer   *time.Timer
	// renewed is when the last renewal began, and unbroken when the first did that no gap has followed.
	renewed, unbroken time.Time
}

// current returns the term, which has ended if its time is up: after a freeze, the timer may not be the first to wake.
func (l *lease) current() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expire()
	return l.term
}

func (l *lease) life() time.Duration { return l.length - l.length/leaseMargin }

func (l *lease) expire() {
	// Only the wall clock goes on while the machine is suspended.
	if l.lapses && max(time.Since(l.renewed), time.Since(l.renewed.Round(0))) >= l.life() {
		l.endTerm(errLeaseExpired)
	}
}

// extend records a renewal that began at that time, and reports whether it starts a new term, within lifetime.
func (l *lease) extend(lifetime context.Context, began time.Time) (fresh bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if began.Before(l.renewed) {
		return false
	}
	if l.term != nil {
		l.expire()
		l.timer.Stop()
	}
	if fresh = l.term == nil || l.term.Err() != nil; fresh {
		l.term, l.endTerm = context.WithCancelCause(lifetime)
	}
	if time.Since(l.renewed) > l.length*3/renewalsPerLease {
		l.unbroken = time.Now()
	}
	l.renewed = began
	l.timer = time.AfterFunc(time.Until(began.Add(l.life())), func() { l.current() })
	return fresh
}

// steady reports whether this node may judge the leases of others. After a gap the database
// itself may have been away, so they first get a turn to renew.
func (l *lease) steady() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.unbroken) >= l.length/2 && time.Since(l.renewed) < l.length/2
}

// leaseLoop keeps this node's lease, and waits for nothing else.
func (d *Dispatcher) leaseLoop(ctx context.Context) {
	interval := d.settings.Lease / renewalsPerLease
	for pause := interval; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		began := time.Now()
		attempt, cancel := context.WithTimeout(ctx, 2*interval)
		err := d.renewLease(attempt)
		cancel()
		if pause = interval - time.Since(began); err == nil {
			signal(d.renewed)
		} else if pause = min(interval/4, tryAgainAfter); ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot renew the lease")
		}
	}
}

func (d *Dispatcher) renewLease(ctx context.Context) error {
	began := time.Now()
	until := began.UTC().Add(d.settings.Lease)
	// One statement, so that a node that freezes here holds no lock.
	known, err := d.db.Worker.Update().Where(worker.ID(d.settings.NodeID)).SetLeaseUntil(until).Save(ctx)
	if err == nil && known == 0 {
		err = d.db.Worker.Create().SetID(d.settings.NodeID).SetLeaseUntil(until).
			SetHost(d.settings.Host).SetVersion(d.settings.Version).SetRole(d.settings.Role).Exec(ctx)
	}
	if err == nil && d.lease.extend(d.lifetime, began) {
		d.lookAgain()
	}
	return err
}

// reapLoop sees to the nodes that have lost their leases, and to the jobs that this one has lost.
func (d *Dispatcher) reapLoop(ctx context.Context) {
	for {
		select {
		case <-d.renewed:
		case <-ctx.Done():
			return
		}
		if !d.lease.steady() {
			continue
		}
		if err := d.reap(ctx); err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot close lost runs")
		}
		if err := d.freeStrandedJobs(ctx); err != nil && ctx.Err() == nil {
			d.parts.Log.WithError(err).Error("Cannot free stranded jobs")
		}
	}
}

func (d *Dispatcher) reap(ctx context.Context) error {
	lapsed, failures := d.db.Worker.Query().Where(worker.LeaseUntilLT(time.Now().UTC()), worker.IDNEQ(d.settings.NodeID)).All(ctx)
	// Every lock is freed first, since one node's can be in the way of another's runs.
	for _, node := range lapsed {
		failures = errors.Join(failures, d.db.Evict(ctx, node.ID, node.LeaseUntil))
	}
	for _, node := range lapsed {
		failures = errors.Join(failures, d.reapNode(ctx, node))
		// Its conversations can move from now on. After that, each new run gives the signal.
		if time.Since(node.LeaseUntil) < d.settings.Lease {
			d.lookAgain()
		}
	}
	return failures
}

func (d *Dispatcher) reapNode(ctx context.Context, node *ent.Worker) error {
	lost, err := d.db.Run.Query().Where(topLevel, run.StatusEQ(domain.RunRunning), run.WorkerID(node.ID)).All(ctx)
	if err != nil {
		return err
	}
	// What a node has claimed since it came back is not lost.
	stillLapsed := worker.And(worker.ID(node.ID), worker.LeaseUntilLT(time.Now().UTC()))
	if down, err := d.db.Worker.Query().Where(stillLapsed).Exist(ctx); err != nil || !down || !d.lease.steady() {
		return err
	}
	err = d.db.RescueJobs(ctx, node.ID)
	for _, r := range lost {
		err = errors.Join(err, d.closeRun(ctx, r, outcome{err: errNodeLost}))
		d.db.Notify(ctx, workTopic)
	}
	if err != nil || time.Since(node.LeaseUntil) < forgetNodesAfter {
		return err
	}
	return d.db.Tx(ctx, func(ctx context.Context) error {
		if forgotten, err := d.db.Worker.Delete().Where(stillLapsed).Exec(ctx); err != nil || forgotten == 0 {
			return err
		}
		if _, err := d.db.Approver.Delete().Where(approver.WorkerID(node.ID)).Exec(ctx); err != nil {
			return err
		}
		return d.db.DropJobs(ctx, nodeQueue(node.ID))
	})
}
