package render

import (
	"fmt"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/internal/ptr"
)

// Deliverables writes a run's plan, proposal, findings and verdict, as far as it has them.
func (s *Screen) Deliverables(run api.Deliverables) {
	if run.Plan != nil {
		s.Gap()
		s.Plan(*run.Plan)
	}
	if run.Proposal != nil {
		s.Gap()
		s.Proposal(*run.Proposal)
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
		s.block("Verdict · "+words(*run.Verdict), ptr.Value(run.VerdictSummary))
	}
}

// Proposal writes a proposed orchestration whole.
func (s *Screen) Proposal(proposal api.Proposal) {
	var text strings.Builder
	text.WriteString(proposal.Goal)
	for _, ticket := range proposal.ProposedTickets {
		fmt.Fprintf(&text, "\n%s: %s, by %s", ticket.Key, ticket.Title, ticket.Role)
		if ticket.Parent != nil {
			text.WriteString(", part of " + *ticket.Parent)
		}
		text.WriteString(after(ticket.BlockedBy))
		if ticket.Body != "" {
			text.WriteString(indented("\n" + ticket.Body))
		}
	}
	s.block(fmt.Sprintf("Proposal · %s · budget %s", counted(len(proposal.Roles), "role"), dollars(int64(proposal.BudgetCents)*domain.MicrosPerCent)), text.String())
}

// CheckResult writes how a check ended, and the end of its output if it failed.
func (s *Screen) CheckResult(result api.CheckOutcome) {
	name := Line(result.Name, lineWidth)
	if result.Passed {
		s.line(green, "Check · "+name+" · passed")
		return
	}
	s.line(red, "Check · "+name+" · failed")
	s.Excerpt(result.Output)
}

// Excerpt writes the last lines of what a program or an agent said, behind a margin.
func (s *Screen) Excerpt(text string) {
	if text = strings.TrimRight(Plain(text), "\n"); text == "" {
		return
	}
	lines := strings.Split(text, "\n")
	if left := len(lines) - screenLines; left > 0 {
		s.line(dim, "  … "+counted(left, "earlier line"))
		lines = lines[left:]
	}
	s.line(normal, quoted(strings.Join(lines, "\n")))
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
