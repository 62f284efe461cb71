// Package guardrail decides whether an agent's action is allowed, asked about or denied.
//
// Each command of an action is judged by itself, once for each of its effect classes
// and once by prefix, and the strictest result wins:
//
//   - A DENY rule holds at any scope, as do a read-only mode and PROPOSE_ONLY.
//   - Among the rules for a class, the most specific scope wins. With none, the default does.
//   - Among the prefix rules that match, the most specific scope wins, and then the longest prefix.
//   - A winning PROMPT prefix asks, whatever the class rules allow.
//   - A winning ALLOW prefix stands in for the defaults, and for class rules of its own scope or a
//     wider one. It never covers a redirection, and it covers a secret file or a write outside the
//     worktree only if it spells out the whole command: ALLOW `cat` does not allow `cat .env`.
//   - What a command might do, for all that its text shows, is subject to rules but not to defaults.
//
// Classification reads a command's text and nothing else, so it cannot see what a script or
// a build tool goes on to do. The sandbox and the gateway are what confine a run.
package guardrail

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
)

// Scope is what a rule is attached to.
type Scope string

const (
	ScopeSpace     Scope = "SPACE"
	ScopeAgent     Scope = "AGENT"
	ScopeWorkspace Scope = "WORKSPACE"
)

// Rule decides an effect class or a command prefix, never both.
type Rule struct {
	ID     uuid.UUID
	Scope  Scope
	Effect domain.Effect
	// CommandPrefix has passed ParsePrefix.
	CommandPrefix string
	Decision      domain.Decision
}

// Policy is everything that bears on one run's actions.
type Policy struct {
	Rules    []Rule
	Autonomy domain.Autonomy
	// ReadOnly is the mode's preset, which denies whatever changes something.
	ReadOnly bool
}

// Verdict is a decision and its grounds.
type Verdict struct {
	Decision domain.Decision
	// RuleID is nil unless a rule decided, or would have prompted.
	RuleID *uuid.UUID
	// Reason is a sentence that names the rule, default, autonomy or mode that decided.
	Reason  string
	Effects []domain.Effect
	// Prompts lists the classes that ask, and is empty unless Decision is PROMPT.
	// A prefix rule asks as PROCESS_SPAWN.
	Prompts []domain.Effect
	// ByDefault marks a plain default allow, which is not worth recording.
	ByDefault bool
}

// Has reports whether the action is known to have an effect.
func (v Verdict) Has(effect domain.Effect) bool { return slices.Contains(v.Effects, effect) }

// Judge decides an action. The order of the rules does not change the decision.
func (p Policy) Judge(action Action) Verdict {
	t := newTrial(p.Rules)
	loose := classesOf(action.Effects)
	for _, c := range action.Commands {
		t.judge(c)
		loose &^= c.certain
	}
	t.judge(Command{certain: loose})

	v := Verdict{Decision: t.strictest.decision, Effects: slices.Clone(action.Effects)}
	if action.Changes && v.Decision != domain.Deny && (p.ReadOnly || p.Autonomy == domain.ProposeOnly) {
		preset := "The space's autonomy is PROPOSE_ONLY"
		if p.ReadOnly {
			preset = "The run's mode is read-only"
		}
		v.Decision, v.Reason = domain.Deny, preset+", which denies any action that might change something."
		return v
	}
	if rule := t.strictest.rule; rule != nil {
		v.RuleID = new(rule.ID)
	}
	v.Reason, v.ByDefault = t.strictest.reason(), t.strictest.weight() == 0
	switch {
	case v.Decision == domain.Prompt && p.Autonomy == domain.ActFreely:
		v.Decision = domain.Allow
		v.Reason = fmt.Sprintf("The space's autonomy is ACT_FREELY, which allows what %s would ask about.", t.strictest.source())
	case v.Decision == domain.Prompt:
		v.Prompts = t.prompts.effects()
	}
	return v
}
