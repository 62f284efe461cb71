package files

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

const noFile = "/dev/null"

func (p *parser) unified() (changes []change, err error) {
	for p.more() {
		if strings.HasPrefix(p.peek(0), "@@") {
			return nil, errors.New(`a hunk must follow "--- a/path" and "+++ b/path"`)
		}
		if !strings.HasPrefix(p.peek(0), "diff --git ") && !p.atFileNames() {
			p.at++
			continue
		}
		byGit := !p.atFileNames()
		c, err := p.unifiedHeader()
		if err != nil {
			return nil, err
		}
		if c.hunks, err = p.hunks(c, func() bool { return p.atUnifiedBoundary(byGit) }); err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}
	return changes, nil
}

func (p *parser) atFileNames() bool {
	return strings.HasPrefix(p.peek(0), "--- ") && strings.HasPrefix(p.peek(1), "+++ ")
}

// atUnifiedBoundary tells file names from a removed "-- " line and an added
// "++ " line by what follows them and, in a diff by git, by their prefixes.
func (p *parser) atUnifiedBoundary(byGit bool) bool {
	line := p.peek(0)
	switch {
	case !p.atFileNames():
		return strings.HasPrefix(line, "diff ") || strings.HasPrefix(line, "Index: ") || p.atClosingFence()
	case line == "--- "+noFile, p.peek(1) == "+++ "+noFile:
		return true
	}
	return strings.HasPrefix(p.peek(2), "@@") && (!byGit || strings.HasPrefix(line, "--- a/") || line[4:] == p.peek(1)[4:])
}

// atClosingFence tells the end of a Markdown code block around the patch from a line of context that lost its space.
func (p *parser) atClosingFence() bool {
	return p.peek(0) == "```" && p.peek(1) == "" && strings.HasPrefix(p.lines[0], "```")
}

func (p *parser) unifiedHeader() (c change, err error) {
	if names, ok := p.accept("diff --git "); ok {
		// Both halves name the same file, unless lines that follow say otherwise.
		half := len(names) / 2
		c.from, c.to = withoutPrefixes(unquote(names[:half]), unquote(names[half:]))
		if err := p.gitHeader(&c); err != nil {
			return c, err
		}
	}
	if p.atFileNames() {
		from, _ := p.accept("--- ")
		to, _ := p.accept("+++ ")
		c.from, c.to = withoutPrefixes(unquote(from), unquote(to))
		if unquote(to) == "" {
			return c, errors.New(`"+++" lacks a path`)
		}
	}
	if c.from == "" && c.to == "" {
		return c, errors.New("the header names no file")
	}
	return c, nil
}

func (p *parser) gitHeader(c *change) (err error) {
	for ; p.more() && err == nil; p.at++ {
		line := p.peek(0)
		starts := func(prefix string) (ok bool) {
			line, ok = strings.CutPrefix(line, prefix)
			return ok
		}
		switch {
		case starts("rename from "):
			c.from = unquote(line)
		case starts("rename to "):
			c.to = unquote(line)
		case starts("deleted file mode "):
			c.to = ""
		case starts("new file mode "):
			c.from = ""
			c.mode, err = gitMode(line)
		case starts("new mode "):
			c.mode, err = gitMode(line)
		case starts("Binary files ") && c.to == "":
		case starts("copy from "), starts("GIT binary patch"), strings.HasPrefix(p.peek(0), "Binary files "):
			return errors.New("copies and binary changes are not supported")
		case starts("index "), starts("old mode "), starts("similarity index "), starts("dissimilarity index "):
		default:
			return nil
		}
	}
	return err
}

func gitMode(mode string) (*fs.FileMode, error) {
	switch strings.TrimSpace(mode) {
	case "100644":
		return new(fs.FileMode(0o644)), nil
	case "100755":
		return new(fs.FileMode(0o755)), nil
	}
	return nil, fmt.Errorf("mode %s is not that of a regular file", mode)
}

// unquote drops a timestamp, and undoes git's quoting of unusual names.
func unquote(name string) string {
	name, _, _ = strings.Cut(name, "\t")
	name = strings.TrimSpace(name)
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

// withoutPrefixes drops "a/" and "b/" only as a pair, since either may be a real directory.
func withoutPrefixes(from, to string) (string, string) {
	if from == noFile {
		from = ""
	}
	if to == noFile {
		to = ""
	}
	if (from == "" || strings.HasPrefix(from, "a/")) && (to == "" || strings.HasPrefix(to, "b/")) {
		return strings.TrimPrefix(from, "a/"), strings.TrimPrefix(to, "b/")
	}
	return from, to
}
