package guardrail

import "strings"

// program is one row of the tables: what is known of a program, or of one of its subcommands.
// A program with no row changes something, may read its arguments as files, and has no class but PROCESS_SPAWN.
type program struct {
	// names is a command, with | between the alternatives for each word: "npm|pnpm install|i".
	names   string
	effects classes
	// refine adds what depends on the arguments.
	refine func(*shell, call, *Command)

	// readOnly programs change nothing but their outputs, unless given a changing option.
	readOnly bool
	changing list
	// listing options make it only report. So does having no operands, if listsWhenBare is set.
	listing       list
	listsWhenBare bool

	// flags are options before a subcommand that take no value and do no harm.
	flags list
	// valued options take a value that is no file. Those of the next five fields take one too.
	valued          list
	inputs, outputs list
	// chdir options name a directory to work in.
	chdir list
	// scripts are options whose value is shell code.
	scripts list
	// expressions are options whose value is a pattern or a program. With none, and no input option, the first operand is.
	expressions list
	// inert reports whether an expression only reads and prints. If it is nil, all do.
	inert func(expression string) bool
	// wholeOptions are long with a single dash. inOrder ones end at the first operand.
	wholeOptions, inOrder bool

	// blind programs never open their operands.
	blind bool
	// writes picks the files that it writes or removes.
	writes func(call) []word

	runs running
	// runsIf are the options without which it runs nothing that can be seen.
	runsIf list
	// skip is the number of operands before the command that it runs.
	skip int

	subcommands map[string]*program
	// below is every class that a subcommand has.
	below classes
}

// running is the way in which a program runs further commands.
type running int

const (
	nothing running = iota
	// operandCommand is a program and its arguments, as with nice.
	operandCommand
	// appendedCommand gets further arguments from input, as with xargs.
	appendedCommand
	// joinedScript is all operands, read as shell code, as with eval.
	joinedScript
	// laterScript is the first operand, which runs at some later time, as with trap.
	laterScript
	// shellScript comes from -c, a file or input, as with sh.
	shellScript
	// findActions are the -exec and -delete of find.
	findActions
)

func (p *program) optionsFirst() bool {
	return p.inOrder || p.runs != nothing || p.subcommands != nil
}

func (p *program) takesValue(option string) bool {
	return p.valued.covers(option) || p.inputs.covers(option) || p.outputs.covers(option) ||
		p.chdir.covers(option) || p.scripts.covers(option) || p.expressions.covers(option)
}

var (
	programs       = index(shellPrograms, filePrograms, gitPrograms, forgePrograms, networkPrograms, packagePrograms)
	unknownProgram = &program{}
)

// index builds a tree of subcommands. A program's own row comes before those of its subcommands.
func index(tables ...[]program) *program {
	var root program
	for _, table := range tables {
		for _, row := range table {
			root.insert(strings.Fields(row.names), row)
		}
	}
	return &root
}

func (p *program) insert(words []string, row program) {
	if p.subcommands == nil {
		p.subcommands = map[string]*program{}
	}
	p.below |= row.effects
	for name := range strings.SplitSeq(words[0], "|") {
		switch {
		case len(words) == 1 && p.subcommands[name] != nil:
			panic("guardrail: a second row for " + name + " in " + row.names)
		case len(words) == 1:
			p.subcommands[name] = new(row)
		default:
			if p.subcommands[name] == nil {
				p.subcommands[name] = &program{effects: p.effects}
			}
			p.subcommands[name].insert(words[1:], row)
		}
	}
}

// programNamed also finds python3.12 and pip3.
func programNamed(name string) *program {
	if p := programs.subcommands[name]; p != nil {
		return p
	}
	if p := programs.subcommands[strings.TrimRight(name, "0123456789.")]; p != nil && !p.readOnly {
		return p
	}
	return unknownProgram
}

func allOperands(c call) []word { return c.operands }

func firstOperand(c call) []word { return c.operands[:min(1, len(c.operands))] }

func afterFirst(c call) []word { return c.operands[min(1, len(c.operands)):] }

func workingDir(call) []word { return []word{{text: "."}} }

// destination is the last of several operands, unless an option names it.
func destination(c call) []word {
	switch {
	case c.given(c.outputs):
		return nil
	case len(c.operands) > 1 || len(c.operands) == 1 && c.operands[0].splits:
		return c.operands[len(c.operands)-1:]
	}
	return workingDir(c)
}

func operandsIf(options list) func(call) []word {
	return func(c call) []word {
		if c.given(options) {
			return c.operands
		}
		return nil
	}
}

func addIf(options list, class classes) func(*shell, call, *Command) {
	return func(_ *shell, c call, command *Command) {
		if c.given(options) {
			command.certain |= class
		} else if c.vague {
			command.possible |= class
		}
	}
}
