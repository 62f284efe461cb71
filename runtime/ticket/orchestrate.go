package ticket

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/internal/ptr"
)

// Orchestrate makes an approved orchestration's tickets, for the person who approved it, in the transaction in ctx. It returns them
// by their keys, and under "" the root: the proposer's own, above all the others, whose agent wakes only as its children end.
// Nobody is woken before StartOrchestration. It is for the server.
func (s *Service) Orchestrate(ctx context.Context, o *ent.Orchestration, callerID uuid.UUID) (map[string]*ent.Ticket, error) {
	ctx = viewer.System(ctx)
	if err := s.checkRoom(ctx, o.WorkspaceID, len(o.ProposedTickets)+1); err != nil {
		return nil, err
	}
	proposer, err := s.db.Run.Query().Where(run.ID(o.RunID)).WithConversation().Only(ctx)
	if err != nil {
		return nil, err
	}
	draft := func(title, body string, assigneeID uuid.UUID) *ent.TicketCreate {
		return s.db.Ticket.Create().SetWorkspaceID(o.WorkspaceID).SetOrchestrationID(o.ID).SetSpaceID(proposer.Edges.Conversation.SpaceID).
			SetTitle(title).SetBody(body).SetAssigneeID(assigneeID).SetCallerID(callerID).SetCausedByID(o.RunID).
			SetCreatedByAgentID(proposer.AgentID).SetStartFromID(o.ConversationID)
	}
	agents, made := map[string]uuid.UUID{}, map[string]*ent.Ticket{}
	for _, role := range o.Roles {
		agents[role.Name] = role.AgentID
	}
	title := fmt.Sprintf("%.200s", strings.Join(strings.Fields(o.Goal), " "))
	if made[""], err = draft(title, o.Goal, proposer.AgentID).SetStatus(domain.TicketInProgress).Save(ctx); err != nil {
		return nil, err
	}
	for _, p := range o.ProposedTickets {
		if made[p.Key], err = draft(p.Title, p.Body, agents[p.Role]).SetStatus(domain.TicketOpen).SetWakeOwed(true).Save(ctx); err != nil {
			return nil, err
		}
	}
	c := change{Service: s, callerID: &callerID}
	if err := c.announce(ctx, made[""], "CREATED", nil); err != nil {
		return nil, err
	}
	for _, p := range o.ProposedTickets {
		var blockerIDs []uuid.UUID
		for _, key := range p.BlockedBy {
			blockerIDs = append(blockerIDs, made[key].ID)
		}
		if err := s.setBlockers(ctx, made[p.Key], blockerIDs); err != nil {
			return nil, err
		}
		if made[p.Key], err = c.edit(made[p.Key]).SetParentID(made[ptr.Value(p.Parent)].ID).Save(ctx); err != nil {
			return nil, err
		}
		if err := c.announce(ctx, made[p.Key], "CREATED", nil); err != nil {
			return nil, err
		}
	}
	return made, nil
}

// StartOrchestration wakes the agents whose tickets nothing blocks, in the transaction in ctx. It is for the server.
func (s *Service) StartOrchestration(ctx context.Context, o *ent.Orchestration) error {
	return change{Service: s, callerID: o.DecidedByID}.advanceAll(viewer.System(ctx), ticket.OrchestrationID(o.ID))
}

// CancelOrchestration cancels its open tickets and halts their runs, in the transaction in ctx, and wakes nobody. It is for the server.
func (s *Service) CancelOrchestration(ctx context.Context, orchestrationID uuid.UUID, reason string) error {
	ctx = viewer.System(ctx)
	// A review goes on after its ticket has ended.
	if err := s.dispatcher.Halt(ctx, run.OrchestrationID(orchestrationID)); err != nil {
		return err
	}
	return change{Service: s}.cancelAll(ctx, ticket.OrchestrationID(orchestrationID), reason)
}
