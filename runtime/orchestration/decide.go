package orchestration

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/space"
)

// Decide gives the viewer's answer. The first one stands, and repeating it changes nothing.
// Approval makes the tickets and the pipeline run that follows them, and returns the space to CHAT.
func (s *Service) Decide(ctx context.Context, id uuid.UUID, approve bool) (*ent.Orchestration, error) {
	person := viewer.From(ctx)
	return s.asMember(ctx, id, func(ctx context.Context, o *ent.Orchestration, locked *ent.Conversation) (*ent.Orchestration, error) {
		switch {
		case person.IsSystem():
			return nil, fault.New(fault.Forbidden, "only a person can decide on an orchestration")
		case o.DecidedAt != nil && approve == (o.Status != domain.OrchestrationRejected):
			return o, nil
		case o.Status != domain.OrchestrationProposed:
			return nil, fault.New(fault.Conflict, "the orchestration is %s already", lower(o.Status))
		}
		decision := s.db.Orchestration.UpdateOneID(id).SetDecidedByID(person.UserID).SetDecidedAt(time.Now().UTC())
		if !approve {
			return s.save(ctx, decision.SetStatus(domain.OrchestrationRejected))
		}
		if err := s.checkAgents(ctx, o, locked.SpaceID); err != nil {
			return nil, err
		}
		if err := space.SetMode(ctx, s.db, locked, domain.ModeChat); err != nil {
			return nil, err
		}
		tickets, err := s.tickets.Orchestrate(ctx, o, person.UserID)
		if err != nil {
			return nil, err
		}
		followed, err := s.pipelines.Follow(ctx, o.WorkspaceID, person.UserID, definition(o, tickets))
		if err != nil {
			return nil, err
		}
		if o, err = s.save(ctx, decision.SetStatus(domain.OrchestrationRunning).SetRootTicketID(tickets[""].ID).SetPipelineRunID(followed.ID)); err != nil {
			return nil, err
		}
		return o, s.tickets.StartOrchestration(ctx, o)
	})
}

// checkAgents looks at all who will run under the budget: the roles, the proposer and the space's checker.
func (s *Service) checkAgents(ctx context.Context, o *ent.Orchestration, spaceID uuid.UUID) error {
	proposer, err := s.db.Run.Get(ctx, o.RunID)
	if err != nil {
		return err
	}
	room, err := s.db.Space.Get(ctx, spaceID)
	if err != nil {
		return err
	}
	holders := []uuid.UUID{proposer.AgentID}
	for _, role := range o.Roles {
		holders = append(holders, role.AgentID)
	}
	which := agent.IDIn(holders...)
	if room.CheckerID != nil {
		which = agent.Or(which, agent.And(agent.ID(*room.CheckerID), agent.StatusNEQ(domain.AgentArchived)))
	}
	agents, err := s.db.Agent.Query().Where(which).Order(agent.ByID()).All(ctx)
	for _, a := range agents {
		if a.Status == domain.AgentArchived {
			return fault.New(fault.Conflict, "the agent %q is archived: ask for a new proposal", a.Name)
		}
		if model, err := s.unpriced(ctx, a); err != nil {
			return err
		} else if model != "" {
			return fault.New(fault.Unpriced, "the model %q of the agent %q has no price, so the budget cannot bound it: "+
				"the server's owner can set one with setModelPrice", model, a.Name)
		}
	}
	return err
}

// definition has a step for each ticket, which needs the steps of its blockers and of its children.
func definition(o *ent.Orchestration, tickets map[string]*ent.Ticket) domain.PipelineDefinition {
	root := domain.PipelineStep{Key: "root", Kind: domain.StepTicket, Join: domain.JoinAll, TicketID: &tickets[""].ID}
	for tickets[root.Key] != nil {
		root.Key += "_"
	}
	var steps []domain.PipelineStep
	for _, p := range o.ProposedTickets {
		step := domain.PipelineStep{Key: p.Key, Kind: domain.StepTicket, Join: domain.JoinAll, TicketID: &tickets[p.Key].ID, Needs: slices.Clone(p.BlockedBy)}
		for _, child := range o.ProposedTickets {
			if child.Parent != nil && *child.Parent == p.Key {
				step.Needs = append(step.Needs, child.Key)
			}
		}
		if steps = append(steps, step); p.Parent == nil {
			root.Needs = append(root.Needs, p.Key)
		}
	}
	return domain.PipelineDefinition{Name: tickets[""].Title, Description: &o.Goal, Steps: append(steps, root)}
}
