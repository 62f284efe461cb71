package ticket

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/orchestration"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
)

// UpdateTicketInput is the GraphQL input of that name. A nil list was left out.
type UpdateTicketInput struct {
	Title, Body *string
	Status      *domain.TicketStatus
	BlockerIDs  []uuid.UUID
	ParentID    *uuid.UUID
	ClearParent bool
}

// Update changes what is given, and does what follows for the ticket's parent and for the tickets that wait for it.
func (s *Service) Update(ctx context.Context, id uuid.UUID, in UpdateTicketInput) (*ent.Ticket, error) {
	return s.asMember(ctx, id, func(ctx context.Context, c change, t *ent.Ticket) error {
		if err := c.revise(ctx, t, in); err != nil {
			return err
		}
		if in.Status != nil {
			if err := c.setStatus(ctx, t, *in.Status, nil); err != nil {
				return err
			}
		}
		return c.advanceTree(ctx, t)
	})
}

// Assign gives the ticket to an agent, or with nil to nobody. A run that is under way finishes.
func (s *Service) Assign(ctx context.Context, id uuid.UUID, agentID *uuid.UUID) (*ent.Ticket, error) {
	return s.asMember(ctx, id, func(ctx context.Context, c change, t *ent.Ticket) error {
		if err := c.handTo(ctx, t, agentID); err != nil {
			return err
		}
		return c.advance(ctx, t)
	})
}

// Delete removes a ticket that nothing depends on. Its conversation stays, as an ordinary one.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	_, err := s.asMember(ctx, id, func(ctx context.Context, c change, t *ent.Ticket) error {
		if t.ConversationID != nil {
			if err := s.db.Conversation.UpdateOneID(*t.ConversationID).ClearTicketID().Exec(ctx); err != nil {
				return err
			}
		}
		err := s.refuseIf(ctx, t, "so it cannot be deleted",
			obstacle{ticket.HasChildren(), "has children"},
			obstacle{ticket.HasBlocksWith(open), "blocks an open ticket"},
			obstacle{ticket.Or(ticket.StatusEQ(domain.TicketInProgress), ticket.HasRunsWith(unfinished)), "is in progress"},
			obstacle{ticket.HasOrchestrationWith(orchestration.StatusEQ(domain.OrchestrationRunning)), "belongs to a running orchestration"},
		)
		if err != nil {
			return err
		}
		if err := s.db.Ticket.DeleteOneID(t.ID).Exec(ctx); err != nil {
			return err
		}
		if err := c.announce(ctx, t, "DELETED", &t.Status); err != nil {
			return err
		}
		return s.settle(ctx, ptr.Value(t.ParentID))
	})
	return err
}

// asMember returns the ticket as apply has left it.
func (s *Service) asMember(ctx context.Context, id uuid.UUID, apply func(context.Context, change, *ent.Ticket) error) (*ent.Ticket, error) {
	t, err := s.db.Ticket.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, t.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	c := s.byViewer(ctx)
	err = s.exclusively(ctx, t.WorkspaceID, func(ctx context.Context) (err error) {
		if t, err = s.db.Ticket.Get(ctx, id); err != nil {
			return err
		}
		return apply(ctx, c, t)
	})
	return t, err
}

// revise changes a ticket's text, its blockers and its parent.
func (c change) revise(ctx context.Context, t *ent.Ticket, in UpdateTicketInput) error {
	title, err := check.Given("title", in.Title, check.Name)
	err = cmp.Or(err, check.Text("body", ptr.Value(in.Body), maxTextBytes), check.NotBoth("parentID", in.ParentID != nil, "clearParent", in.ClearParent))
	if err != nil {
		return err
	}
	formerParent := ptr.Value(t.ParentID)
	moves := (in.ParentID != nil || in.ClearParent) && ptr.Value(in.ParentID) != formerParent
	if title == nil && in.Body == nil && in.BlockerIDs == nil && !moves {
		return nil
	}
	update := c.edit(t).SetNillableTitle(title).SetNillableBody(in.Body)
	// Nobody's words run in another's name, or with another's variables.
	if title != nil && *title != t.Title || in.Body != nil && *in.Body != t.Body {
		update.SetNillableCallerID(c.callerID)
	}
	if in.BlockerIDs != nil {
		ids, err := c.checkBlockers(ctx, t.WorkspaceID, in.BlockerIDs)
		if err != nil {
			return err
		}
		if err := c.setBlockers(ctx, t, ids); err != nil {
			return err
		}
	}
	if moves {
		if err := c.checkMove(ctx, t, in.ParentID); err != nil {
			return err
		}
		if update.SetNillableParentID(in.ParentID); in.ClearParent {
			update.ClearParentID()
		}
	}
	if err := c.save(ctx, t, update); err != nil || in.BlockerIDs == nil && !moves {
		return err
	}
	if err := c.refuseCycle(ctx, t); err != nil || !moves {
		return err
	}
	// The former parent may have waited for this ticket alone. Its end may unblock this one.
	if err := c.settle(ctx, formerParent); err != nil {
		return err
	}
	return c.reload(ctx, t)
}

