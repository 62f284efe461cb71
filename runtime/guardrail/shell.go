package guardrail

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxScriptBytes covers a command together with the scripts inside it, as in `sh -c`.
	maxScriptBytes = 8 << 20
	// maxLayers limits programs that run programs, and scripts within scripts.
	maxLayers = 16
	// maxSyntaxDepth limits the nesting of statements and expressions.
	maxSyntaxDepth = 1000
)

var (
	mentionsHome = regexp.MustCompile(`(^|[^$\w{])HOME\b|\{HOME:?=`)
	// inertVariable matches the variables that do not make a read-only program run or write anything.
	inertVariable = regexp.MustCompile(`^([a-z_][a-z0-9_]*|[A-Z]|LC_[A-Z]+|LANG|TZ|TERM|COLUMNS|NO_COLOR|IFS|CI|(FILE|DIR|NAME|ROOT|BASE)S?)$`)
	descriptor    = regexp.MustCompile(`^(\d+-?|-)$`)
)

// shell follows a command's text and collects what it would run.
type shell struct {
	position
	home     string
	commands []Command
	// own is what the shell does by itself, through redirections and variables.
	own Command

	bytes, layers, depth int
	// repeating counts the enclosing loops and functions, whose writes may happen again after a later cd.
	repeating     int
	repeatedWrite bool
	// originInDoubt is set once something may have pointed git's origin elsewhere.
	originInDoubt bool
	gaveUp        bool
}

func readCommand(command string, place Place) []Command {
	s := shell{position: startAt(place), home: place.Home}
	s.script(word{text: strings.ReplaceAll(command, "\x00", "")})
	if !slices.ContainsFunc(s.commands, func(c Command) bool { return c.certain&processSpawn != 0 }) {
		s.own.certain |= processSpawn
	}
	return append(s.commands, s.own)
}

// anything records that something runs which cannot be seen.
func (s *shell) anything() {
	if !s.gaveUp {
		s.gaveUp = true
		s.commands = append(s.commands, Command{words: []word{anyWords}, starts: []int{0}, possible: anyCommand, changes: true})
	}
}

func (s *shell) script(source word) {
	if !source.known() {
		s.anything()
	}
	text := strings.ReplaceAll(source.text, hole, "${_}")
	if s.bytes += len(text); s.bytes > maxScriptBytes || s.layers >= maxLayers {
		s.anything()
		return
	}
	if strings.Contains(text, "HOME") && mentionsHome.MatchString(text) {
		s.home = ""
	}
	statements, complete := parse(text)
	if !complete {
		s.anything()
	}
	s.layers++
	for _, statement := range statements {
		s.walk(statement)
		s.sure = false
	}
	s.layers--
}

// apart runs f as a child process does: a cd in it has no effect afterwards.
func (s *shell) apart(f func()) {
	before := s.position
	f()
	s.position = before
}

func (s *shell) walk(node syntax.Node) {
	if s.depth >= maxSyntaxDepth {
		s.anything()
		return
	}
	s.depth++
	switch node := node.(type) {
	case *syntax.Stmt:
		s.statement(node)
	case *syntax.BinaryCmd:
		s.chain(node)
	case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.CoprocClause:
		s.apart(func() { s.children(node) })
	case *syntax.ForClause, *syntax.WhileClause, *syntax.FuncDecl:
		s.repeating++
		s.children(node)
		s.repeating--
	default:
		s.variables(node)
		s.children(node)
	}
	s.depth--
}

func (s *shell) children(parent syntax.Node) {
	syntax.Walk(parent, func(node syntax.Node) bool {
		if node != nil && node != parent {
			before := s.dir
			s.walk(node)
			s.sure = s.sure && s.dir == before
		}
		return node == parent
	})
}

// chain takes a list or a pipeline from left to right. Its tree is as deep as it is long.
func (s *shell) chain(last *syntax.BinaryCmd) {
	links := []*syntax.BinaryCmd{last}
	for {
		left := links[len(links)-1].X
		inner, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || len(left.Redirs) > 0 {
			break
		}
		links = append(links, inner)
	}
	before := s.position
	s.walk(links[len(links)-1].X)
	for _, link := range slices.Backward(links) {
		switch link.Op {
		case syntax.AndStmt:
			before = s.position
			s.walk(link.Y)
		case syntax.OrStmt:
			s.sure = false
			before = s.position
			s.walk(link.Y)
			s.sure = false
		default:
			s.position = before
			s.apart(func() { s.walk(link.Y) })
		}
	}
}

