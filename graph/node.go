package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/fault"
)

// finder looks for an id in one table.
type finder func(context.Context, uuid.UUID) (ent.Noder, error)

func findWith[T ent.Noder](get func(context.Context, uuid.UUID) (T, error)) finder {
	return func(ctx context.Context, id uuid.UUID) (ent.Noder, error) { return get(ctx, id) }
}

// node tries each table, since a UUID does not say which it is from. Privacy rules apply to each.
func (r *resolver) node(ctx context.Context, id uuid.UUID) (ent.Noder, error) {
	db := r.DB
	for _, find := range []finder{
		findWith(db.Run.Get), findWith(db.Message.Get), findWith(db.Conversation.Get), findWith(db.Agent.Get),
		findWith(db.Space.Get), findWith(db.Workspace.Get), findWith(db.Repo.Get), findWith(db.Worktree.Get),
		findWith(db.Provider.Get), findWith(db.Member.Get), findWith(db.User.Get), findWith(db.Token.Get),
		findWith(db.Approval.Get), findWith(db.Guardrail.Get), findWith(db.Skill.Get), findWith(db.Fact.Get),
		findWith(db.Plan.Get), findWith(db.Orchestration.Get), findWith(db.Finding.Get), findWith(db.Question.Get),
		findWith(db.Checkpoint.Get), findWith(db.BudgetPolicy.Get), findWith(db.BudgetIncident.Get), findWith(db.Goal.Get),
		findWith(db.Ticket.Get), findWith(db.Schedule.Get), findWith(db.Pipeline.Get), findWith(db.PipelineRun.Get),
		findWith(db.Notification.Get), findWith(db.StepRun.Get), findWith(db.CheckResult.Get), findWith(db.AuditEntry.Get),
	} {
		if found, err := find(ctx, id); err == nil {
			return found, nil
		} else if !ent.IsNotFound(err) {
			return nil, err
		}
	}
	return nil, nil
}

func (q queries) Node(ctx context.Context, id uuid.UUID) (ent.Noder, error) { return q.node(ctx, id) }

func (q queries) Nodes(ctx context.Context, ids []uuid.UUID) ([]ent.Noder, error) {
	if len(ids) > defaultPageSize {
		return nil, fault.New(fault.LimitExceeded, "nodes takes at most %d ids", defaultPageSize)
	}
	nodes := make([]ent.Noder, len(ids))
	for i, id := range ids {
		var err error
		if nodes[i], err = q.node(ctx, id); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}
