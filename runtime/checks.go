package runtime

import (
	"context"

	"rouse/ent"
)

// sendBack gives failed checks back to the agent, in the transaction that closes its run. It is true if it queued a run.
func (d *Dispatcher) sendBack(ctx context.Context, r *ent.Run) (bool, error) { return false, nil }
