package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf8"

	"rouse/runtime/tool"
)

const (
	maxPatternBytes = 4096
	maxContext      = 50
	maxSearchLines  = 500
	maxExcerptBytes = 500
	// longLineBytes is the length from which matching one line may take long enough to need interrupting.
	longLineBytes = 16 << 10
)

type searchArguments struct {
	Pattern    string `json:"pattern" jsonschema_description:"A regular expression in RE2 syntax, matched against each line."`
	Path       string `json:"path,omitempty" jsonschema_description:"The file or directory to look in. Default: the working directory."`
	Glob       string `json:"glob,omitempty" jsonschema_description:"Only files that match, such as *.go or src/**/*.ts."`
	IgnoreCase bool   `json:"ignore_case,omitempty" jsonschema_description:"Match any letter case."`
	Context    int    `json:"context,omitempty" jsonschema_description:"Lines to show on each side of a match, at most 50."`
}

var searchTool = fileTool[searchArguments]{
	name: "search",
	description: "Look through file contents with a regular expression. Gives path:line:text for each match. " +
		"Skips .git, binary files and what git ignores.",
	readOnly: true,
	intent: func(p place, a searchArguments) tool.Intent {
		return newScope(a.Path, a.Glob).intent(p)
	},
	run: search,
}

func search(ctx context.Context, t tree, a searchArguments) (string, error) {
	m, err := newMatcher(a)
	if err != nil {
		return "", err
	}
	w := walker{tree: t, scope: newScope(a.Path, a.Glob)}
	w.visit = func(name string, kind fs.FileMode) error {
		named := name == w.start
		if !kind.IsRegular() && !named {
			return nil
		}
		raw, err := t.loadText(name)
		switch {
		case err == nil:
			_, body := splitMark(raw)
			return m.scan(ctx, t.show(name), body)
		case named:
			return err
		case !errors.Is(err, errBinary):
			w.skip(err)
		}
		return nil
	}
	if err := w.run(ctx); err != nil {
		return "", err
	}
	return w.report(&m.found), nil
}

type matcher struct {
	pattern *regexp.Regexp
	context int
	found   listing
}

func newMatcher(a searchArguments) (*matcher, error) {
	if a.Pattern == "" || len(a.Pattern) > maxPatternBytes {
		return nil, fmt.Errorf("pattern must have 1 to %d bytes", maxPatternBytes)
	}
	if a.Context < 0 || a.Context > maxContext {
		return nil, fmt.Errorf("context must be from 0 to %d", maxContext)
	}
	if a.IgnoreCase {
		a.Pattern = "(?i)" + a.Pattern
	}
	pattern, err := regexp.Compile(a.Pattern)
	if err != nil {
		return nil, fmt.Errorf("pattern is not valid RE2 (escape literal punctuation with a backslash): %w", err)
	}
	return &matcher{pattern: pattern, context: a.Context, found: listing{room: maxSearchLines}}, nil
}

// scan lists a file's matches as path:line:text, and their context as path-line-text.
func (m *matcher) scan(ctx context.Context, path, body string) error {
	if prefix, _ := m.pattern.LiteralPrefix(); !strings.Contains(body, prefix) {
		return nil
	}
	var above []string
	number, showUntil := 0, 0
	for line := range strings.Lines(body) {
		number++
		text, _ := splitEnding(line)
		at := m.match(ctx, text)
		err := ctx.Err()
		switch {
		case err != nil:
		case at != nil:
			for i, text := range above {
				// A full listing stays full, so the match below reports it.
				_ = m.add(path, '-', number-len(above)+i, excerpt(text, 0))
			}
			above, showUntil = nil, number+m.context
			err = m.add(path, ':', number, excerpt(text, at[0]))
		case number <= showUntil:
			err = m.add(path, '-', number, excerpt(text, 0))
		case m.context > 0:
			above = append(above[max(0, len(above)+1-m.context):], text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *matcher) add(path string, mark rune, number int, text string) error {
	return m.found.add(fmt.Sprintf("%s%c%d%c%s", path, mark, number, mark, text))
}

func (m *matcher) match(ctx context.Context, text string) []int {
	if len(text) < longLineBytes {
		return m.pattern.FindStringIndex(text)
	}
	return m.pattern.FindReaderIndex(interruptible{ctx, strings.NewReader(text)})
}

type interruptible struct {
	ctx  context.Context
	text *strings.Reader
}

func (r interruptible) ReadRune() (rune, int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return r.text.ReadRune()
}

// excerpt returns the part of a long line that lies around an offset.
func excerpt(text string, at int) string {
	if len(text) <= maxExcerptBytes {
		return text
	}
	if start := at - maxExcerptBytes/4; start > 0 {
		for start < at && !utf8.RuneStart(text[start]) {
			start++
		}
		text = "[...]" + text[start:]
	}
	if head := tool.Head(text, maxExcerptBytes); len(head) < len(text) {
		return head + "[...]"
	}
	return text
}
