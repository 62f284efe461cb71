package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/gofrs/flock"

	"rouse/fault"
)

const (
	vacancyWait = 30 * time.Second
	vacancyPoll = 10 * time.Millisecond
)

// AwaitVacancy returns once no process is left of the boxes that had this Spec.Tenancy, even those of a server that has died.
func AwaitVacancy(ctx context.Context, tenancy string) error {
	ctx, cancel := context.WithTimeout(ctx, vacancyWait)
	defer cancel()
	lock := flock.New(tenancy)
	switch _, err := lock.TryLockContext(ctx, vacancyPoll); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fault.New(fault.SandboxFailed, "the processes of an earlier run have not ended: %w", err)
	}
	return lock.Unlock()
}
