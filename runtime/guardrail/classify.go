package guardrail

import (
	"slices"
	"strings"
)

// run records a simple command, and all that it runs in turn. Input is what it reads, if that is known.
func (s *shell) run(words []word, input word) {
	c := Command{words: words, certain: processSpawn}
	before, moved := s.position, false
	for start := 0; start < len(c.words); {
		c.starts = append(c.starts, start)
		name := c.words[start].base()
		if name.splits || !name.known() || len(c.starts) > maxLayers {
			s.anything()
			break
		}
		if strings.Contains(c.words[start].program(), "/") {
			// Any file can carry a known program's name, so it is judged as itself too.
			c.changes = true
			if programNamed(name.text).runs != nothing {
				s.commands = append(s.commands, Command{words: c.words, starts: []int{start}, certain: processSpawn})
			}
		}
		p, arguments := programNamed(name.text), c.words[start+1:]
		if p != unknownProgram && len(arguments) == 1 && arguments[0].text == "--version" {
			break
		}
		last, leftDir := s.descend(&c, p, arguments)
		moved = moved || leftDir
		s.classify(&c, last)
		inner := s.follow(&c, last, input)
		start = len(c.words) - inner
	}
	if moved {
		s.position = before
	}
	s.commands = append(s.commands, c)
}

// descend finds the subcommand that arguments select, and follows options that change directory.
func (s *shell) descend(command *Command, p *program, arguments []word) (c call, moved bool) {
	for {
		c = p.sort(arguments)
		for _, dir := range c.values(p.chdir) {
			s.changeDir(dir)
			moved = true
		}
		if p.subcommands == nil || len(c.operands) == 0 {
			return c, moved
		}
		at, unsure := p.subcommandIn(arguments, len(arguments)-len(c.operands))
		if c.vague || unsure {
			command.possible, command.changes = command.possible|p.below, true
		}
		if at < 0 {
			return c, moved
		}
		if p.refine != nil {
			p.refine(s, c, command)
		}
		unlisted := func(o option) bool { return !p.flags.has(o.name) && !p.takesValue(o.name) }
		if c.vague || c.given(p.changing) || slices.ContainsFunc(c.options, unlisted) {
			command.changes = true
		} else {
			for i := range arguments[:at] {
				arguments[i].role |= incidental
			}
		}
		arguments[at].role |= subcommand
		p, arguments = p.subcommands[arguments[at].text], arguments[at+1:]
	}
}

// subcommandIn looks from the first operand on, and returns -1 for none. It passes over what may
// be the value of an option that the table lacks, and over a toolchain, as in `cargo +nightly`.
func (p *program) subcommandIn(arguments []word, first int) (at int, unsure bool) {
	for i := first; i < len(arguments); i++ {
		w := arguments[i]
		unsure = unsure || !w.known()
		if p.subcommands[w.text] != nil {
			return i, unsure
		}
		afterOption := i > 0 && isOption(arguments[i-1].text) && !p.flags.has(arguments[i-1].text)
		if !afterOption && !isOption(w.text) && !strings.HasPrefix(w.text, "+") {
			break
		}
	}
	return -1, unsure
}

func (s *shell) classify(command *Command, c call) {
	command.certain |= c.effects
	if c.lists() {
		return
	}
	if !c.readOnly || c.given(c.changing) || c.vague && (c.changing != "" || c.outputs != "" || c.writes != nil) {
		command.changes = true
	}
	if c.vague && c.outputs != "" {
		command.possible |= writeOutside
	}
	if c.expressions != "" {
		expressions := c.values(c.expressions)
		if c.given(c.changing) && len(c.operands) > 1 && c.operands[0].text == "" {
			c.operands = c.operands[1:] // the backup suffix in BSD's sed -i ''
		}
		if !c.given(c.expressions) && !c.given(c.inputs) && len(c.operands) > 0 {
			expressions, c.operands = c.operands[:1], c.operands[1:]
			if expressions[0].splits {
				s.read(command, expressions[0])
			}
		}
		if c.inert != nil && slices.ContainsFunc(expressions, func(e word) bool { return !e.known() || !c.inert(e.text) }) {
			command.changes = true
		}
	}
	s.files(command, c)
	if c.refine != nil {
		c.refine(s, c, command)
	}
}

// lists reports whether a call only shows what there is.
func (c call) lists() bool {
	asked := c.givenExactly(c.listing) || c.listsWhenBare && len(c.operands) == 0
	return asked && !c.given(c.changing) && (!c.vague || c.changing == "" && c.givenExactly(c.listing))
}

func (s *shell) files(command *Command, c call) {
	for _, o := range c.options {
		switch {
		case o.value.text == "" || o.value.text == "-":
		case c.outputs.covers(o.name):
			s.write(command, o.value)
		case c.inputs.covers(o.name) || !c.blind && !c.takesValue(o.name):
			s.read(command, fileIn(o.value))
		}
	}
	if !c.blind && c.runs == nothing {
		for _, operand := range c.operands {
			s.read(command, fileIn(operand))
		}
	}
	if c.writes != nil {
		for _, name := range c.writes(c) {
			s.write(command, name)
		}
		// A pattern can match the input and an output both.
		if slices.ContainsFunc(c.operands, func(w word) bool { return !w.known() }) && c.expressions == "" {
			command.changes = true
		}
	}
}

// fileIn finds the file in arguments such as if=.env, field=@.env and HEAD:.env.
func fileIn(w word) word {
	if cut := strings.IndexAny(w.text, "=@:/"); cut >= 0 && w.text[cut] != '/' && !w.dynamic && !strings.Contains(w.text, "://") {
		return w.with(strings.TrimPrefix(w.text[cut+1:], "@"))
	}
	return w
}
