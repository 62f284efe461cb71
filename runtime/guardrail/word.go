package guardrail

import (
	"bytes"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// hole stands for a part of a word that is not known. No real argument can contain it.
const hole = "\x00"

// word is an argument with its quoting removed.
type word struct {
	text string
	// dynamic is set if a hole can be any text. Otherwise holes come from patterns, and stay within one directory.
	dynamic bool
	// splits is set if it can turn into several words, of which nothing is known.
	splits bool
	role   role
}

// role is what a word is to its program, where the tables tell.
type role uint8

const (
	// optionValue belongs to the option before it.
	optionValue role = 1 << iota
	subcommand
	// incidental words come before a subcommand and leave its meaning alone, as do `-C dir` in git.
	incidental
	// scriptFile is what a shell is given to run.
	scriptFile
)

var anyWords = word{text: hole, dynamic: true, splits: true}

func (w word) known() bool { return !strings.Contains(w.text, hole) }

func (w word) with(text string) word {
	w.text = text
	w.dynamic = w.dynamic && !w.known()
	return w
}

func (w word) mayBe(text string) bool {
	head, _, open := strings.Cut(w.text, hole)
	if !open {
		return w.text == text
	}
	tail := w.text[strings.LastIndex(w.text, hole)+1:]
	return w.splits || strings.HasPrefix(text, head) && strings.HasSuffix(text, tail)
}

// base is the last element of a path.
func (w word) base() word {
	return w.with(w.text[strings.LastIndexByte(w.text, '/')+1:])
}

// program is the word as the name of something to run, spelled as programPath does.
func (w word) program() string {
	switch {
	case !w.known():
		return w.text
	case w.role&scriptFile != 0 && !strings.Contains(w.text, "/"):
		return "./" + w.text
	}
	return programPath(w.text)
}

func isOption(text string) bool { return len(text) > 1 && text[0] == '-' }

// mayHideOption reports whether a word could turn out to be an option other than those it shows.
func (w word) mayHideOption() bool {
	name, _, _ := strings.Cut(w.text, "=")
	return w.splits || w.dynamic && strings.HasPrefix(name, hole) || isOption(name) && strings.Contains(name, hole)
}

// speller works out one word.
type speller struct {
	word
	home string
	out  []byte
	// bracket and brace are one past where an unquoted [ or { opened in out, or 0.
	bracket, brace int
	alternatives   bool
}

// spell resolves quoting, and ~ and $HOME unless home is empty.
func spell(w *syntax.Word, home string) word {
	s := speller{home: home}
	for i, part := range w.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			text := literal.Value
			if i == 0 {
				text = s.tilde(text)
			}
			s.unquoted(text)
		} else {
			s.part(part, false)
		}
	}
	s.text = string(s.out)
	return s.word
}

// spellDocument returns what a here-document feeds to its command.
func spellDocument(r *syntax.Redirect, home string) word {
	if r.Hdoc == nil {
		return word{}
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return word{text: r.Hdoc.Lit()}
	}
	s := speller{home: home}
	for _, part := range r.Hdoc.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			s.quoted(literal.Value, "$`\\")
		} else {
			s.part(part, true)
		}
	}
	return word{text: string(s.out), dynamic: s.dynamic}
}

func (s *speller) unknown(splits bool) {
	s.out = append(s.out, hole...)
	s.dynamic, s.splits = true, s.splits || splits
}

func (s *speller) tilde(text string) (rest string) {
	user, _, _ := strings.Cut(text, "/")
	switch {
	case !strings.HasPrefix(user, "~"):
		return text
	case user == "~" && s.home != "":
		s.out = append(s.out, s.home...)
	default:
		s.unknown(false)
	}
	return text[len(user):]
}

func (s *speller) part(part syntax.WordPart, quoted bool) {
	switch part := part.(type) {
	case *syntax.Lit:
		s.quoted(part.Value, "$`\\\"")
	case *syntax.SglQuoted:
		text := part.Value
		if part.Dollar {
			// A config of its own, because the default one is shared between goroutines.
			text, _, _ = expand.Format(&expand.Config{}, text, nil)
			text, _, _ = strings.Cut(text, "\x00")
		}
		s.out = append(s.out, text...)
	case *syntax.DblQuoted:
		for _, inner := range part.Parts {
			s.part(inner, true)
		}
	case *syntax.ParamExp:
		name := ""
		if part.Param != nil {
			name = part.Param.Value
		}
		bare := part.Short || int(part.Rbrace.Offset()-part.Dollar.Offset()) == len("${")+len(name)
		if name == "HOME" && bare && s.home != "" {
			s.out = append(s.out, s.home...)
		} else {
			s.unknown(!quoted || name == "@" || part.Index != nil || part.Excl)
		}
	case *syntax.ProcSubst:
		s.out = append(s.out, "/dev/fd/63"...)
	case *syntax.ArithmExp:
		s.out = append(s.out, hole...)
	default:
		s.unknown(!quoted)
	}
}

func (s *speller) quoted(text, escapable string) {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(escapable, text[i+1]) >= 0 {
			i++
		}
		s.out = append(s.out, text[i])
	}
}

func (s *speller) unquoted(text string) {
	for i := 0; i < len(text); i++ {
		b := text[i]
		switch {
		case b == '\\' && i+1 < len(text):
			i++
			b = text[i]
		case b == '*' || b == '?':
			b = hole[0]
		case b == '[' && s.bracket == 0:
			s.bracket = len(s.out) + 1
		case b == ']' && s.bracket > 0:
			s.collapse(s.bracket - 1)
			continue
		case b == '{' && s.brace == 0:
			s.brace = len(s.out) + 1
		case s.brace > 0 && (b == ',' || strings.HasPrefix(text[i:], "..")):
			s.alternatives = true
		case b == '}' && s.alternatives:
			s.splits = s.splits || s.brace == 1
			s.dynamic = s.dynamic || s.splits
			s.collapse(s.brace - 1)
			continue
		}
		s.out = append(s.out, b)
	}
}

// collapse turns the group that opened at start into a hole.
func (s *speller) collapse(start int) {
	if group := s.out[start:]; bytes.Contains(group, []byte("/")) || bytes.Contains(group, []byte("..")) {
		s.dynamic = true
	}
	s.out = append(s.out[:start], hole...)
	if s.bracket > start {
		s.bracket = 0
	}
	if s.brace > start {
		s.brace, s.alternatives = 0, false
	}
}
