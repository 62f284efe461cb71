// Package command reads the slash command that a person's message may start with.
package command

import (
	"time"
)

// Kind is which command a message has.
type Kind int

const (
	// None is plain text.
	None Kind = iota
	Todo
	Compact
	Plan
	Goal
	Loop
	// Skill is /skill:NAME, or a bare /NAME that is not built in.
	Skill
)

// Command is a message, taken apart.
type Command struct {
	Kind Kind
	// Name is a skill's name. Explicit is true if it was written /skill:NAME.
	Name     string
	Explicit bool
	// Text is the message without the command and its flags. Mentions that came before the command stay,
	// except for Todo and Compact. For None it is the whole message, unchanged.
	Text string
	// The rest are the flags of /goal and /loop: --budget and --segment in dollars, --tokens and --every. Zero means not given.
	BudgetCents, SegmentCents int
	Tokens                    int64
	Every                     time.Duration
}

// Parse takes a message's raw text. It fails, with a fault code, only for a built-in command that is used wrongly.
func Parse(text string) (Command, error) { panic("todo") }
