package guardrail

import (
	"path"
	"slices"
	"strings"
)

// Place is where an action happens. Paths are absolute, as the agent sees them.
// The working root, the home and /tmp are not outside the worktree.
type Place struct {
	Root string
	// WorkDir is where commands start. It defaults to Root.
	WorkDir string
	Home    string
}

const (
	maxDirBytes = 1024
	maxPastDirs = 8
)

// macOS shows /tmp as /private/tmp once links are resolved.
var scratchDirs = []string{"/tmp", "/private/tmp"}

// Writing to a stream changes no file.
var streams = []string{"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd"}

// position is where a shell is, as far as its commands so far show.
type position struct {
	root     string
	writable []string
	// dir is where it is if every cd was run and succeeded.
	dir word
	// past is where else it may be, unless sure is set.
	past []word
	sure bool
}

var anyDir = word{text: hole, dynamic: true}

func startAt(place Place) position {
	p := position{writable: slices.Clone(scratchDirs), dir: anyDir}
	if place.Home != "" {
		p.writable = append(p.writable, path.Clean(place.Home))
	}
	if place.Root != "" {
		p.root = path.Clean(place.Root)
		p.writable, p.dir = append(p.writable, p.root), word{text: p.root}
	}
	if place.WorkDir != "" {
		p.dir = resolve(p.dir, word{text: place.WorkDir})
	}
	return p
}

func within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}

func withinAny(name string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(name, dir) })
}

// resolve makes a path absolute, unless it starts with a hole, and cleans what is known of it.
func resolve(dir, name word) word {
	if rooted := strings.HasPrefix(name.text, "/") || name.dynamic && strings.HasPrefix(name.text, hole); !rooted {
		name.text, name.dynamic = dir.text+"/"+name.text, name.dynamic || dir.dynamic
	}
	end := len(name.text)
	if first := strings.Index(name.text, hole); name.dynamic && first >= 0 {
		end = strings.LastIndexByte(name.text[:first], '/')
	}
	if end > 0 {
		name.text = path.Clean(name.text[:end]) + name.text[end:]
	}
	return name
}

func (p *position) changeDir(to word) {
	absolute := path.IsAbs(to.text)
	past := append(slices.Clone(p.past), p.dir)
	if !p.sure && !absolute {
		for _, dir := range p.past {
			past = append(past, bounded(resolve(dir, to)))
		}
	}
	slices.SortFunc(past, func(a, b word) int { return strings.Compare(a.text, b.text) })
	if past = slices.Compact(past); len(past) > maxPastDirs {
		past = []word{anyDir}
	}
	p.dir, p.past, p.sure = bounded(resolve(p.dir, to)), past, p.sure || absolute || len(p.past) == 0
}

func bounded(dir word) word {
	if len(dir.text) > maxDirBytes {
		return anyDir
	}
	return word{text: dir.text, dynamic: dir.dynamic}
}

func (p *position) otherDirs() []word {
	if p.sure {
		return nil
	}
	return p.past
}

// inRoot reports whether the shell is certainly in the working root.
func (p *position) inRoot() bool {
	elsewhere := func(dir word) bool { return dir.dynamic || p.root == "" || !within(dir.text, p.root) }
	return !elsewhere(p.dir) && !slices.ContainsFunc(p.otherDirs(), elsewhere)
}

func (p *position) outside(name word) match {
	if !name.dynamic {
		if withinAny(name.text, p.writable) {
			return noMatch
		}
		return matchesWhole
	}
	head, _, _ := strings.Cut(name.text, hole)
	leadsInside := func(dir string) bool { return strings.HasPrefix(dir, head) || within(head, dir) }
	if slices.ContainsFunc(p.writable, leadsInside) || slices.ContainsFunc(streams, leadsInside) {
		return mayMatch
	}
	return matchesWhole
}

func (c *Command) add(class classes, how match) {
	if how == mayMatch {
		c.possible |= class
	} else if how != noMatch {
		c.certain |= class
	}
}

// write records that c writes or removes a file.
func (p *position) write(c *Command, name word) {
	target := resolve(p.dir, name)
	if !target.dynamic && withinAny(target.text, streams) {
		if rest, ok := strings.CutPrefix(target.text, "/dev/fd/"); !ok || !strings.Contains(rest, "/") {
			return
		}
	}
	c.changes = true
	c.add(writeOutside, p.outside(target))
	if name.splits {
		c.possible |= writeOutside
	}
	for _, dir := range p.otherDirs() {
		c.add(writeOutside, min(mayMatch, p.outside(resolve(dir, name))))
	}
}

// read records that c may open a file.
func (p *position) read(c *Command, name word) {
	if name.text == "" || strings.Contains(name.text, "://") {
		return
	}
	c.add(secretAccess, secretFile(resolve(p.dir, name)))
	if name.dynamic {
		c.possible |= secretAccess
	}
}
