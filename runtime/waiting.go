package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/approval"
	"rouse/ent/batch"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/viewer"
)

// WaitingForEach says why each run has not started or is blocked, and otherwise nothing.
// It takes it that the viewer may read the runs, and makes no query for those that have ended.
func (d *Dispatcher) WaitingForEach(ctx context.Context, runs []*ent.Run) ([]string, error) {
	ctx = viewer.System(ctx)
	running, queuedIn := make([]uuid.UUID, len(runs)), make([]uuid.UUID, len(runs))
	for i, r := range runs {
		switch r.Status {
		case domain.RunRunning:
			running[i] = r.ID
		case domain.RunPending:
			queuedIn[i] = r.ConversationID
		}
	}
	asked, err := batch.One(running, func(a *ent.Approval) uuid.UUID { return a.RunID }, func(ids []uuid.UUID) ([]*ent.Approval, error) {
		return d.db.Approval.Query().Where(approval.RunIDIn(ids...), approval.StatusEQ(domain.ApprovalPending)).
			Order(approval.ByRunID(), approval.ByID()).All(ctx)
	})
	if err != nil {
		return nil, err
	}
	conversations, err := batch.One(queuedIn, func(c *ent.Conversation) uuid.UUID { return c.ID }, func(ids []uuid.UUID) ([]*ent.Conversation, error) {
		return d.db.Conversation.Query().Where(conversation.IDIn(ids...)).All(ctx)
	})
	if err != nil {
		return nil, err
	}
	siblings, err := batch.Many(queuedIn, func(r *ent.Run) uuid.UUID { return r.ConversationID }, func(ids []uuid.UUID) ([]*ent.Run, error) {
		return d.db.Run.Query().Where(run.ConversationIDIn(ids...), unfinished, topLevel, due()).Order(run.ByID()).All(ctx)
	})
	if err != nil {
		return nil, err
	}
	var nodes []*ent.Worker
	if len(batch.Distinct(queuedIn)) > 0 {
		if nodes, err = d.db.Worker.Query().All(ctx); err != nil {
			return nil, err
		}
	}

	reasons := make([]string, len(runs))
	for i, r := range runs {
		switch {
		case asked[i] != nil:
			// A request can be seen a moment before its run has stored that it waits.
			reasons[i] = fmt.Sprintf("a person to decide approval %s", asked[i].ID)
		case r.Status == domain.RunRunning:
			reasons[i] = valueOf(r.BlockedOn)
		case conversations[i] != nil:
			reasons[i] = whyQueued(r, conversations[i], siblings[i], nodes)
		}
	}
	return reasons, nil
}

// whyQueued says what a pending run waits for. siblings are as for blocker.
func whyQueued(r *ent.Run, c *ent.Conversation, siblings []*ent.Run, nodes []*ent.Worker) string {
	holds := func(node *ent.Worker) bool { return node.ID == *c.WorkerID && takesRuns(node) }
	switch other := blocker(r, siblings); {
	case c.TakenOverAt != nil:
		return holdOn(r, c)
	case r.NotBefore != nil && time.Now().Before(*r.NotBefore):
		return cmp.Or(valueOf(r.BlockedOn), "its time, "+r.NotBefore.UTC().Format(time.RFC3339))
	case other != nil && other.AgentID == r.AgentID:
		return fmt.Sprintf("the agent's earlier run %s in this conversation", other.ID)
	case other != nil:
		return fmt.Sprintf("run %s, which writes to this conversation's worktree", other.ID)
	case !slices.ContainsFunc(nodes, takesRuns):
		return "a node that runs agents, of which none is up"
	case c.WorkerID != nil && !slices.ContainsFunc(nodes, holds):
		return "another node to take the conversation, since the one that has its worktrees is down or stopping"
	}
	return "a free slot on the server"
}