func (s *shell) statement(statement *syntax.Stmt) {
	before := s.position
	input := anyWords
	for _, r := range statement.Redirs {
		s.children(r)
		if fed, ok := s.redirect(r); ok && (r.N == nil || r.N.Value == "0") {
			input = fed
		}
	}
	if statement.Cmd != nil {
		s.walk(statement.Cmd)
	}
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		words := make([]word, len(call.Args))
		for i, argument := range call.Args {
			words[i] = spell(argument, s.home)
		}
		s.run(words, input)
	}
	if statement.Background {
		s.position = before
	}
	s.sure = s.sure && (!statement.Negated || s.dir == before.dir)
}

// redirect records a redirection, and returns what it feeds to the command if it is for input.
func (s *shell) redirect(r *syntax.Redirect) (input word, isInput bool) {
	target := spell(r.Word, s.home)
	target.splits = false
	if r.N != nil && strings.HasPrefix(r.N.Value, "{") {
		s.assign(strings.Trim(r.N.Value, "{}"))
	}
	switch {
	case r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc:
		return spellDocument(r, s.home), true
	case r.Op == syntax.WordHdoc:
		return target, true
	case r.Op == syntax.DplIn || r.Op == syntax.DplOut && descriptor.MatchString(target.text):
	case withinAny(target.text, []string{"/dev/tcp", "/dev/udp"}):
		s.own.certain, s.own.changes = s.own.certain|network, true
	case r.Op == syntax.RdrIn:
		s.read(&s.own, target)
	default:
		s.read(&s.own, target)
		s.write(&s.own, target)
	}
	return anyWords, r.Op == syntax.RdrIn || r.Op == syntax.DplIn || r.Op == syntax.RdrInOut
}

func (s *shell) write(c *Command, name word) {
	s.position.write(c, name)
	s.repeatedWrite = s.repeatedWrite || s.repeating > 0 && !strings.HasPrefix(name.text, "/")
}

func (s *shell) cd(to word) {
	s.changeDir(to)
	if s.repeatedWrite && (s.outside(s.dir) != noMatch || strings.Contains(to.text, "..")) {
		s.own.possible |= writeOutside
	}
}

// variables records the variables that a node sets.
func (s *shell) variables(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.DeclClause:
		words := []word{{text: node.Variant.Value}}
		for _, argument := range node.Args {
			switch {
			case argument.Name != nil:
				words = append(words, word{text: argument.Name.Value})
			case argument.Value != nil:
				w := spell(argument.Value, s.home)
				// An option such as -n or -i makes later assignments do more than they show.
				s.assign(w.text)
				words = append(words, w)
			}
		}
		s.commands = append(s.commands, Command{words: words, starts: []int{0}, certain: processSpawn})
	case *syntax.Assign:
		if node.Name != nil {
			s.assign(node.Name.Value)
		}
	case *syntax.WordIter:
		s.assign(node.Name.Value)
	case *syntax.ParamExp:
		if e := node.Exp; e != nil && node.Param != nil && (e.Op == syntax.AssignUnset || e.Op == syntax.AssignUnsetOrNull) {
			s.assign(node.Param.Value)
		} else if e != nil && e.Op == syntax.OtherParamOps && e.Word != nil && e.Word.Lit() == "P" {
			s.anything()
		}
	case *syntax.ExtGlob:
		// The parser keeps the pattern as text, substitutions included.
		if strings.ContainsAny(node.Pattern.Value, "$`<>") {
			s.anything()
		}
	case *syntax.Word:
		// Arithmetic, and builtins that take a variable's name, run a substitution found in a subscript.
		if hidesSubscript(node) {
			s.anything()
		}
	}
}

var subscriptWithSubstitution = regexp.MustCompile("^(\\w+=)?[A-Za-z_]\\w*\\[(\\$\\(\\w|`\\w)")

func hidesSubscript(w *syntax.Word) bool {
	if literal := w.Lit(); literal != "" && !strings.Contains(literal, "[") {
		return false
	}
	return subscriptWithSubstitution.MatchString(spell(w, "").text)
}

func (s *shell) assign(assignment string) {
	name, _, _ := strings.Cut(assignment, "=")
	if !inertVariable.MatchString(name) {
		s.own.changes = true
	}
	if strings.Contains(name, hole) || slices.ContainsFunc(gitRedirectingVariables, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		s.originInDoubt = true
	}
}
