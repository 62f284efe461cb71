package ticket

import (
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/predicate"
	"rouse/ent/ticket"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
)

const (
	// maxDepth counts the levels below a ticket that has no parent.
	maxDepth    = 3
	maxChildren = 200
	// maxAwaited bounds the tickets that one waits for, directly or not, and with that the search for a cycle.
	maxAwaited = 2000
)

// under matches the tickets that are exactly that many levels below one of ids.
func under(levels int, ids ...uuid.UUID) predicate.Ticket {
	if levels == 1 {
		return ticket.ParentIDIn(ids...)
	}
	// Unlike HasParentWith, this goes down the index of parents instead of trying every ticket.
	return func(s *sql.Selector) {
		parents := sql.Dialect(s.Dialect()).Select(ticket.FieldID).From(sql.Table(ticket.Table))
		under(levels-1, ids...)(parents)
		s.Where(sql.In(s.C(ticket.FieldParentID), parents))
	}
}

// below matches the tickets' children, theirs, and so on.
func below(ids ...uuid.UUID) predicate.Ticket {
	var levels []predicate.Ticket
	for level := range maxDepth {
		levels = append(levels, under(level+1, ids...))
	}
	return ticket.Or(levels...)
}

// lineage returns a ticket and then its ancestors, nearest first.
func (s *Service) lineage(ctx context.Context, t *ent.Ticket) (line []*ent.Ticket, err error) {
	for line = append(line, t); t.ParentID != nil; line = append(line, t) {
		if t, err = s.db.Ticket.Get(ctx, *t.ParentID); err != nil {
			return nil, err
		}
	}
	return line, nil
}

// blockersOf returns a ticket's own blockers and those of its ancestors, which hold it too.
func (s *Service) blockersOf(ctx context.Context, t *ent.Ticket) ([]*ent.Ticket, error) {
	line, err := s.lineage(ctx, t)
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(line))
	for i, each := range line {
		ids[i] = each.ID
	}
	return s.db.Ticket.Query().Where(ticket.HasBlocksWith(ticket.IDIn(ids...))).Order(ticket.ByID()).All(ctx)
}

func (s *Service) isHeld(ctx context.Context, t *ent.Ticket) (bool, error) {
	blockers, err := s.blockersOf(ctx, t)
	return slices.ContainsFunc(blockers, func(b *ent.Ticket) bool { return b.Status != domain.TicketDone }), err
}

func (s *Service) childrenOf(t *ent.Ticket) *ent.TicketQuery {
	return s.db.Ticket.Query().Where(ticket.ParentID(t.ID)).Order(ticket.ByID())
}

func (s *Service) find(ctx context.Context, workspaceID, id uuid.UUID) (*ent.Ticket, error) {
	t, err := s.db.Ticket.Query().Where(ticket.ID(id), ticket.WorkspaceID(workspaceID)).Only(ctx)
	if ent.IsNotFound(err) {
		return nil, errNoTicket(id)
	}
	return t, err
}

func errNoTicket(id uuid.UUID) error {
	return fault.New(fault.NotFound, "the workspace has no ticket %s", id)
}

func (s *Service) checkBlockers(ctx context.Context, workspaceID uuid.UUID, given []uuid.UUID) ([]uuid.UUID, error) {
	ids, err := check.IDs("the list of blockers", given)
	if len(ids) == 0 {
		return nil, err
	}
	found, err := s.db.Ticket.Query().Where(ticket.WorkspaceID(workspaceID), ticket.IDIn(ids...)).IDs(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !slices.Contains(found, id) {
			return nil, errNoTicket(id)
		}
	}
	return ids, nil
}

func (s *Service) setBlockers(ctx context.Context, t *ent.Ticket, ids []uuid.UUID) error {
	return s.db.Ticket.UpdateOneID(t.ID).ClearBlockers().AddBlockerIDs(ids...).Exec(ctx)
}

