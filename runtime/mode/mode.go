// Package mode holds the one profile from which everything about a mode follows.
package mode

import (
	"time"

	"rouse/domain"
)

// Profile is what a mode means.
type Profile struct {
	// Writes decides the guardrail preset, and whether the worktrees are mounted writable.
	Writes bool
	// Deliverable is the tool that a run must call, or empty. DeliverableName is what it hands in, such as "a plan".
	Deliverable, DeliverableName string
	// Silence is the watchdog's limit.
	Silence time.Duration
}

// Of returns a mode's profile.
func Of(m domain.Mode) Profile { panic("todo") }

// Situation is what decides a run's tools, beside its mode.
type Situation struct {
	// OwnTools is true for a program, which brings its own file, shell and subagent tools.
	OwnTools bool
	// Depth is 0 for a run that no other started, and at most MaxDepth.
	Depth                         int
	HasRepo, HasRemote, HasSkills bool
	// Goal is true for a segment of a goal that the agent can declare met.
	Goal bool
}

// MaxDepth is how deep subagents go.
const MaxDepth = 2

// Tools names every tool that the run has. Any other is absent.
func (p Profile) Tools(s Situation) []string { panic("todo") }
