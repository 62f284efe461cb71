package guardrail

import (
	"slices"
	"strings"
)

// call is a program's arguments, sorted out by its row in the tables.
type call struct {
	*program
	options  []option
	operands []word
	// vague is set if a word that is not known could be a further option.
	vague bool
}

type option struct {
	name string
	// value is empty for an option that has none.
	value word
}

// list is a set of words with spaces between.
type list string

func (l list) has(name string) bool {
	for entry := range strings.FieldsSeq(string(l)) {
		if entry == name {
			return true
		}
	}
	return false
}

// covers also takes the abbreviations of long options that getopt accepts.
func (l list) covers(name string) bool {
	for entry := range strings.FieldsSeq(string(l)) {
		if entry == name || len(name) > 2 && strings.HasPrefix(name, "--") && strings.HasPrefix(entry, name) {
			return true
		}
	}
	return false
}

// sort divides arguments into options and operands. If options come first,
// the operands are the rest of the same slice, from the first word that is no option.
func (p *program) sort(arguments []word) call {
	c := call{program: p}
	for i := 0; i < len(arguments); i++ {
		w := arguments[i]
		c.vague = c.vague || w.mayHideOption()
		switch {
		case w.text == "--" && p.optionsFirst():
			c.operands = arguments[i+1:]
			return c
		case w.text == "--":
			c.operands = append(c.operands, arguments[i+1:]...)
			return c
		case isOption(w.text) || p.runs == shellScript && strings.HasPrefix(w.text, "+"):
			if wantsValue := c.addOptions(w); wantsValue && i+1 < len(arguments) {
				i++
				arguments[i].role |= optionValue
				c.options[len(c.options)-1].value = arguments[i]
				c.vague = c.vague || arguments[i].splits
			}
		case p.optionsFirst():
			c.operands = arguments[i:]
			return c
		default:
			c.operands = append(c.operands, w)
		}
	}
	return c
}

func (c *call) addOptions(w word) (wantsValue bool) {
	if c.wholeOptions || strings.HasPrefix(w.text, "--") {
		name, value, attached := strings.Cut(w.text, "=")
		c.options = append(c.options, option{name, w.with(value)})
		return !attached && c.takesValue(name)
	}
	var seen [256]bool
	for i := 1; i < len(w.text); i++ {
		if seen[w.text[i]] {
			continue
		}
		seen[w.text[i]] = true
		name := "-" + w.text[i:i+1]
		if c.takesValue(name) {
			c.options = append(c.options, option{name, w.with(w.text[i+1:])})
			return i+1 == len(w.text)
		}
		c.options = append(c.options, option{name: name})
	}
	return false
}

func (c call) given(options list) bool {
	return options != "" && slices.ContainsFunc(c.options, func(o option) bool { return options.covers(o.name) })
}

// givenExactly is for options that make a command look more harmless, where a guess will not do.
func (c call) givenExactly(options list) bool {
	return slices.ContainsFunc(c.options, func(o option) bool { return options.has(o.name) })
}

func (c call) values(options list) (values []word) {
	for _, o := range c.options {
		if o.value.text != "" && options.covers(o.name) {
			values = append(values, o.value)
		}
	}
	return values
}