// checkParent returns the ticket if it can take one more child. That is moved, or a new one if moved is nil.
func (s *Service) checkParent(ctx context.Context, workspaceID, id uuid.UUID, moved *ent.Ticket) (*ent.Ticket, error) {
	parent, err := s.find(ctx, workspaceID, id)
	if err != nil {
		return nil, err
	}
	line, err := s.lineage(ctx, parent)
	if err != nil {
		return nil, err
	}
	tooDeep := len(line) > maxDepth
	if moved != nil && slices.ContainsFunc(line, func(above *ent.Ticket) bool { return above.ID == moved.ID }) {
		return nil, fault.New(fault.BadInput, "a ticket cannot be part of itself")
	}
	if moved != nil && !tooDeep {
		if tooDeep, err = s.db.Ticket.Query().Where(under(maxDepth-len(line)+1, moved.ID)).Exist(ctx); err != nil {
			return nil, err
		}
	}
	children, err := s.childrenOf(parent).Count(ctx)
	switch {
	case err != nil:
		return nil, err
	case tooDeep:
		return nil, fault.New(fault.LimitExceeded, "tickets go at most %d deep below one that has no parent", maxDepth)
	case children >= maxChildren:
		return nil, fault.New(fault.LimitExceeded, "a ticket is limited to %d children", maxChildren)
	case hasEnded(parent):
		return nil, fault.New(fault.Conflict, "the parent is %s: reopen it first", parent.Status)
	}
	return parent, nil
}

// checkMove keeps an orchestration's tree whole, so that its budget and its end cover all of it.
func (s *Service) checkMove(ctx context.Context, t *ent.Ticket, parentID *uuid.UUID) error {
	orchestrated := t.OrchestrationID != nil
	if parentID != nil {
		parent, err := s.checkParent(ctx, t.WorkspaceID, *parentID, t)
		if err != nil {
			return err
		}
		orchestrated = orchestrated || parent.OrchestrationID != nil
	}
	if orchestrated {
		return fault.New(fault.Conflict, "a ticket cannot be moved into, out of or within an orchestration")
	}
	return nil
}

// refuseHandingUp keeps agents from delegating in a circle. One may give a part of its own work to itself.
func (c change) refuseHandingUp(ctx context.Context, t *ent.Ticket, to *ent.Agent) error {
	if c.by == nil || c.by.AgentID == to.ID {
		return nil
	}
	line, err := c.lineage(ctx, t)
	if err != nil {
		return err
	}
	for _, above := range line[1:] {
		if ptr.Value(above.AssigneeID) == to.ID {
			return fault.New(fault.BadInput, "%q holds ticket %s, which this one is part of, so that would be delegation in a cycle", to.Name, above.ID)
		}
	}
	return nil
}

// moment is a ticket's start, or its end.
type moment struct {
	id  uuid.UUID
	end bool
}

// refuseCycle looks at a ticket whose parent or blockers have just been stored. Those that have ended count, since they can be reopened.
func (s *Service) refuseCycle(ctx context.Context, t *ent.Ticket) error {
	// A moment is false while it is on the path, and true once it is known to lead to no cycle.
	cleared := map[moment]bool{}
	var visit func(moment) error
	visit = func(at moment) error {
		switch sound, seen := cleared[at]; {
		case sound:
			return nil
		case seen:
			return fault.New(fault.BadInput, "ticket %s would wait for itself in a cycle: a ticket waits for its children, its blockers and its ancestors' blockers", at.id)
		case len(cleared) >= 2*maxAwaited:
			return fault.New(fault.LimitExceeded, "a ticket can wait for at most %d others, directly or not", maxAwaited)
		}
		cleared[at] = false
		earlier, err := s.before(ctx, at)
		for _, next := range earlier {
			if err == nil {
				err = visit(next)
			}
		}
		cleared[at] = true
		return err
	}
	return visit(moment{t.ID, true})
}

// before lists what a moment waits for: an end for the start and the children's ends, a start for the parent's start and the blockers' ends.
func (s *Service) before(ctx context.Context, at moment) ([]moment, error) {
	self := s.db.Ticket.Query().Where(ticket.ID(at.id))
	starts, ends := self, self.Clone().QueryChildren()
	if !at.end {
		starts, ends = self.Clone().QueryParent(), self.QueryBlockers()
	}
	var moments []moment
	for i, query := range []*ent.TicketQuery{starts, ends} {
		ids, err := query.IDs(ctx)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			moments = append(moments, moment{id, i == 1})
		}
	}
	return moments, nil
}

// obstacle is a state of a ticket, and the words that complete "the ticket".
type obstacle struct {
	when predicate.Ticket
	text string
}

func (s *Service) refuseIf(ctx context.Context, t *ent.Ticket, consequence string, obstacles ...obstacle) error {
	for _, o := range obstacles {
		if found, err := s.db.Ticket.Query().Where(ticket.ID(t.ID), o.when).Exist(ctx); err != nil {
			return err
		} else if found {
			return fault.New(fault.Conflict, "the ticket %s, %s", o.text, consequence)
		}
	}
	return nil
}
