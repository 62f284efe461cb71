package ticket

import (
	"context"
	"fmt"
	"strings"

	"rouse/ent"
	"rouse/internal/ptr"
)

const (
	// One result, and all those of a list, are cut to this many characters in a task.
	maxResultShown  = 8000
	maxResultsShown = 48_000
)

func statement(t *ent.Ticket) string {
	return strings.TrimSpace(fmt.Sprintf("Ticket %s: %s\n\n%s", t.ID, t.Title, t.Body))
}

// outcome quotes what others wrote, so that a result cannot pass for a part of the task.
func outcome(t *ent.Ticket, limit int) string {
	line := fmt.Sprintf("%s %q is %s.", t.ID, t.Title, t.Status)
	if result := ptr.Value(t.Result); result != "" {
		line += fmt.Sprintf(" Its result: %.*q", limit, result)
		if len([]rune(result)) > limit {
			line += " (cut short; the ticket has all of it)"
		}
	}
	return line
}

func section(heading string, tickets []*ent.Ticket) string {
	if len(tickets) == 0 {
		return ""
	}
	lines := []string{"\n\n" + heading}
	for _, t := range tickets {
		lines = append(lines, "- "+outcome(t, min(maxResultShown, maxResultsShown/len(tickets))))
	}
	return strings.Join(lines, "\n")
}

func (s *Service) assignment(ctx context.Context, t *ent.Ticket) (string, error) {
	blockers, err := s.blockersOf(ctx, t)
	if err != nil {
		return "", err
	}
	children, err := s.childrenOf(t).All(ctx)
	return statement(t) +
		section("It waited for these tickets, and starts from their work:", blockers) +
		section("These tickets are parts of it. Leave the open ones to their agents: you are woken as each ends, and get its work.", children) +
		"\n\nThis ticket is assigned to you. It is completed when your run ends, once checks pass and none of its children is open. " +
		"Your last words are its result.", err
}

func (s *Service) childReport(ctx context.Context, parent, child *ent.Ticket) (string, error) {
	left, err := s.childrenOf(parent).Where(open).Count(ctx)
	next := fmt.Sprintf("Children that are still open: %d.", left)
	if left == 0 {
		next = "No child is open now, so your ticket is completed when your run ends, unless you reopen one or set your own to FAILED."
	}
	return fmt.Sprintf("A child of your ticket %s has ended: %s\n%s", parent.ID, outcome(child, maxResultShown), next), err
}
