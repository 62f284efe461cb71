package ticket

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/ticket"
	"rouse/fault"
	"rouse/internal/ptr"
)

const (
	pageSize = 50
	// maxResultListed cuts each result in a list, in characters.
	maxResultListed = 200

	getDescription = "List this workspace's tickets, newest first, or read one in full with its result, its blockers and its children."
)

type getArguments struct {
	ID       string `json:"id,omitempty" jsonschema_description:"The ticket to read. Leave it out for a list."`
	Status   string `json:"status,omitempty" jsonschema_description:"List only OPEN, IN_PROGRESS, BLOCKED, IN_REVIEW, DONE, FAILED or CANCELLED ones."`
	Assignee string `json:"assignee,omitempty" jsonschema_description:"List only those of the agent with this name or id."`
	Before   string `json:"before,omitempty" jsonschema_description:"List those that are older than the ticket with this id."`
}

func (d desk) get(ctx context.Context, arguments getArguments) (string, error) {
	if arguments.ID != "" {
		return d.read(ctx, arguments.ID)
	}
	query := d.db.Ticket.Query().Where(ticket.WorkspaceID(d.by.WorkspaceID))
	if status := strings.ToUpper(arguments.Status); status != "" {
		if all := domain.TicketOpen.Values(); !slices.Contains(all, status) {
			return "", fault.New(fault.BadInput, "status must be one of %s", strings.Join(all, ", "))
		}
		query.Where(ticket.StatusEQ(domain.TicketStatus(status)))
	}
	if arguments.Assignee != "" {
		holder, err := d.findAgent(ctx, arguments.Assignee)
		if err != nil {
			return "", err
		}
		query.Where(ticket.AssigneeID(holder.ID))
	}
	if arguments.Before != "" {
		before, err := parseID("before", arguments.Before)
		if err != nil {
			return "", err
		}
		query.Where(ticket.IDLT(before))
	}
	found, err := query.WithAssignee().Order(ent.Desc(ticket.FieldID)).Limit(pageSize + 1).All(ctx)
	switch {
	case len(found) == 0:
		return "There is no such ticket.", err
	case len(found) > pageSize:
		return list(found[:pageSize]) + fmt.Sprintf("There are more: call again with before set to %s.", found[pageSize-1].ID), nil
	}
	return list(found), nil
}

func (d desk) read(ctx context.Context, given string) (string, error) {
	id, err := parseID("id", given)
	if err != nil {
		return "", err
	}
	related := func(q *ent.TicketQuery) { q.WithAssignee().Order(ticket.ByID()) }
	t, err := d.db.Ticket.Query().Where(ticket.ID(id), ticket.WorkspaceID(d.by.WorkspaceID)).
		WithAssignee().WithBlockers(related).WithChildren(related).Only(ctx)
	if ent.IsNotFound(err) {
		return "", errNoTicket(id)
	} else if err != nil {
		return "", err
	}
	text := fmt.Sprintf("%s %q is %s.%s\n", t.ID, t.Title, t.Status, placeOf(t))
	for _, part := range [][2]string{{"Body", t.Body}, {"Result", ptr.Value(t.Result)}, {"Blockers", list(t.Edges.Blockers)}, {"Children", list(t.Edges.Children)}} {
		if part[1] != "" {
			text += fmt.Sprintf("\n%s:\n%s\n", part[0], strings.TrimSpace(part[1]))
		}
	}
	return text, nil
}

func list(tickets []*ent.Ticket) string {
	var text strings.Builder
	for _, t := range tickets {
		text.WriteString("- " + outcome(t, maxResultListed) + placeOf(t) + "\n")
	}
	return text.String()
}

// placeOf needs the ticket's assignee loaded.
func placeOf(t *ent.Ticket) (text string) {
	if holder := t.Edges.Assignee; holder != nil {
		text += fmt.Sprintf(" Assignee: %q.", holder.Name)
	}
	if t.ParentID != nil {
		text += fmt.Sprintf(" Parent: %s.", t.ParentID)
	}
	return text
}
