package render

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"rouse/cli/api"
	"rouse/domain"
)

// Outcome writes how a run stands, and what it used.
func (s *Screen) Outcome(run api.Run) {
	headline, look := "Still "+state(run), yellow
	switch {
	case run.Stopped():
		headline = "Stopped" + elapsed(" after ", run)
	case run.Status == domain.RunError:
		headline, look = "Failed"+elapsed(" after ", run)+parenthesised(orEmpty(run.ErrorCode)), red
	case run.Status == domain.RunCompleted:
		headline, look = "Completed"+elapsed(" in ", run)+achievements[run.Liveness], green
	case run.WaitingFor != nil:
		headline += ", waiting for " + *run.WaitingFor
	}
	s.line(normal, "")
	s.line(look, headline+".")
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

// Work writes where a worktree is, and how to bring its commits to the repo that it came from.
func (s *Screen) Work(tree api.Worktree) {
	git := []string{"git"}
	if filepath.IsAbs(tree.Repo.Source) {
		git = append(git, "-C", tree.Repo.Source)
	}
	s.Fact("Worktree", tree.Path)
	s.Fact("Branch", tree.Branch)
	s.Fact("Fetch", Command(append(git, "fetch", tree.Path, tree.Branch+":"+tree.Branch)...))
}

// Fact adds a labelled line under an outcome.
func (s *Screen) Fact(label, value string) { s.line(normal, fmt.Sprintf("  %-9s %s", label, value)) }

// Gap writes a blank line.
func (s *Screen) Gap() { s.line(normal, "") }

func state(run api.Run) string {
	if run.Stopped() {
		return "stopped"
	}
	return strings.ToLower(string(run.Status))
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

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
