package runtime

import (
	"context"
	"errors"
	"syscall"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/store"
)

const roomPoll = 250 * time.Millisecond

var (
	errDatabaseAway = fault.New(fault.ProcessLost, "the database was unavailable")
	errDiskFull     = fault.New(fault.ProcessLost, "the server's disk was full")
)

// asOutage returns err, unless the server's own storage is to blame. Then the work is lost through no fault of its own, and is recovered.
func (e *execution) asOutage(err error) error {
	switch {
	case e.diskWasFull(err):
		e.warn(errors.New(e.secrets.String(err.Error())), "A run met a full disk")
		return errDiskFull
	case isLocal(err) && store.Transient(err):
		e.warn(errors.New(e.secrets.String(err.Error())), "A run met an outage of the database")
		return errDatabaseAway
	}
	return err
}

// isLocal leaves out the failures of other services, whose broken connections look like the database's.
func isLocal(err error) bool {
	code := fault.CodeOf(err)
	return err != nil && (code == fault.Internal || code == fault.WorktreeFailed)
}

// diskWasFull also looks at the disk, since git and agents' programs do not always say why they failed.
func (d *Dispatcher) diskWasFull(err error) bool {
	code := fault.CodeOf(err)
	writes := isLocal(err) || code == fault.AdapterFailed || families[code] == domain.FamilySandboxInfrastructure && code != fault.AdapterMissing
	return writes && (errors.Is(err, syscall.ENOSPC) || d.parts.Worktrees.DiskIsFull())
}

// awaitRoom holds a run up while the disk is full, so that it does not use up its recoveries on that.
func (e *execution) awaitRoom(ctx context.Context) error {
	if !e.parts.Worktrees.DiskIsFull() {
		return nil
	}
	defer e.wait("room on the server's disk")()
	e.note(event.TopicWorktree, "The server's disk is full, and the run waits for room.")
	return e.untilRoom(ctx)
}

func (d *Dispatcher) untilRoom(ctx context.Context) error {
	for d.parts.Worktrees.DiskIsFull() {
		d.parts.Worktrees.DropSpares()
		select {
		case <-time.After(roomPoll):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// outlast tries again for as long as the database is away, so that an outage holds a run up and does not end it.
func outlast[T any](ctx context.Context, d *Dispatcher, read func(context.Context) (T, error)) (T, error) {
	for {
		value, err := read(ctx)
		if fault.CodeOf(err) != fault.Internal || !store.Transient(err) || ctx.Err() != nil {
			return value, err
		}
		d.parts.Log.WithError(err).Warn("A run is waiting for the database")
		select {
		case <-time.After(tryAgainAfter):
		case <-ctx.Done():
		}
	}
}
