package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
)

// sendBack gives failed checks back to the agent, in the transaction that closes its run. It is true if it queued a run.
func (d *Dispatcher) sendBack(ctx context.Context, r *ent.Run) (bool, error) { return false, nil }

// LatestChecks returns the newest result of each check in a conversation.
func (d *Dispatcher) LatestChecks(ctx context.Context, conversationID uuid.UUID) ([]*ent.CheckResult, error) {
	panic("todo")
}
