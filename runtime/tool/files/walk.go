package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"rouse/runtime/tool"
)

const (
	maxGlobBytes = 512
	// maxGlobGroups bounds matching, which is exponential in the number of {a,b} groups.
	maxGlobGroups = 4
)

// scope is the files that a search covers.
type scope struct {
	path, glob string
	// anchored globs match the path below the start, and others only its last part.
	anchored bool
}

// newScope moves a glob's leading directories to the path, so that they may be absolute or go up.
func newScope(path, glob string) scope {
	if !strings.Contains(glob, "/") {
		return scope{path: path, glob: glob}
	}
	base, glob := doublestar.SplitPattern(glob)
	if path != "" && !filepath.IsAbs(base) {
		base = path + "/" + base
	}
	return scope{path: base, glob: glob, anchored: true}
}

func (s scope) intent(p place) tool.Intent {
	return tool.Intent{Reads: intended(p.target, s.path)}
}

func (s scope) check() error {
	if len(s.glob) > maxGlobBytes || strings.Count(s.glob, "{") > maxGlobGroups {
		return fmt.Errorf("a glob is limited to %d bytes and %d {a,b} groups", maxGlobBytes, maxGlobGroups)
	}
	if !doublestar.ValidatePattern(s.glob) {
		return fmt.Errorf("%q is not a valid glob", s.glob)
	}
	return nil
}

func (s scope) covers(start, name string) bool {
	subject := filepath.Base(name)
	if s.anchored {
		subject = filepath.ToSlash(strings.TrimPrefix(name, start+separator))
	}
	return s.glob == "" || doublestar.MatchUnvalidated(s.glob, subject)
}

// errEnough ends a walk early and without failure.
var errEnough = errors.New("enough results")

// walker visits the entries of a scope in order. It follows no link, and skips
// .git and what git ignores, except where the scope's own path leads into them.
type walker struct {
	tree
	scope scope
	visit func(name string, kind fs.FileMode) error

	start     string
	skipped   int
	firstSkip error
}

func (w *walker) run(ctx context.Context) (err error) {
	if err := w.scope.check(); err != nil {
		return err
	}
	if w.start, err = w.name(w.target, w.scope.path); err != nil {
		return err
	}
	info, err := w.fs.Stat(w.start)
	switch {
	case err != nil:
		return w.explain(w.start, err)
	case info.IsDir():
		err = w.descend(ctx, w.start, w.rulesAbove(w.start))
	case w.scope.covers(w.start, w.start):
		err = w.visit(w.start, info.Mode().Type())
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (w *walker) rulesAbove(name string) ignoreRules {
	if name == "." {
		return nil
	}
	parent := filepath.Dir(name)
	return w.rulesIn(parent, w.rulesAbove(parent))
}

func (w *walker) descend(ctx context.Context, dir string, inherited ignoreRules) error {
	entries, err := w.list(dir)
	if err != nil {
		w.skip(err)
	}
	rules := w.rulesIn(dir, inherited)
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := filepath.Join(dir, entry.Name())
		if entry.Name() == ".git" || len(name) > maxPathBytes || rules.ignore(name, entry.IsDir()) {
			continue
		}
		if w.scope.covers(w.start, name) {
			if err := w.visit(name, entry.Type()); err != nil {
				return err
			}
		}
		if entry.IsDir() {
			if err := w.descend(ctx, name, rules); err != nil {
				return err
			}
		}
	}
	return nil
}

// skip records something that should have been covered, so that "no matches" never misleads.
func (w *walker) skip(err error) {
	if w.skipped++; w.firstSkip == nil {
		w.firstSkip = err
	}
}

// report completes a search's output.
func (w *walker) report(found *listing) string {
	output := found.text.String()
	if output == "" {
		output = "No matches.\n"
	}
	if found.full {
		output += "[There are more matches. Narrow the search to see them.]\n"
	}
	if w.skipped > 0 {
		output += fmt.Sprintf("[Paths skipped: %d. The first is %v]\n", w.skipped, w.firstSkip)
	}
	return output
}

// listing collects up to a page of lines.
type listing struct {
	text strings.Builder
	room int
	full bool
}

func (l *listing) add(line string) error {
	line = tool.Clean(line)
	if l.full = l.full || l.room == 0 || l.text.Len()+len(line) > pageBytes; l.full {
		return errEnough
	}
	l.room--
	l.text.WriteString(line + "\n")
	return nil
}
