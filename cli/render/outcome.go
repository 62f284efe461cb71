package render

import (
	"fmt"
	"strings"
	"time"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/internal/ptr"
)

// Outcome writes how a run stands, and what it used.
func (s *Screen) Outcome(run api.Run) {
	headline, look := "Still "+state(run), yellow
	switch {
	case run.Stopped():
		headline = "Stopped" + elapsed(" after ", run)
	case run.Status == domain.RunError && run.Continued:
		headline = "Interrupted" + elapsed(" after ", run) + parenthesised(ptr.Value(run.ErrorCode)) + ", and the work goes on in another run"
	case run.Status == domain.RunError:
		headline, look = "Failed"+elapsed(" after ", run)+parenthesised(ptr.Value(run.ErrorCode)), red
	case run.Undelivered():
		headline, look = "Ended"+elapsed(" after ", run)+" with nothing delivered"+parenthesised(string(domain.FamilySilentRun)), red
	case run.FailedChecks():
		headline, look = "Ended"+elapsed(" after ", run)+" with failing checks", red
	case run.Continued:
		headline = "Ended" + elapsed(" after ", run) + ", and the work goes on in another run"
	case run.Status == domain.RunCompleted:
		headline, look = "Completed"+elapsed(" in ", run)+achievements[run.Liveness], green
	case run.WaitingFor != nil:
		headline += ", waiting for " + *run.WaitingFor
	}
	s.line(normal, "")
	s.line(look, headline+".")
	if run.Undelivered() && run.Summary != nil {
		s.Fact("Why", Line(*run.Summary, lineWidth))
	}
	if run.Model != nil {
		s.Fact("Model", *run.Model)
	}
	s.Fact("Tokens", tokens(run.TotalUsage)+source(run))
	s.Fact("Cost", cost(run.TotalUsage)+source(run))
}

var achievements = map[domain.Liveness]string{
	domain.LivenessProductive: ", with changes",
	domain.LivenessCompleted:  ", with an answer and no changes",
	domain.LivenessEmpty:      ", with no answer and no changes",
}

// GoalOutcome writes how a goal or a loop stands, and what all its segments used.
func (s *Screen) GoalOutcome(goal api.Goal) {
	look := red
	switch goal.Status {
	case domain.GoalMet, domain.GoalActive:
		look = green
	case domain.GoalPaused, domain.GoalCancelled:
		look = yellow
	}
	s.Gap()
	s.line(look, fmt.Sprintf("The %s %s.", words(goal.Kind), goalEndings[goal.Status]))
	if goal.Reason != nil {
		s.Fact("Why", indented(*goal.Reason))
	}
	s.Fact("Goal", goal.Id)
	s.Fact("Tokens", tokens(goal.Usage))
	s.Fact("Cost", cost(goal.Usage)+" of "+dollars(int64(goal.BudgetCents)*domain.MicrosPerCent))
}

var goalEndings = map[domain.GoalStatus]string{
	domain.GoalActive:    "is active",
	domain.GoalMet:       "is met",
	domain.GoalPaused:    "is paused",
	domain.GoalExhausted: "has used up its budget",
	domain.GoalFailed:    "has failed",
	domain.GoalCancelled: "was cancelled",
}

// Work writes where a worktree is.
func (s *Screen) Work(tree api.Worktree) {
	s.Fact("Worktree", tree.Path)
	s.Fact("Branch", tree.Branch)
}

// Say writes a command's result.
func (s *Screen) Say(format string, args ...any) { s.line(normal, fmt.Sprintf(format, args...)) }

// Fact adds a labelled line under an outcome.
func (s *Screen) Fact(label, value string) { s.line(normal, fmt.Sprintf("  %-9s %s", label, value)) }

// Gap writes a blank line.
func (s *Screen) Gap() { s.line(normal, "") }

func state(run api.Run) string {
	if run.Stopped() {
		return "stopped"
	}
	if run.FailedChecks() {
		return "failed checks"
	}
	if run.Undelivered() {
		return "undelivered"
	}
	return words(run.Status)
}

// words turns the API's REQUEST_CHANGES into "request changes".
func words[T ~string](value T) string {
	return strings.ToLower(strings.ReplaceAll(string(value), "_", " "))
}

func elapsed(prefix string, run api.Run) string {
	if run.StartedAt == nil || run.EndedAt == nil {
		return ""
	}
	took := run.EndedAt.Sub(*run.StartedAt)
	if took < 10*time.Second {
		return fmt.Sprintf("%s%.1fs", prefix, took.Seconds())
	}
	return prefix + took.Round(time.Second).String()
}
