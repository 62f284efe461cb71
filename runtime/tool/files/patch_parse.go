package files

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxChanges = 1000

// change is what a patch does to one file. An added file has no from, and a deleted one no to.
type change struct {
	from, to string
	mode     *fs.FileMode
	hunks    []hunk
}

// removes reports a deletion or a rename.
func (c change) removes() bool { return c.from != "" && c.from != c.to }

func (c change) summary() string {
	switch {
	case c.from == "":
		return "Added " + c.to
	case c.to == "":
		return "Deleted " + c.from
	case c.from != c.to:
		return "Renamed " + c.from + " to " + c.to
	}
	return "Updated " + c.to
}

type hunk struct {
	// start is the line number that the patch claims, if numbered.
	start    int
	numbered bool
	// anchors are lines above the hunk, outermost first.
	anchors []string
	// lines each begin with ' ', '-' or '+'.
	lines []string
	atEnd bool
	// oldUnended and newUnended say that the file lacks a final newline, before and after.
	oldUnended, newUnended bool
}

func parsePatch(patch string) ([]change, error) {
	if len(patch) > maxChangeBytes {
		return nil, fmt.Errorf("a patch is limited to %d MiB", maxChangeBytes>>20)
	}
	_, patch = splitMark(patch)
	p := &parser{lines: strings.Split(strings.ReplaceAll(patch, "\r\n", "\n"), "\n")}
	parse := p.unified
	if slices.ContainsFunc(p.lines, envelopeFile.MatchString) {
		parse = p.envelope
	}
	changes, err := parse()
	switch {
	case err != nil:
		return nil, fmt.Errorf("line %d of the patch: %w", min(p.at+1, len(p.lines)), err)
	case len(changes) == 0:
		return nil, errors.New(`the patch names no file; start each with "--- a/path" and "+++ b/path", or "*** Update File: path"`)
	case len(changes) > maxChanges:
		return nil, fmt.Errorf("a patch is limited to %d files", maxChanges)
	}
	for _, c := range changes {
		if c.from == c.to && len(c.hunks) == 0 && c.mode == nil {
			return nil, fmt.Errorf("the patch has no hunk for %q", c.from)
		}
	}
	return changes, nil
}

type parser struct {
	lines []string
	at    int
}

func (p *parser) more() bool { return p.at < len(p.lines) }

func (p *parser) peek(ahead int) string {
	if p.at+ahead >= len(p.lines) {
		return ""
	}
	return p.lines[p.at+ahead]
}

// accept consumes the next line if it has the prefix, and returns the rest of it.
func (p *parser) accept(prefix string) (string, bool) {
	rest, ok := strings.CutPrefix(p.peek(0), prefix)
	if ok {
		p.at++
	}
	return rest, ok
}

var envelopeFile = regexp.MustCompile(`^\*\*\* (Add|Update|Delete) File: *(\S.*?)\s*$`)

func (p *parser) envelope() (changes []change, err error) {
	p.at = slices.IndexFunc(p.lines, envelopeFile.MatchString)
	begun := slices.ContainsFunc(p.lines[:p.at], func(line string) bool { return strings.Contains(line, "*** Begin Patch") })
	for p.more() {
		header := envelopeFile.FindStringSubmatch(p.peek(0))
		if header == nil {
			if _, ok := p.accept("*** End Patch"); !ok {
				return nil, fmt.Errorf("expected a file header or \"*** End Patch\", not %q", p.peek(0))
			}
			for begun = false; p.more() && !envelopeFile.MatchString(p.peek(0)); {
				p.at++
			}
			continue
		}
		p.at++
		c := change{from: header[2], to: header[2]}
		switch header[1] {
		case "Add":
			c.from = ""
		case "Delete":
			c.to = ""
		default:
			if to, ok := p.accept("*** Move to:"); ok {
				if c.to = strings.TrimSpace(to); c.to == "" {
					return nil, errors.New(`"*** Move to:" lacks a path`)
				}
			}
		}
		if c.hunks, err = p.hunks(c, func() bool { return strings.HasPrefix(p.peek(0), "*** ") }); err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}
	if begun {
		return nil, errors.New(`"*** End Patch" is missing, so the patch may have been cut short`)
	}
	return changes, nil
}

var hunkNumbers = regexp.MustCompile(`^ *-(\d{1,9})\b`)

// hunks reads up to the next file. Line counts are ignored, since models get them wrong.
func (p *parser) hunks(c change, atNextFile func() bool) (hunks []hunk, err error) {
	for p.more() && !atNextFile() {
		h := p.hunkHeader()
		if err := p.hunkLines(&h, atNextFile); err != nil {
			return nil, err
		}
		if c.from == "" {
			h.addBlankLines()
		}
		_, h.atEnd = p.accept("*** End of File")
		if len(h.lines) > 0 {
			hunks = append(hunks, h)
		}
	}
	return hunks, nil
}

// addBlankLines reads blank lines as added ones, as they must be in a new file.
func (h *hunk) addBlankLines() {
	for i, line := range h.lines {
		if line == " " {
			h.lines[i] = "+"
		}
	}
}

func (p *parser) hunkHeader() (h hunk) {
	for {
		rest, ok := p.accept("@@")
		if !ok {
			return h
		}
		if numbers := hunkNumbers.FindStringSubmatch(rest); numbers != nil {
			h.start, _ = strconv.Atoi(numbers[1])
			h.numbered = true
		} else if anchor := strings.TrimSpace(strings.TrimSuffix(rest, "@@")); strings.Trim(anchor, ".") != "" {
			h.anchors = append(h.anchors, anchor)
		}
	}
}

func (p *parser) hunkLines(h *hunk, atNextFile func() bool) error {
	// An empty line is context that lost its space, unless nothing follows it.
	blanks := 0
	for ; p.more() && !atNextFile() && !strings.HasPrefix(p.peek(0), "@@"); p.at++ {
		switch line := p.peek(0); {
		case line == "":
			blanks++
		case strings.Contains(" -+", line[:1]):
			h.lines = append(h.lines, slices.Repeat([]string{" "}, blanks)...)
			h.lines, blanks = append(h.lines, line), 0
		case strings.HasPrefix(line, `\ `) && len(h.lines) > 0:
			side := h.lines[len(h.lines)-1][0]
			h.oldUnended = h.oldUnended || side != '+'
			h.newUnended = h.newUnended || side != '-'
		default:
			return fmt.Errorf("a hunk's line must start with a space, - or +, but this is %q", line)
		}
	}
	return nil
}
