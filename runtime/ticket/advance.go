package ticket

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/predicate"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/internal/ptr"
	"rouse/runtime/wake"
)

// These merge keys also tell a ticket's own wakes from the others in its conversation.
const (
	assignmentKey = "assignment"
	childrenKey   = "children"
)

// advance holds a ticket that has a blocker left, and otherwise delivers the wake that it is owed.
func (c change) advance(ctx context.Context, t *ent.Ticket) error {
	if hasEnded(t) {
		return nil
	}
	switch held, err := c.isHeld(ctx, t); {
	case err != nil:
		return err
	case held && t.Status == domain.TicketInProgress:
		if err := c.withdrawWakes(ctx, t); err != nil {
			return err
		}
		return c.save(ctx, t, c.owingWake(t).SetStatus(domain.TicketBlocked))
	case held && t.Status == domain.TicketOpen:
		return c.save(ctx, t, c.edit(t).SetStatus(domain.TicketBlocked))
	case held:
		return nil
	case t.WakeOwed && t.AssigneeID != nil:
		task, err := c.assignment(ctx, t)
		if err != nil {
			return err
		}
		return c.wake(ctx, t, wake.Wake{Reason: domain.WakeAssignment, Task: task, MergeKey: assignmentKey, CausedBy: t.CausedByID, Hops: t.Hops}, nil)
	case t.Status == domain.TicketBlocked:
		return c.save(ctx, t, c.edit(t).SetStatus(domain.TicketOpen))
	}
	return nil
}

// advanceTree advances a ticket and those below it.
func (c change) advanceTree(ctx context.Context, t *ent.Ticket) error {
	if err := c.advance(ctx, t); err != nil {
		return err
	}
	return c.advanceAll(ctx, below(t.ID))
}

func (c change) advanceAll(ctx context.Context, which predicate.Ticket) error {
	tickets, err := c.db.Ticket.Query().Where(which, open).Order(ticket.ByID()).All(ctx)
	for _, t := range tickets {
		if err == nil {
			err = c.advance(ctx, t)
		}
	}
	return err
}

// advanceBlocked advances the tickets that one holds.
func (c change) advanceBlocked(ctx context.Context, blocker *ent.Ticket) error {
	ids, err := c.db.Ticket.Query().Where(ticket.HasBlockersWith(ticket.ID(blocker.ID))).Order(ticket.ByID()).IDs(ctx)
	for _, id := range ids {
		if err == nil {
			err = c.advanceAll(ctx, ticket.Or(ticket.ID(id), below(id)))
		}
	}
	return err
}

// end does what follows in the same transaction, so that it happens once.
func (c change) end(ctx context.Context, t *ent.Ticket, status domain.TicketStatus, result *string) error {
	if err := c.save(ctx, t, c.ending(t, status).SetNillableResult(result)); err != nil {
		return err
	}
	if err := c.tellParent(ctx, t); err != nil {
		return err
	}
	return c.advanceBlocked(ctx, t)
}

func (c change) ending(t *ent.Ticket, status domain.TicketStatus) *ent.TicketUpdateOne {
	return c.edit(t).SetStatus(status).SetEndedAt(time.Now().UTC()).SetWakeOwed(false)
}

// cancelAll cancels the open tickets among which, and wakes nobody.
func (c change) cancelAll(ctx context.Context, which predicate.Ticket, reason string) error {
	if err := c.halt(ctx, run.HasTicketWith(which, open)); err != nil {
		return err
	}
	tickets, err := c.db.Ticket.Query().Where(which, open).Order(ticket.ByID()).All(ctx)
	for _, t := range tickets {
		if err == nil {
			err = c.save(ctx, t, c.ending(t, domain.TicketCancelled).SetResult(reason))
		}
	}
	return err
}

// halt spares the run that makes the change.
func (c change) halt(ctx context.Context, which predicate.Run) error {
	return c.dispatcher.Halt(ctx, run.And(which, run.IDNEQ(ptr.Value(c.runID()))))
}

// withdrawWakes closes the ticket's own runs that have not started. The next assignment tells all that they would have.
func (c change) withdrawWakes(ctx context.Context, t *ent.Ticket) error {
	if t.ConversationID == nil {
		return nil
	}
	// None of them starts while the lock is held.
	if _, err := c.journal.Lock(ctx, *t.ConversationID); err != nil {
		return err
	}
	return c.halt(ctx, run.And(run.TicketID(t.ID), run.StatusEQ(domain.RunPending), run.MergeKeyIn(assignmentKey, childrenKey)))
}