func (s *Service) reload(ctx context.Context, t *ent.Ticket) error {
	now, err := s.db.Ticket.Get(ctx, t.ID)
	if err == nil {
		*t = *now
	}
	return err
}

// setStatus takes the statuses that can be asked for. A result goes with an ending.
func (c change) setStatus(ctx context.Context, t *ent.Ticket, status domain.TicketStatus, result *string) error {
	ends := slices.Contains(endings, status)
	switch {
	case !ends && status != domain.TicketOpen && status != domain.TicketInReview:
		return fault.New(fault.BadInput, "the status cannot be set to %.40q: use OPEN, IN_REVIEW, DONE, FAILED or CANCELLED", status)
	case status == t.Status, status == domain.TicketOpen && !hasEnded(t) && t.Status != domain.TicketInReview:
		return nil
	case !ends:
		return c.reopen(ctx, t, c.edit(t).SetStatus(status))
	}
	if status == domain.TicketCancelled {
		if err := c.cancelAll(ctx, below(t.ID), "The ticket that it is part of was cancelled."); err != nil {
			return err
		}
	}
	if err := c.halt(ctx, run.TicketID(t.ID)); err != nil {
		return err
	}
	return c.end(ctx, t, status, result)
}

// reopen saves an update that leaves the ticket open. If it was DONE, it blocks again.
func (c change) reopen(ctx context.Context, t *ent.Ticket, update *ent.TicketUpdateOne) error {
	wasDone := t.Status == domain.TicketDone
	if err := c.save(ctx, t, update.ClearEndedAt()); err != nil || !wasDone {
		return err
	}
	return c.advanceBlocked(ctx, t)
}

func (c change) handTo(ctx context.Context, t *ent.Ticket, agentID *uuid.UUID) error {
	if agentID != nil {
		return c.assign(ctx, t, *agentID)
	}
	if t.AssigneeID == nil {
		return nil
	}
	if err := c.withdrawWakes(ctx, t); err != nil {
		return err
	}
	update := c.edit(t).ClearAssigneeID().SetWakeOwed(false)
	if t.Status == domain.TicketInProgress {
		update.SetStatus(domain.TicketOpen)
	}
	return c.save(ctx, t, update)
}

// assign notes that a wake is owed, which advance delivers. It changes nothing for an agent that is at work on the ticket.
func (c change) assign(ctx context.Context, t *ent.Ticket, agentID uuid.UUID) error {
	holder, err := c.db.Agent.Query().Where(agent.ID(agentID), agent.WorkspaceID(t.WorkspaceID)).Only(ctx)
	if err != nil {
		return err
	}
	if holder.Status == domain.AgentArchived {
		return fault.New(fault.Conflict, "the agent %q is archived", holder.Name)
	}
	if t.Status == domain.TicketInProgress && ptr.Value(t.AssigneeID) == agentID {
		if busy, err := c.runsOfAssignee(t).Where(unfinished, run.StopRequested(false)).Exist(ctx); busy || err != nil {
			return err
		}
	}
	if err := c.refuseHandingUp(ctx, t, holder); err != nil {
		return err
	}
	if err := c.withdrawWakes(ctx, t); err != nil {
		return err
	}
	spaceID, err := c.spaceFor(ctx, t.WorkspaceID, t.SpaceID, t.Title)
	if err != nil {
		return err
	}
	update := c.owingWake(t).SetAssigneeID(agentID).SetSpaceID(spaceID).ClearResult()
	if t.Status != domain.TicketBlocked {
		update.SetStatus(domain.TicketOpen)
	}
	if update.SetNillableCallerID(c.callerID); c.callerID == nil {
		update.ClearCallerID()
	}
	return c.reopen(ctx, t, update)
}

// owingWake begins an update after which the ticket's agent is to be woken, as a hop if a run is behind the change.
func (c change) owingWake(t *ent.Ticket) *ent.TicketUpdateOne {
	update := c.edit(t).SetWakeOwed(true).SetHops(c.hops())
	if c.by == nil {
		return update.ClearCausedByID()
	}
	return update.SetCausedByID(c.by.ID)
}
