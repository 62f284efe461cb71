package ticket

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	spacerow "rouse/ent/space"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/space"
)

const (
	maxTextBytes   = 64 << 10
	maxOpenTickets = 10_000
)

// CreateTicketInput is the GraphQL input of that name.
type CreateTicketInput struct {
	WorkspaceID                   uuid.UUID
	Title                         string
	Body                          *string
	ParentID, AssigneeID, SpaceID *uuid.UUID
	BlockerIDs                    []uuid.UUID
}

// Create makes a ticket. If it has an assignee and nothing blocks it, the agent is woken.
func (s *Service) Create(ctx context.Context, in CreateTicketInput) (created *ent.Ticket, err error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	c := s.byViewer(ctx)
	err = s.exclusively(ctx, in.WorkspaceID, func(ctx context.Context) (err error) {
		created, err = c.create(ctx, in)
		return err
	})
	return created, err
}

func (c change) create(ctx context.Context, in CreateTicketInput) (*ent.Ticket, error) {
	title, err := check.Name("title", in.Title)
	if err = cmp.Or(err, check.Text("body", ptr.Value(in.Body), maxTextBytes), c.checkRoom(ctx, in.WorkspaceID, 1)); err != nil {
		return nil, err
	}
	blockerIDs, err := c.checkBlockers(ctx, in.WorkspaceID, in.BlockerIDs)
	if err != nil {
		return nil, err
	}
	create := c.db.Ticket.Create().SetWorkspaceID(in.WorkspaceID).SetTitle(title).SetBody(ptr.Value(in.Body)).SetStatus(domain.TicketOpen).
		SetNillableCreatedByID(c.userID()).SetNillableCallerID(c.callerID)
	if in.ParentID != nil {
		parent, err := c.checkParent(ctx, in.WorkspaceID, *in.ParentID, nil)
		if err != nil {
			return nil, err
		}
		in.SpaceID = cmp.Or(in.SpaceID, parent.SpaceID)
		create.SetParentID(parent.ID).SetNillableOrchestrationID(parent.OrchestrationID)
	}
	if c.by != nil {
		create.SetCreatedByAgentID(c.by.AgentID).SetStartFromID(c.by.ConversationID).SetNillableOrchestrationID(c.by.OrchestrationID)
	}
	spaceID, err := c.spaceFor(ctx, in.WorkspaceID, in.SpaceID, title)
	if err != nil {
		return nil, err
	}
	t, err := create.SetSpaceID(spaceID).Save(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.setBlockers(ctx, t, blockerIDs); err != nil {
		return nil, err
	}
	// Nothing waits for a new ticket but its parent.
	if in.ParentID != nil && len(blockerIDs) > 0 {
		if err := c.refuseCycle(ctx, t); err != nil {
			return nil, err
		}
	}
	if err := c.announce(ctx, t, "CREATED", nil); err != nil {
		return nil, err
	}
	if in.AssigneeID != nil {
		if err := c.assign(ctx, t, *in.AssigneeID); err != nil {
			return nil, err
		}
	}
	return t, c.advance(ctx, t)
}

func (s *Service) checkRoom(ctx context.Context, workspaceID uuid.UUID, more int) error {
	count, err := s.db.Ticket.Query().Where(ticket.WorkspaceID(workspaceID), open).Count(ctx)
	if err == nil && count+more > maxOpenTickets {
		return fault.New(fault.LimitExceeded, "a workspace is limited to %d open tickets", maxOpenTickets)
	}
	return err
}

// spaceFor checks the given space, or makes one.
func (s *Service) spaceFor(ctx context.Context, workspaceID uuid.UUID, given *uuid.UUID, name string) (uuid.UUID, error) {
	if given != nil {
		return s.db.Space.Query().Where(spacerow.ID(*given), spacerow.WorkspaceID(workspaceID)).OnlyID(ctx)
	}
	made, err := s.spaces.CreateSpace(ctx, space.CreateSpaceInput{WorkspaceID: workspaceID, Name: name})
	return ptr.Value(made).ID, err
}
