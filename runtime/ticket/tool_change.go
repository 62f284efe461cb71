package ticket

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/conversation"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
)

const (
	maxTicketsPerRun = 50

	createDescription = "Make a ticket in this space. Its assignee works on it in a conversation of its own, which starts from your files and its blockers'. " +
		"If you are working on a ticket, the new one is its child: end your run instead of waiting, and you are woken with the child's result and work."
	updateDescription = "Change a ticket of this space. Assigning it wakes the agent, and reopens it if it has ended. " +
		"Your own ticket is completed when your run ends; set it to FAILED if it cannot be done, or to IN_REVIEW to leave completing it to a person."
)

type createArguments struct {
	Title     string   `json:"title" jsonschema_description:"What is to be done, in one line."`
	Body      string   `json:"body,omitempty" jsonschema_description:"All that its agent needs to know, since it does not see this conversation."`
	Assignee  string   `json:"assignee,omitempty" jsonschema_description:"The name or id of the agent to wake."`
	Parent    string   `json:"parent,omitempty" jsonschema_description:"The id of the ticket that it is part of, if not the one that you are working on."`
	BlockedBy []string `json:"blocked_by,omitempty" jsonschema_description:"The ids of the tickets that must be done first."`
}

type updateArguments struct {
	ID        string   `json:"id"`
	Title     *string  `json:"title,omitempty"`
	Body      *string  `json:"body,omitempty"`
	Status    string   `json:"status,omitempty" jsonschema_description:"OPEN, IN_REVIEW, DONE, FAILED or CANCELLED."`
	Result    *string  `json:"result,omitempty" jsonschema_description:"With DONE, FAILED or CANCELLED: what came of it, or why."`
	Assignee  *string  `json:"assignee,omitempty" jsonschema_description:"The name or id of an agent, or empty for nobody."`
	BlockedBy []string `json:"blocked_by,omitempty" jsonschema_description:"Replaces the ids of the tickets that must be done first."`
}

func (d desk) createTicket(ctx context.Context, arguments createArguments) (_ string, err error) {
	in := CreateTicketInput{WorkspaceID: d.by.WorkspaceID, Title: d.actor.Clean(arguments.Title), Body: d.clean(&arguments.Body)}
	if in.BlockerIDs, err = parseIDs("blocked_by", arguments.BlockedBy); err != nil {
		return "", err
	}
	summary := fmt.Sprintf("Create the ticket %.200q", in.Title)
	if arguments.Assignee != "" {
		holder, err := d.findAgent(ctx, arguments.Assignee)
		if err != nil {
			return "", err
		}
		in.AssigneeID, summary = &holder.ID, fmt.Sprintf("%s for %q", summary, holder.Name)
	}
	if *in.Body != "" {
		summary += fmt.Sprintf(": %.2000q", *in.Body)
	}
	var created *ent.Ticket
	err = d.permitted(ctx, summary, func(ctx context.Context) (err error) {
		if err := d.checkAllowance(ctx); err != nil {
			return err
		}
		if in.ParentID, err = d.parentFor(ctx, arguments.Parent); err != nil {
			return err
		}
		here, err := d.db.Conversation.Get(ctx, d.by.ConversationID)
		if err != nil {
			return err
		}
		in.SpaceID = &here.SpaceID
		created, err = d.create(ctx, in)
		return err
	})
	if err != nil {
		return "", err
	}
	return "Created: " + outcome(created, maxResultShown), nil
}

func (d desk) checkAllowance(ctx context.Context) error {
	made, err := d.db.Ticket.Query().Where(ticket.WorkspaceID(d.by.WorkspaceID), ticket.StartFromID(d.by.ConversationID),
		ticket.CreatedByAgentID(d.by.AgentID), ticket.CreatedAtGTE(*cmp.Or(d.by.StartedAt, &d.by.CreatedAt))).Count(ctx)
	if err == nil && made >= maxTicketsPerRun {
		return fault.New(fault.LimitExceeded, "a run can make at most %d tickets", maxTicketsPerRun)
	}
	return err
}

