package guardrail

import (
	"cmp"
	"slices"
	"strings"
)

// follow looks into what a call runs. It reads scripts at once, and
// returns the number of words at the end of command that are a command themselves.
func (s *shell) follow(command *Command, c call, input word) (inner int) {
	if scripts := c.values(c.scripts); len(scripts) > 0 && c.runs == operandCommand {
		// env -S puts its value in front of the operands, where it may bring options of its own.
		if len(scripts) > 1 || isOption(strings.TrimSpace(scripts[0].text)) {
			s.anything()
		}
		s.apart(func() { s.script(join(append(scripts[:1], c.operands...))) })
	} else {
		for _, script := range scripts {
			s.apart(func() { s.script(script) })
		}
	}
	if c.runs == nothing || c.givenExactly(c.listing) || c.runsIf != "" && !c.given(c.runsIf) {
		if c.runs != nothing && !c.lists() {
			for _, operand := range c.operands {
				s.read(command, operand)
			}
		}
		return 0
	}
	switch c.runs {
	case operandCommand:
		return s.wrapped(command, c)
	case appendedCommand:
		return s.appended(command, c)
	case joinedScript:
		s.carry(command, join(c.operands))
	case laterScript:
		if len(c.operands) > 1 || c.vague {
			s.repeating++
			s.apart(func() { s.script(join(c.operands[:min(1, len(c.operands))])) })
			s.repeating--
		}
	case shellScript:
		return s.interpreted(command, c, input)
	case findActions:
		s.find(command, command.words[command.starts[len(command.starts)-1]+1:])
	}
	return 0
}

func join(words []word) word {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return word{text: strings.Join(texts, " ")}
}

// carry reads a script that is all that a command does, so that
// `bash -c 'npm test'` needs no more permission than `npm test`.
func (s *shell) carry(command *Command, script word) {
	command.certain &^= processSpawn
	s.script(script)
}

func (s *shell) wrapped(command *Command, c call) (inner int) {
	rest := c.operands[min(c.skip, len(c.operands)):]
	for len(rest) > 0 && (strings.Contains(rest[0].text, "=") && rest[0].text[0] != '/' || rest[0].text == "-" || rest[0].text == "--") {
		s.assign(rest[0].text)
		rest = rest[1:]
	}
	// An unknown word before the command could be the start of another command.
	own := command.words[command.starts[len(command.starts)-1] : len(command.words)-len(rest)]
	if slices.ContainsFunc(own, func(w word) bool { return w.splits || w.role&optionValue == 0 && w.mayHideOption() }) {
		s.anything()
	}
	if len(rest) > 1 && c.scripts.has(rest[0].text) {
		s.apart(func() { s.script(rest[1]) })
		return 0
	}
	return len(rest)
}

func (s *shell) appended(command *Command, c call) (inner int) {
	if inner = s.wrapped(command, c); inner == 0 {
		return 0
	}
	command.words = slices.Clone(command.words)
	placeholders := c.values("-I -J --replace")
	if len(placeholders) == 0 && !c.given("-i --replace") {
		command.words = append(command.words, anyWords)
		return inner + 1
	}
	placeholder := cmp.Or(append(placeholders, word{text: "{}"})...)
	if !placeholder.known() {
		s.anything()
	}
	substitute(command.words[len(command.words)-inner:], placeholder.text, anyDir)
	return inner
}

func substitute(words []word, placeholder string, by word) {
	for i, w := range words {
		if before, after, found := strings.Cut(w.text, placeholder); found {
			words[i].text = before + by.text + strings.ReplaceAll(after, placeholder, hole)
			words[i].dynamic = w.dynamic || by.dynamic
		}
	}
}

func (s *shell) interpreted(command *Command, c call, input word) (inner int) {
	if c.vague {
		s.anything()
	}
	switch {
	case c.given("-c"):
		if len(c.operands) > 0 {
			s.apart(func() { s.carry(command, c.operands[0]) })
		}
	case len(c.operands) == 0 || c.given("-s") || list("- /dev/stdin").has(c.operands[0].text):
		s.apart(func() { s.carry(command, input) })
	case withinAny(c.operands[0].text, []string{"/dev", "/proc"}):
		s.anything()
	default:
		// The file is judged as if it had been run by its own name.
		s.read(command, c.operands[0])
		command.changes = true
		c.operands[0].role |= scriptFile
		return len(c.operands)
	}
	return 0
}
