package deliverable

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/orchestration"
	"rouse/fault"
	"rouse/runtime/internal/roster"
	"rouse/runtime/journal"
)

const (
	maxRoles         = 20
	maxTreeDepth     = 3
	maxBudgetDollars = 1_000_000

	proposalDescription = "Hand in your proposal for a person to approve: who takes which role, a tree of up to 100 tickets " +
		"that is at most three deep, and a budget. A proposal that is only written in a reply does not count. Calling again replaces the proposal."
)

type proposalArguments struct {
	Goal          string   `json:"goal" jsonschema_description:"What the work is to achieve."`
	Roles         []role   `json:"roles"`
	Tickets       []ticket `json:"tickets"`
	BudgetDollars float64  `json:"budget_dollars" jsonschema_description:"The most that all the tickets may cost together."`
}

type role struct {
	Name  string `json:"name" jsonschema_description:"Unique in the proposal."`
	Agent string `json:"agent" jsonschema_description:"The name or id of an agent of this workspace."`
}

type ticket struct {
	Key       string   `json:"key" jsonschema_description:"A short name, unique in the proposal."`
	Title     string   `json:"title"`
	Body      string   `json:"body,omitempty" jsonschema_description:"What to do, and how to tell that it is done."`
	Role      string   `json:"role" jsonschema_description:"The name of the role that does it."`
	Parent    string   `json:"parent,omitempty" jsonschema_description:"The key of the ticket that it is part of."`
	BlockedBy []string `json:"blocked_by,omitempty" jsonschema_description:"The keys of the tickets that must be done first."`
}

func (t *ticket) UnmarshalJSON(data []byte) error {
	type fields ticket
	return decodeStrictly(data, (*fields)(t))
}

func (d desk) propose(ctx context.Context, arguments proposalArguments) (string, error) {
	team, err := d.db.Agent.Query().Where(agent.WorkspaceID(d.Run.WorkspaceID), agent.StatusNEQ(domain.AgentArchived)).Order(agent.ByID()).All(ctx)
	if err != nil {
		return "", err
	}
	f := d.form()
	goal, roles := f.required("goal", arguments.Goal, maxText), checkRoles(f, arguments.Roles, team)
	tickets := checkTickets(f, arguments.Tickets, roles)
	if arguments.BudgetDollars < 0.01 || arguments.BudgetDollars > maxBudgetDollars {
		f.refuse("budget_dollars is %g: give 0.01 to %d", arguments.BudgetDollars, maxBudgetDollars)
	}
	if f.err != nil {
		return "", f.err
	}
	return "The proposal is submitted, and waits for a person. Do not start the work: sum it up briefly, and stop.",
		d.whileHeld(ctx, func(ctx context.Context) error {
			return d.storeProposal(ctx, d.db.Orchestration.Create().SetGoal(goal).SetRoles(roles).SetProposedTickets(tickets).
				SetBudgetCents(int(math.Round(arguments.BudgetDollars*100))))
		})
}

func checkRoles(f *form, given []role, team []*ent.Agent) (roles []domain.ProposedRole) {
	if !f.count("roles", len(given), 1, maxRoles) {
		return nil
	}
	for i, r := range given {
		at := fmt.Sprintf("roles[%d].", i)
		name := f.line(at+"name", r.Name, maxKey)
		if slices.ContainsFunc(roles, func(other domain.ProposedRole) bool { return other.Name == name }) {
			f.refuse("two roles have the name %q: give each its own", name)
		}
		roles = append(roles, domain.ProposedRole{Name: name, AgentID: findAgent(f, at+"agent", r.Agent, team)})
	}
	return roles
}

func findAgent(f *form, field, given string, team []*ent.Agent) uuid.UUID {
	given = strings.TrimPrefix(f.required(field, given, maxTitle), "@")
	if found := roster.Find(team, given); found != nil {
		return found.ID
	}
	f.refuse("%s is %q, which does not name one agent of this workspace: use one of %s", field, given, roster.Choices(team))
	return uuid.Nil
}

