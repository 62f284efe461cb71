package guardrail

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
)

var (
	defaults = map[classes]domain.Decision{
		gitPush: domain.Prompt, prCreate: domain.Prompt, prPublish: domain.Prompt, writeOutside: domain.Deny,
	}
	risingStrictness  = []domain.Decision{domain.Allow, domain.Prompt, domain.Deny}
	risingSpecificity = []Scope{ScopeWorkspace, ScopeAgent, ScopeSpace}
)

// trial gathers the findings on one action.
type trial struct {
	byClass   map[classes]*rule
	byPrefix  []*rule
	strictest finding
	prompts   classes
}

type rule struct {
	Rule
	prefix prefix
}

// finding is the decision on one class, or one prefix, of one command.
type finding struct {
	decision domain.Decision
	class    classes
	// rule is nil for a default.
	rule *rule
	// unsure is set if the rule was applied because a match could not be ruled out.
	unsure bool
	// leftToGateway is set if a prompt for a push was put off.
	leftToGateway bool
}

func newTrial(rules []Rule) *trial {
	t := &trial{byClass: map[classes]*rule{}, strictest: finding{decision: domain.Allow}}
	for _, written := range rules {
		r := &rule{Rule: written}
		if r.CommandPrefix != "" {
			r.prefix = compilePrefix(r.CommandPrefix)
			t.byPrefix = append(t.byPrefix, r)
		} else if class := classOf(r.Effect); r.outranks(t.byClass[class]) {
			t.byClass[class] = r
		}
	}
	return t
}

func (r *rule) strictness() int  { return slices.Index(risingStrictness, r.Decision) }
func (r *rule) specificity() int { return slices.Index(risingSpecificity, r.Scope) }

func (r *rule) outranks(other *rule) bool {
	if other == nil {
		return true
	}
	if denies := r.Decision == domain.Deny; denies != (other.Decision == domain.Deny) {
		return denies
	}
	return cmp.Or(r.specificity()-other.specificity(), len(r.prefix.words)-len(other.prefix.words), r.strictness()-other.strictness()) > 0
}

func (t *trial) judge(c Command) {
	var allowing *rule
	var allowed classes
	if named, how := t.prefixRule(c); named != nil {
		t.record(finding{decision: named.Decision, class: processSpawn, rule: named, unsure: how == mayMatch})
		if named.Decision == domain.Allow {
			allowing, allowed = named, ^(secretAccess | writeOutside)
			if how == matchesWhole {
				allowed = ^classes(0)
			}
		}
	}
	for class := range (c.certain | c.possible).each {
		f := finding{class: class, rule: t.byClass[class], unsure: c.certain&class == 0}
		if allowed&class != 0 && allowing.outranks(f.rule) {
			continue
		}
		switch {
		case f.rule != nil && (!f.unsure || f.rule.Decision != domain.Allow):
			f.decision = f.rule.Decision
		case f.unsure:
			continue
		default:
			f.decision = cmp.Or(defaults[class], domain.Allow)
		}
		if class == gitPush && c.toOrigin && f.decision == domain.Prompt {
			f.decision, f.leftToGateway = domain.Allow, true
		}
		t.record(f)
	}
}

func (t *trial) prefixRule(c Command) (winner *rule, how match) {
	for _, r := range t.byPrefix {
		if !r.outranks(winner) {
			continue
		}
		matches := r.prefix.catches
		if r.Decision == domain.Allow {
			matches = r.prefix.admits
		}
		if m := matches(c); m != noMatch {
			winner, how = r, m
		}
	}
	return winner, how
}

func (t *trial) record(f finding) {
	if f.decision == domain.Prompt {
		t.prompts |= f.class
	}
	if f.weight() > t.strictest.weight() {
		t.strictest = f
	}
}

// weight orders findings by strictness, and then by how well they explain it. A default allow weighs nothing.
func (f finding) weight() int {
	weight := 4 * slices.Index(risingStrictness, f.decision)
	switch {
	case f.leftToGateway:
		return weight + 3
	case f.rule != nil && !f.unsure:
		return weight + 2
	case f.rule == nil && f.decision != domain.Allow:
		return weight + 1
	}
	return weight
}

func (f finding) source() string {
	if f.rule == nil {
		return fmt.Sprintf("the default for %s", f.class.effects()[0])
	}
	subject := string(f.rule.Effect)
	if f.rule.CommandPrefix != "" {
		subject = "`" + f.rule.CommandPrefix + "`"
	}
	return fmt.Sprintf("the %s rule %s %s", strings.ToLower(string(f.rule.Scope)), f.rule.Decision, subject)
}

func (f finding) reason() string {
	verb := map[domain.Decision]string{domain.Allow: "Allowed", domain.Prompt: "Approval is required", domain.Deny: "Denied"}[f.decision]
	switch {
	case f.weight() == 0:
		return "Allowed by default."
	case f.leftToGateway:
		return fmt.Sprintf("Allowed here, since the gateway applies %s when it receives the push.", f.source())
	case f.unsure:
		return fmt.Sprintf("%s by %s, since the command's text does not show that it stays clear of that rule.", verb, f.source())
	}
	return fmt.Sprintf("%s by %s.", verb, f.source())
}
