package guardrail

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"rouse/fault"
)

const maxPrefixBytes = 1024

var (
	needsNoQuotes = regexp.MustCompile(`^[\pL\pN_./:=@%+,-]+$`)
	// systemDirs hold the programs that a bare name finds.
	systemDirs = []string{"/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/"}
)

// ParsePrefix checks a rule's command prefix, which is a program and any of its first
// arguments in shell quoting, and returns the one spelling under which it is stored.
func ParsePrefix(prefix string) (string, error) {
	words, err := prefixWords(prefix)
	if err != nil {
		return "", err
	}
	for i, text := range words {
		if !needsNoQuotes.MatchString(text) {
			words[i] = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		}
	}
	stored := strings.Join(words, " ")
	if err := checkPrefixText(stored); err != nil {
		return "", err
	}
	return stored, nil
}

func checkPrefixText(text string) error {
	switch {
	case len(text) > maxPrefixBytes:
		return fault.New(fault.BadInput, "a command prefix is limited to %d bytes", maxPrefixBytes)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return fault.New(fault.BadInput, "a command prefix is one line of printable text")
	}
	return nil
}

func prefixWords(prefix string) (words []string, _ error) {
	prefix = strings.TrimSpace(prefix)
	if err := checkPrefixText(prefix); err != nil {
		return nil, err
	}
	for parsed, err := range syntax.NewParser().WordsSeq(strings.NewReader(prefix)) {
		if err != nil {
			return nil, fault.New(fault.BadInput, "a command prefix is the start of one command, such as `git push`: %w", err)
		}
		w := spell(parsed, "")
		if !w.known() {
			return nil, fault.New(fault.BadInput, "a command prefix takes no variables, patterns or ~; it matches whatever follows its words")
		}
		words = append(words, w.text)
	}
	if len(words) == 0 || path.Base("/"+words[0]) == "/" || isOption(words[0]) || strings.Contains(words[0], "=") {
		return nil, fault.New(fault.BadInput, "a command prefix starts with the name of a program")
	}
	words[0] = programPath(words[0])
	return words, nil
}

// programPath is a bare name for an installed program, and a path with a slash for any other.
func programPath(text string) string {
	if !strings.Contains(text, "/") {
		return text
	}
	text = path.Clean(text)
	switch dir, name := path.Split(text); {
	case name != "" && slices.Contains(systemDirs, dir):
		return name
	case dir == "":
		return "./" + name
	}
	return text
}

// prefix is ready for matching. With no words it matches nothing.
type prefix struct {
	words []string
	// options and operands divide the words after the program. A cluster such as -rf is taken apart.
	options, operands []string
}

type match int

const (
	noMatch match = iota
	mayMatch
	matchesStart
	matchesWhole
)

func compilePrefix(text string) (p prefix) {
	p.words, _ = prefixWords(text)
	for _, text := range p.words[min(1, len(p.words)):] {
		switch {
		case !isOption(text):
			p.operands = append(p.operands, text)
		case strings.HasPrefix(text, "--"):
			p.options = append(p.options, text)
		default:
			for _, letter := range text[1:] {
				p.options = append(p.options, "-"+string(letter))
			}
		}
	}
	return p
}

// admits is how an ALLOW rule matches: word for word, and only for certain. It must
// reach the program that does the work, so ALLOW `timeout` does not allow `timeout 5 make`.
func (p prefix) admits(c Command) match {
	for _, start := range c.starts {
		if len(p.words) == 0 || c.words[start].program() != p.words[0] {
			continue
		}
		at, want := start+1, p.words[1:]
		for ; at < len(c.words) && len(want) > 0; at++ {
			if w := c.words[at]; w.text == want[0] {
				want = want[1:]
			} else if w.role&incidental == 0 {
				break
			}
		}
		switch {
		case len(want) > 0 || at <= c.starts[len(c.starts)-1]:
		case at == len(c.words):
			return matchesWhole
		default:
			return matchesStart
		}
	}
	return noMatch
}

// catches is how a PROMPT or DENY rule matches: the program in any directory, the operands
// in order and the options anywhere, so `git push --force` catches `git push origin --force`.
func (p prefix) catches(c Command) (best match) {
	if len(p.words) == 0 {
		return noMatch
	}
	for _, start := range c.starts {
		name, arguments := c.words[start].base(), c.words[start+1:]
		if name.splits || !name.known() {
			return max(best, mayMatch)
		}
		if name.text != path.Base(p.words[0]) {
			continue
		}
		m := p.operandsIn(arguments)
		for _, option := range p.options {
			m = min(m, optionIn(arguments, option))
		}
		best = max(best, m)
	}
	return best
}

func (p prefix) operandsIn(arguments []word) match {
	want, afterOption, certainty := p.operands, false, matchesStart
	for _, w := range arguments {
		// Any option may take a value, unless the tables tell otherwise.
		skippable := isOption(w.text) || w.role&optionValue != 0 || afterOption && w.role&subcommand == 0
		switch {
		case len(want) == 0:
			return certainty
		case w.text == want[0]:
			want = want[1:]
		case w.splits || w.role&optionValue == 0 && w.mayBe(want[0]):
			return mayMatch
		case w.mayHideOption() && !skippable:
			certainty = mayMatch
		case !skippable:
			return noMatch
		}
		afterOption = w.mayHideOption() || isOption(w.text) && !strings.Contains(w.text, "=")
	}
	if len(want) > 0 {
		return noMatch
	}
	return certainty
}

func optionIn(arguments []word, option string) (m match) {
	for _, w := range arguments {
		switch {
		case w.role&optionValue != 0 && !w.splits:
		case w.text == option || strings.HasPrefix(w.text, option+"="):
			return matchesStart
		case w.text == "--":
			return m
		case len(option) == 2 && isOption(w.text) && w.text[1] != '-' && strings.Contains(w.text, option[1:]):
			return matchesStart
		case w.mayHideOption() || w.dynamic && w.mayBe(option):
			m = mayMatch
		}
	}
	return m
}
