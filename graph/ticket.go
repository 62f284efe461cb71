package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/checkresult"
	"rouse/runtime/catalog"
	"rouse/runtime/schedule"
	"rouse/runtime/ticket"
	"rouse/runtime/worktree"
)

func (q queries) Ticket(ctx context.Context, id uuid.UUID) (*ent.Ticket, error) {
	return orNull(q.DB.Ticket.Get(ctx, id))
}

func (m mutations) CreateTicket(ctx context.Context, input ticket.CreateTicketInput) (*ent.Ticket, error) {
	return m.Tickets.Create(ctx, input)
}

func (m mutations) UpdateTicket(ctx context.Context, id uuid.UUID, input ticket.UpdateTicketInput) (*ent.Ticket, error) {
	return m.Tickets.Update(ctx, id, input)
}

func (m mutations) AssignTicket(ctx context.Context, id, agentID uuid.UUID) (*ent.Ticket, error) {
	return m.Tickets.Assign(ctx, id, &agentID)
}

func (m mutations) UnassignTicket(ctx context.Context, id uuid.UUID) (*ent.Ticket, error) {
	return m.Tickets.Assign(ctx, id, nil)
}

func (m mutations) DeleteTicket(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Tickets.Delete(ctx, id)
}

func (m mutations) SetChecks(ctx context.Context, input catalog.SetChecksInput) (*ent.Repo, error) {
	return m.Catalog.SetChecks(ctx, input)
}

func (m mutations) CreateHeartbeat(ctx context.Context, input schedule.CreateHeartbeatInput) (*ent.Schedule, error) {
	return m.Schedules.CreateHeartbeat(ctx, input)
}

func (m mutations) UpdateHeartbeat(ctx context.Context, id uuid.UUID, input schedule.UpdateHeartbeatInput) (*ent.Schedule, error) {
	return m.Schedules.UpdateHeartbeat(ctx, id, input)
}

func (m mutations) DeleteSchedule(ctx context.Context, id uuid.UUID) (uuid.UUID, error) {
	return id, m.Schedules.Delete(ctx, id)
}

func (f ticketFields) Usage(ctx context.Context, t *ent.Ticket) (*domain.Usage, error) {
	return batch.Load(ctx, t, f.Tickets.Usage)
}

func (f ticketFields) TotalUsage(ctx context.Context, t *ent.Ticket) (*domain.Usage, error) {
	return batch.Load(ctx, t, f.Tickets.TotalUsage)
}

func (f ticketFields) CheckResults(ctx context.Context, t *ent.Ticket) ([]*ent.CheckResult, error) {
	return batch.Load(ctx, t, f.Tickets.LatestChecks)
}

func (f ticketFields) Diff(ctx context.Context, t *ent.Ticket) (*worktree.Diff, error) {
	c, err := t.Conversation(ctx)
	if c == nil {
		return nil, err
	}
	return f.Checkpoints.OfConversation(ctx, c)
}

func (f runFields) CheckResults(ctx context.Context, r *ent.Run) ([]*ent.CheckResult, error) {
	return batch.Load(ctx, r, func(ctx context.Context, runs []*ent.Run) ([][]*ent.CheckResult, error) {
		ids := batch.Map(runs, func(r *ent.Run) uuid.UUID { return r.ID })
		return batch.Many(ids, func(c *ent.CheckResult) uuid.UUID { return c.RunID }, func(ids []uuid.UUID) ([]*ent.CheckResult, error) {
			return f.DB.CheckResult.Query().Where(checkresult.RunIDIn(ids...)).Order(checkresult.ByRunID(), checkresult.ByID()).All(ctx)
		})
	})
}
