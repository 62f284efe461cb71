package runtime

import (
	"context"
	"sync"
	"time"

	"github.com/riverqueue/river/rivertype"
)

// jobsInHand holds the jobs that this node is working on. The database can count more as this node's,
// if its answer to a fetch was lost after the commit, and River by itself would leave those for hours.
type jobsInHand struct{ rows sync.Map }

func (j *jobsInHand) track(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	j.rows.Store(job, nil)
	defer j.rows.Delete(job)
	return work(ctx)
}

// freeStrandedJobs leaves the newest alone, which may be on their way to a worker.
func (d *Dispatcher) freeStrandedJobs(ctx context.Context) error {
	fetchedBefore := time.Now().Add(-d.settings.Lease)
	var inHand []int64
	for job := range d.inHand.rows.Range {
		inHand = append(inHand, job.(*rivertype.JobRow).ID)
	}
	return d.db.FreeStrandedJobs(ctx, d.settings.NodeID, fetchedBefore, inHand)
}
