package runtime

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/orchestration"
	"rouse/ent/predicate"
	"rouse/ent/repo"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/store"
)

// purgeAfter lets followers finish reading a deleted conversation.
const purgeAfter = time.Minute

// DeleteConversation stops its runs, then deletes it and its directory.
func (d *Dispatcher) DeleteConversation(ctx context.Context, id uuid.UUID) error {
	doomed, err := d.db.Conversation.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := viewer.Require(ctx, doomed.WorkspaceID, domain.RoleAdmin); err != nil {
		return err
	}
	return d.deleteWithOrchestrations(ctx, conversation.ID(id), func(ctx context.Context) error {
		return d.db.Conversation.DeleteOneID(id).Exec(ctx)
	})
}

// DeleteSpace stops its runs, then deletes it with its conversations and their directories.
func (d *Dispatcher) DeleteSpace(ctx context.Context, id uuid.UUID) error {
	doomed, err := d.db.Space.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := viewer.Require(ctx, doomed.WorkspaceID, domain.RoleAdmin); err != nil {
		return err
	}
	return d.deleteWithOrchestrations(ctx, conversation.SpaceID(id), func(ctx context.Context) error {
		return d.db.Space.DeleteOneID(id).Exec(ctx)
	})
}

// DeleteWorkspace stops its runs, then deletes everything in it.
func (d *Dispatcher) DeleteWorkspace(ctx context.Context, id uuid.UUID) error {
	if err := viewer.Require(ctx, id, domain.RoleOwner); err != nil {
		return err
	}
	return d.deleteWithConversations(ctx, conversation.WorkspaceID(id), func(ctx context.Context) ([]uuid.UUID, error) {
		repoIDs, err := d.db.Repo.Query().Where(repo.WorkspaceID(id)).IDs(ctx)
		if err != nil {
			return nil, err
		}
		d.journal.Deleted(ctx, nil, id)
		return repoIDs, d.db.Workspace.DeleteOneID(id).Exec(ctx)
	})
}

// DeleteRepo deletes a repo that no worktree borrows from, and its mirrors.
func (d *Dispatcher) DeleteRepo(ctx context.Context, id uuid.UUID) error {
	return d.db.Tx(ctx, func(ctx context.Context) error {
		if err := d.parts.Catalog.DeleteRepo(ctx, id); err != nil {
			return err
		}
		return d.scheduleReclaim(viewer.System(ctx), reclaimJob{RepoIDs: []uuid.UUID{id}})
	})
}

// deleteWithOrchestrations is deleteWithConversations for a part of a workspace. An orchestration goes with the conversation
// that proposed it, and its cap with it, so one that is still at work is refused.
func (d *Dispatcher) deleteWithOrchestrations(ctx context.Context, which predicate.Conversation, remove func(context.Context) error) error {
	proposed := orchestration.HasConversationWith(which)
	refuseWorking := func(ctx context.Context) error {
		// What a running one has spent is the sum of its runs, which would go with their conversation.
		spent := orchestration.And(orchestration.StatusEQ(domain.OrchestrationRunning), orchestration.HasRunsWith(run.HasConversationWith(which)))
		working := orchestration.Or(orchestration.StatusEQ(domain.OrchestrationRunning),
			orchestration.HasRunsWith(unfinished, run.Not(run.HasConversationWith(which))))
		id, err := d.db.Orchestration.Query().Where(orchestration.Or(orchestration.And(proposed, working), spent)).FirstID(ctx)
		if err == nil {
			return fault.New(fault.Conflict, "orchestration %s was proposed or has run there, and is still at work: cancel it, or stop its runs, first", id)
		}
		return ent.MaskNotFound(err)
	}
	if err := refuseWorking(ctx); err != nil {
		return err
	}
	return d.deleteWithConversations(ctx, which, func(ctx context.Context) ([]uuid.UUID, error) {
		ids, err := d.db.Orchestration.Query().Where(proposed).IDs(ctx)
		if err != nil {
			return nil, err
		}
		if err := d.db.Conversation.Update().Where(conversation.OrchestrationIDIn(ids...)).ClearOrchestrationID().Exec(ctx); err != nil {
			return nil, err
		}
		if err := refuseWorking(ctx); err != nil {
			return nil, err
		}
		return nil, remove(ctx)
	})
}

// deleteWithConversations calls remove, which deletes the conversations by cascade and
// returns any repos that went with them, once none of them has a run left.
func (d *Dispatcher) deleteWithConversations(ctx context.Context, which predicate.Conversation, remove func(context.Context) ([]uuid.UUID, error)) error {
	inside := run.And(topLevel, run.HasConversationWith(which))
	// A stopped run can leave behind new ones, for the messages that it had not taken.
	for range 2 {
		if err := d.stopRuns(ctx, inside); err != nil {
			return err
		}
	}
	return d.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		ids, err := d.db.Conversation.Query().Where(which).Order(conversation.ByID()).IDs(ctx)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if _, err := d.journal.Lock(ctx, id); err != nil {
				return err
			}
		}
		if busy, err := d.db.Run.Query().Where(inside, unfinished).Exist(ctx); err != nil {
			return err
		} else if busy {
			return fault.New(fault.Conflict, "a run in it has not stopped yet, so nothing was deleted; try again")
		}
		repoIDs, err := remove(ctx)
		if err != nil {
			return err
		}
		d.journal.Deleted(ctx, ids)
		if err := d.enqueue(ctx, purgeJob{ConversationIDs: ids}, time.Now().Add(purgeAfter)); err != nil {
			return err
		}
		return d.scheduleReclaim(ctx, reclaimJob{ConversationIDs: ids, RepoIDs: repoIDs})
	})
}

// scheduleReclaim gives every node the job. This node also does it as soon as the transaction commits.
func (d *Dispatcher) scheduleReclaim(ctx context.Context, job reclaimJob) error {
	nodeIDs, err := d.db.Worker.Query().IDs(ctx)
	for _, nodeID := range nodeIDs {
		if _, err := d.jobs.InsertTx(ctx, store.SQLTx(ctx), job, &river.InsertOpts{Queue: nodeQueue(nodeID)}); err != nil {
			return err
		}
	}
	store.AfterCommit(ctx, func() { _ = d.reclaim(ctx, job) }) // The job tries again, and reports a failure.
	return err
}

func (d *Dispatcher) reclaim(_ context.Context, job reclaimJob) error {
	var failures []error
	for _, id := range job.ConversationIDs {
		failures = append(failures, d.parts.Worktrees.Remove(id))
	}
	for _, id := range job.RepoIDs {
		failures = append(failures, d.parts.Worktrees.ForgetRepo(id))
	}
	return errors.Join(failures...)
}

func (d *Dispatcher) purge(ctx context.Context, job purgeJob) error {
	for _, id := range job.ConversationIDs {
		if err := d.journal.Purge(ctx, id); err != nil {
			return err
		}
	}
	return nil
}