func checkTickets(f *form, given []ticket, roles []domain.ProposedRole) []domain.ProposedTicket {
	if !f.count("tickets", len(given), 1, maxNodes) {
		return nil
	}
	var names []string
	for _, r := range roles {
		names = append(names, r.Name)
	}
	tickets := make([]domain.ProposedTicket, len(given))
	for i, t := range given {
		at := fmt.Sprintf("tickets[%d].", i)
		tickets[i] = domain.ProposedTicket{
			Key: f.line(at+"key", t.Key, maxKey), Title: f.line(at+"title", t.Title, maxTitle), Body: f.optional(at+"body", t.Body, maxText),
			Role: f.line(at+"role", t.Role, maxKey), BlockedBy: f.keys(at+"blocked_by", t.BlockedBy),
		}
		if t.Parent != "" {
			tickets[i].Parent = new(f.line(at+"parent", t.Parent, maxKey))
		}
		if !slices.Contains(names, tickets[i].Role) {
			f.refuse("%srole is %q, which is no role's name: use one of %s", at, tickets[i].Role, strings.Join(names, ", "))
		}
	}
	checkTree(f, tickets)
	return tickets
}

// checkTree refuses tickets that could never all be done. A ticket waits for its parts, for its
// blockers, and for the blockers of each ticket that it is part of.
func checkTree(f *form, tickets []domain.ProposedTicket) {
	g := graph{form: f, kind: "ticket"}
	for _, t := range tickets {
		g.add(t.Key)
	}
	parents := map[int]int{}
	for i, t := range tickets {
		if t.Parent == nil {
			continue
		}
		for _, parent := range g.find(i, "parent", *t.Parent) {
			parents[i], g.waitsFor[parent] = parent, append(g.waitsFor[parent], i)
		}
	}
	g.order("a ticket cannot be part of itself, so change one parent")
	for i := range tickets {
		for at, depth, more := i, 1, true; more && f.err == nil; depth++ {
			if depth > maxTreeDepth {
				f.refuse("ticket %q is more than %d deep in the tree: give it a higher parent", g.keys[i], maxTreeDepth)
			}
			g.waitsFor[i] = append(g.waitsFor[i], g.find(at, "blocked_by", tickets[at].BlockedBy...)...)
			at, more = parents[at]
		}
	}
	g.order("a parent waits for its parts, and they wait for its blockers, so take one of these out of blocked_by")
}

func (d desk) storeProposal(ctx context.Context, create *ent.OrchestrationCreate) error {
	decided := orchestration.StatusNotIn(domain.OrchestrationProposed, domain.OrchestrationSuperseded)
	if exists, err := d.db.Orchestration.Query().Where(orchestration.RunID(d.Run.ID), decided).Exist(ctx); err != nil {
		return err
	} else if exists {
		return fault.New(fault.Conflict, "a person has decided on this run's proposal already; say in your reply what you would change")
	}
	if _, err := d.db.Orchestration.Delete().Where(orchestration.RunID(d.Run.ID)).Exec(ctx); err != nil {
		return err
	}
	changed, err := d.db.Orchestration.Query().
		Where(orchestration.ConversationID(d.Run.ConversationID), orchestration.StatusEQ(domain.OrchestrationProposed)).All(ctx)
	if err != nil {
		return err
	}
	for i, earlier := range changed {
		if changed[i], err = d.db.Orchestration.UpdateOne(earlier).SetStatus(domain.OrchestrationSuperseded).Save(ctx); err != nil {
			return err
		}
	}
	created, err := create.SetWorkspaceID(d.Run.WorkspaceID).SetConversationID(d.Run.ConversationID).SetRunID(d.Run.ID).
		SetStatus(domain.OrchestrationProposed).Save(ctx)
	if err != nil {
		return err
	}
	for _, o := range append(changed, created) {
		facts := map[string]any{"conversationID": o.ConversationID, "runID": o.RunID, "status": o.Status}
		if err := d.journal.Publish(ctx, o.WorkspaceID, journal.OrchestrationChanged, o.ID, facts); err != nil {
			return err
		}
	}
	return nil
}
