package graph

import (
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/batch"
	"rouse/fault"
)

// finder looks for ids in one table.
type finder func(context.Context, []uuid.UUID) ([]ent.Noder, error)

type nodeQuery[T ent.Noder] interface {
	WhereP(...func(*sql.Selector))
	All(context.Context) ([]T, error)
}

func findIn[Q nodeQuery[T], T ent.Noder](table func() Q) finder {
	return func(ctx context.Context, ids []uuid.UUID) ([]ent.Noder, error) {
		query := table()
		query.WhereP(sql.FieldIn("id", ids...))
		rows, err := query.All(ctx)
		return batch.Map(rows, func(row T) ent.Noder { return row }), err
	}
}

// nodes tries each table, since a UUID does not say which it is from. Privacy rules apply to each.
func (r *resolver) nodes(ctx context.Context, ids []uuid.UUID) ([]ent.Noder, error) {
	db, found, missing := r.DB, map[uuid.UUID]ent.Noder{}, batch.Distinct(ids)
	for _, find := range []finder{
		findIn(db.Run.Query), findIn(db.Message.Query), findIn(db.Conversation.Query), findIn(db.Agent.Query),
		findIn(db.Space.Query), findIn(db.Workspace.Query), findIn(db.Repo.Query), findIn(db.Worktree.Query),
		findIn(db.Provider.Query), findIn(db.Member.Query), findIn(db.User.Query), findIn(db.Token.Query),
		findIn(db.Approval.Query), findIn(db.Guardrail.Query), findIn(db.Skill.Query), findIn(db.Fact.Query),
		findIn(db.Plan.Query), findIn(db.Orchestration.Query), findIn(db.Finding.Query), findIn(db.Question.Query),
		findIn(db.Checkpoint.Query), findIn(db.BudgetPolicy.Query), findIn(db.BudgetIncident.Query), findIn(db.Goal.Query),
		findIn(db.Ticket.Query), findIn(db.Schedule.Query), findIn(db.Pipeline.Query), findIn(db.PipelineRun.Query),
		findIn(db.Notification.Query), findIn(db.StepRun.Query), findIn(db.CheckResult.Query), findIn(db.AuditEntry.Query),
	} {
		if len(missing) == 0 {
			break
		}
		rows, err := find(ctx, missing)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found[idOf(row)] = row
		}
		missing = slices.DeleteFunc(missing, func(id uuid.UUID) bool { return found[id] != nil })
	}
	return batch.Map(ids, func(id uuid.UUID) ent.Noder { return found[id] }), nil
}

func (r *resolver) node(ctx context.Context, id uuid.UUID) (ent.Noder, error) {
	found, err := r.nodes(ctx, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

func (q queries) Node(ctx context.Context, id uuid.UUID) (ent.Noder, error) { return q.node(ctx, id) }

func (q queries) Nodes(ctx context.Context, ids []uuid.UUID) ([]ent.Noder, error) {
	if len(ids) > defaultPageSize {
		return nil, fault.New(fault.LimitExceeded, "nodes takes at most %d ids", defaultPageSize)
	}
	return q.nodes(ctx, ids)
}