func (c change) tellParent(ctx context.Context, child *ent.Ticket) error {
	if child.ParentID == nil {
		return nil
	}
	parent, err := c.db.Ticket.Get(ctx, *child.ParentID)
	if err != nil || hasEnded(parent) || parent.AssigneeID == nil || parent.WakeOwed {
		return err
	}
	// An agent that has just given up a part of its own ticket knows it, and has nothing to merge.
	if child.Status != domain.TicketDone && c.by != nil && ptr.Value(c.by.TicketID) == parent.ID && c.by.AgentID == *parent.AssigneeID {
		return nil
	}
	if parent.Status == domain.TicketBlocked {
		return c.owingWake(parent).Exec(ctx)
	}
	task, err := c.childReport(ctx, parent, child)
	if err != nil {
		return err
	}
	return c.wake(ctx, parent, wake.Wake{Reason: domain.WakeChildCompleted, Task: task, MergeKey: childrenKey, CausedBy: c.runID(), Hops: c.hops()}, child)
}

// wake gives the ticket's agent a run, for a child's end or else for its assignment. A dropped wake leaves the ticket OPEN.
func (c change) wake(ctx context.Context, t *ent.Ticket, w wake.Wake, child *ent.Ticket) error {
	update, dropped := c.edit(t).SetWakeOwed(false), "Its agent was not woken, because its space was deleted. Assign it again to give it a new one."
	if t.SpaceID != nil {
		conversationID, err := c.prepare(ctx, t, child)
		if err != nil {
			return err
		}
		update.SetConversationID(conversationID)
		w.CallerID = t.CallerID
		if _, dropped, err = c.dispatcher.Wake(ctx, conversationID, *t.AssigneeID, w); err != nil {
			return err
		}
	}
	switch {
	case t.Status == domain.TicketInReview:
	case dropped != "":
		update.SetStatus(domain.TicketOpen).SetResult(dropped)
	default:
		update.SetStatus(domain.TicketInProgress).ClearResult()
	}
	return c.save(ctx, t, update)
}

// prepare returns the ticket's conversation, into which the work that it builds on will be merged: the child's, or else all of it.
func (c change) prepare(ctx context.Context, t, child *ent.Ticket) (id uuid.UUID, err error) {
	var from []uuid.UUID
	if t.ConversationID != nil {
		id = *t.ConversationID
	} else if id, from, err = c.openConversation(ctx, t); err != nil {
		return id, err
	}
	sources := []*ent.Ticket{child}
	if child == nil || t.ConversationID == nil {
		blockers, err := c.blockersOf(ctx, t)
		if err != nil {
			return id, err
		}
		children, err := c.childrenOf(t).All(ctx)
		if err != nil {
			return id, err
		}
		sources = slices.Concat(blockers, children)
	}
	for _, source := range sources {
		if source.Status == domain.TicketDone && source.ConversationID != nil {
			from = append(from, *source.ConversationID)
		}
	}
	if len(from) == 0 {
		return id, nil
	}
	return id, c.dispatcher.MergeInto(ctx, id, from...)
}

// openConversation also returns the conversation in which an agent made the ticket, if that still exists.
func (c change) openConversation(ctx context.Context, t *ent.Ticket) (id uuid.UUID, origin []uuid.UUID, err error) {
	create := c.db.Conversation.Create().SetWorkspaceID(t.WorkspaceID).SetSpaceID(*t.SpaceID).SetTitle(t.Title).
		SetOwnMode(domain.ModeChat).SetTicketID(t.ID).SetNillableOrchestrationID(t.OrchestrationID)
	if start, err := c.db.Conversation.Query().Where(conversation.ID(ptr.Value(t.StartFromID))).Only(ctx); err == nil {
		origin = append(origin, start.ID)
		create.SetNillableStartRef(start.StartRef)
	} else if !ent.IsNotFound(err) {
		return id, nil, err
	}
	if t.OrchestrationID != nil {
		o, err := c.db.Orchestration.Get(ctx, *t.OrchestrationID)
		if err != nil {
			return id, nil, err
		}
		create.SetNillablePipelineRunID(o.PipelineRunID)
	}
	made, err := create.Save(ctx)
	if err != nil {
		return id, nil, err
	}
	// A run's task is no message, so later runs and people would otherwise not see what the conversation is for.
	return made.ID, origin, c.dispatcher.Post(ctx, made.ID, statement(t))
}
