package render

import (
	"fmt"
	"strings"

	"rouse/cli/api"
)

// Deliverables writes a run's plan, proposal, findings and verdict, as far as it has them.
func (s *Screen) Deliverables(run api.Deliverables) {
	if run.Plan != nil {
		s.Gap()
		s.Plan(*run.Plan)
	}
	if proposal := run.Proposal; proposal != nil {
		text := proposal.Goal
		for _, ticket := range proposal.ProposedTickets {
			text += fmt.Sprintf("\n%s: %s, by %s", ticket.Key, ticket.Title, ticket.Role)
			if ticket.Parent != nil {
				text += ", part of " + *ticket.Parent
			}
			text += after(ticket.BlockedBy)
		}
		s.Gap()
		s.block(fmt.Sprintf("Proposal · %s · budget %s", counted(len(proposal.Roles), "role"), dollars(int64(proposal.BudgetCents)*microsPerCent)), text)
	}
	for _, edge := range run.Findings.Edges {
		finding := edge.Node
		heading := "Finding · " + words(finding.Severity)
		if finding.Path != nil {
			heading += " · " + *finding.Path
			if finding.Line != nil {
				heading += fmt.Sprintf(":%d", *finding.Line)
			}
		}
		s.Gap()
		s.block(heading, finding.Title+"\n"+finding.Detail)
	}
	if run.Verdict != nil {
		s.Gap()
		s.block("Verdict · "+words(*run.Verdict), orEmpty(run.VerdictSummary))
	}
}

// Plan writes a plan whole.
func (s *Screen) Plan(plan api.Plan) {
	s.block("Plan "+plan.Id+" · "+words(plan.Status), planText(plan))
}

func planText(plan api.Plan) string {
	var text strings.Builder
	text.WriteString(plan.Goal)
	for _, step := range plan.Steps {
		fmt.Fprintf(&text, "\n%s: %s%s", step.Key, step.Title, after(step.DependsOn))
		if step.Detail != "" {
			text.WriteString(indented("\n" + step.Detail))
		}
	}
	return text.String()
}

func after(keys []string) string {
	if len(keys) == 0 {
		return ""
	}
	return " (after " + strings.Join(keys, ", ") + ")"
}

func (s *Screen) block(heading, text string) {
	s.Heading(heading)
	if text = strings.TrimSpace(text); text != "" {
		s.line(normal, quoted(text))
	}
}
