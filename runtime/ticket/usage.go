package ticket

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/runtime/usage"
)

func idsOf(tickets []*ent.Ticket) []uuid.UUID {
	return batch.Map(tickets, func(t *ent.Ticket) uuid.UUID { return t.ID })
}

// Usage adds up the runs in each ticket's conversation. It takes it that the viewer may read the tickets.
func (s *Service) Usage(ctx context.Context, tickets []*ent.Ticket) ([]*domain.Usage, error) {
	ids := idsOf(tickets)
	return usage.Tally{Tickets: ids}.Of(ctx, s.db, ids)
}

// TotalUsage is Usage with that of all the tickets below each.
func (s *Service) TotalUsage(ctx context.Context, tickets []*ent.Ticket) ([]*domain.Usage, error) {
	ids := idsOf(tickets)
	parts, err := s.db.Ticket.Query().Where(below(ids...)).Select(ticket.FieldParentID).All(viewer.System(ctx))
	if err != nil {
		return nil, err
	}
	parents := map[uuid.UUID]*uuid.UUID{}
	for _, part := range parts {
		parents[part.ID] = part.ParentID
	}
	tally := usage.Tally{Tickets: slices.Concat(ids, idsOf(parts)), Above: map[uuid.UUID][]uuid.UUID{}}
	for id, parent := range parents {
		for ; parent != nil; parent = parents[*parent] {
			tally.Above[id] = append(tally.Above[id], *parent)
		}
	}
	return tally.Of(ctx, s.db, ids)
}
