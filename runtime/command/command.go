// Package command reads the slash command that a person's message may start with.
package command

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"rouse/fault"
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

const (
	// spaces has the byte-order mark and the zero-width space, which come with pasted text.
	spaces      = `\s\pZ\x{FEFF}\x{200B}`
	mentionWord = `[@＠][^/` + spaces + `]+`
	nameWord    = `[\pL\pN][\pL\pN\pM_.-]{0,63}`
)

var (
	start        = regexp.MustCompile(`^[` + spaces + `]*((?:` + mentionWord + `[` + spaces + `]+)*)/((?i:skill:))?(` + nameWord + `):?(?:[` + spaces + `]+|$)`)
	onlyMentions = regexp.MustCompile(`^(?:` + mentionWord + `[` + spaces + `]*)*$`)
	// skillName takes megabytes to compile, which no start of the program should pay for.
	skillName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + nameWord + `$`) })

	builtIn = map[string]Kind{"todo": Todo, "compact": Compact, "plan": Plan, "goal": Goal, "loop": Loop}
)

// IsName reports whether a command can call a skill of this name.
func IsName(name string) bool { return skillName().MatchString(name) }

// Parse takes a message's raw text. It fails, with a fault code, only for a built-in command that is used wrongly.
func Parse(text string) (Command, error) {
	match := start.FindStringSubmatch(text)
	if match == nil {
		return Command{Text: text}, nil
	}
	mentions, explicit, name, rest := match[1], match[2] != "", match[3], strings.TrimSpace(text[len(match[0]):])
	c := Command{Kind: builtIn[strings.ToLower(name)]}
	if explicit || c.Kind == None {
		c = Command{Kind: Skill, Name: name, Explicit: explicit}
	}
	switch c.Kind {
	case Todo, Compact:
		mentions = ""
	case Plan:
		if onlyMentions.MatchString(rest) {
			return c, nil
		}
	case Goal, Loop:
		var err error
		if rest, err = c.takeFlags(rest); err != nil {
			return Command{}, err
		}
		if onlyMentions.MatchString(rest) {
			return Command{}, fault.New(fault.BadInput, "/%[1]s needs text that says what to do, as in: /%[1]s keep the tests passing", strings.ToLower(name))
		}
	}
	c.Text = strings.TrimSpace(mentions + rest)
	return c, nil
}