// parentFor defaults to the ticket that the run is for, while that is open.
func (d desk) parentFor(ctx context.Context, given string) (*uuid.UUID, error) {
	if given != "" {
		parent, err := d.reach(ctx, "parent", given)
		return new(ptr.Value(parent).ID), err
	}
	own, err := d.db.Ticket.Query().Where(ticket.ID(ptr.Value(d.by.TicketID)), open).OnlyID(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return &own, nil
}

// reach returns a ticket that the run may change. Through any other, it could have work done outside its own rules or budget.
func (d desk) reach(ctx context.Context, field, given string) (*ent.Ticket, error) {
	id, err := parseID(field, given)
	if err != nil {
		return nil, err
	}
	t, err := d.find(ctx, d.by.WorkspaceID, id)
	if err != nil {
		return nil, err
	}
	near, err := d.db.Conversation.Query().Where(conversation.ID(d.by.ConversationID), conversation.SpaceID(ptr.Value(t.SpaceID))).Exist(ctx)
	switch {
	case err != nil:
		return nil, err
	case !near:
		return nil, fault.New(fault.Forbidden, "ticket %s belongs to another space, so you can only read it", id)
	case d.by.OrchestrationID != nil && ptr.Value(t.OrchestrationID) != *d.by.OrchestrationID:
		return nil, fault.New(fault.Forbidden, "ticket %s is outside your orchestration, so you can only read it", id)
	}
	return t, nil
}

// amendment is a call of update_ticket, checked as far as it can be without the ticket.
type amendment struct {
	UpdateTicketInput
	status     domain.TicketStatus
	result     *string
	reassigns  bool
	assigneeID *uuid.UUID
	// effects tell an approver what it does.
	effects []string
}

func (d desk) amendment(ctx context.Context, arguments updateArguments) (a amendment, err error) {
	a.Title, a.Body, a.result = d.clean(arguments.Title), d.clean(arguments.Body), d.clean(arguments.Result)
	a.status, a.reassigns = domain.TicketStatus(strings.ToUpper(d.actor.Clean(arguments.Status))), arguments.Assignee != nil
	if a.BlockerIDs, err = parseIDs("blocked_by", arguments.BlockedBy); err != nil {
		return a, err
	}
	holder := "nobody"
	if ptr.Value(arguments.Assignee) != "" {
		found, err := d.findAgent(ctx, *arguments.Assignee)
		if err != nil {
			return a, err
		}
		a.assigneeID, holder = &found.ID, fmt.Sprintf("%q", found.Name)
	}
	note := func(given bool, format string, value any) {
		if given {
			a.effects = append(a.effects, fmt.Sprintf(format, value))
		}
	}
	note(a.status != "", "set it to %.40s", a.status)
	note(a.reassigns, "assign it to %s", holder)
	note(a.BlockerIDs != nil, "give it %d blockers", len(a.BlockerIDs))
	note(a.Title != nil, "call it %.200q", ptr.Value(a.Title))
	note(a.Body != nil, "make its body %.2000q", ptr.Value(a.Body))
	switch ends := slices.Contains(endings, a.status); {
	case a.result != nil && !ends:
		return a, fault.New(fault.BadInput, "result goes with the status DONE, FAILED or CANCELLED")
	case a.assigneeID != nil && ends:
		return a, fault.New(fault.BadInput, "a ticket cannot be assigned and ended at once")
	case len(a.effects) == 0:
		return a, fault.New(fault.BadInput, "give something to change")
	}
	return a, check.Text("result", ptr.Value(a.result), maxTextBytes)
}

func (d desk) updateTicket(ctx context.Context, arguments updateArguments) (receipt string, err error) {
	a, err := d.amendment(ctx, arguments)
	if err != nil {
		return "", err
	}
	seen, err := d.reach(ctx, "id", arguments.ID)
	if err != nil {
		return "", err
	}
	err = d.permitted(ctx, fmt.Sprintf("Change the ticket %q: %s", seen.Title, strings.Join(a.effects, ", ")), func(ctx context.Context) error {
		t, err := d.reach(ctx, "id", arguments.ID)
		if err == nil {
			receipt, err = d.amend(ctx, t, a)
		}
		return err
	})
	return receipt, err
}

func (d desk) amend(ctx context.Context, t *ent.Ticket, a amendment) (receipt string, err error) {
	if t.Status == domain.TicketInReview && (a.reassigns || a.status != "" && a.status != t.Status) {
		return "", fault.New(fault.Conflict, "the ticket is IN_REVIEW, so its status and assignee are for a person to change")
	}
	if err := d.revise(ctx, t, a.UpdateTicketInput); err != nil {
		return "", err
	}
	if a.reassigns {
		if err := d.handTo(ctx, t, a.assigneeID); err != nil {
			return "", err
		}
	}
	if a.status == domain.TicketDone && t.Status != domain.TicketDone {
		own := ptr.Value(d.by.TicketID) == t.ID && ptr.Value(t.AssigneeID) == d.by.AgentID && !hasEnded(t)
		if err := d.refuseEarlyEnd(ctx, t, own); err != nil {
			return "", err
		}
		if own {
			a.status, receipt = "", " It is completed when your run ends and checks pass, with your last words as its result."
		}
	}
	if a.status != "" {
		if err := d.setStatus(ctx, t, a.status, a.result); err != nil {
			return "", err
		}
	}
	err = d.advanceTree(ctx, t)
	return outcome(t, maxResultListed) + receipt, err
}

// refuseEarlyEnd keeps an agent from calling work DONE that the server has not seen through. Its own is checked after its run.
func (d desk) refuseEarlyEnd(ctx context.Context, t *ent.Ticket, own bool) error {
	const consequence = "so it cannot be DONE"
	err := d.refuseIf(ctx, t, consequence, obstacle{ticket.HasChildrenWith(open), "has open children"})
	if err != nil {
		return err
	}
	if held, err := d.isHeld(ctx, t); err != nil {
		return err
	} else if held {
		return fault.New(fault.Conflict, "the ticket has a blocker left, %s", consequence)
	} else if own {
		return nil
	}
	writes := run.And(run.TicketID(t.ID), run.ModeEQ(domain.ModeChat))
	if err := d.refuseIf(ctx, t, consequence, obstacle{ticket.HasRunsWith(writes, unfinished), "is being worked on"}); err != nil {
		return err
	}
	last, err := d.db.Run.Query().Where(writes, run.StartedAtNotNil()).Order(ent.Desc(run.FieldEndedAt, run.FieldID)).First(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	if last.Status != domain.RunCompleted || failedChecks(last) {
		return fault.New(fault.Conflict, "the ticket's last run failed or its checks have not passed, %s: assign it again", consequence)
	}
	return nil
}
