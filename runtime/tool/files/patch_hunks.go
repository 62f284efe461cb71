package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const maxPatchedLines = 2_000_000

// splice replaces the lines from start up to end with text, given as a view.
type splice struct {
	start, end int
	text       string
}

// applyHunks places every hunk in the original file, so they may come in any order and share context.
func applyHunks(ctx context.Context, raw string, hunks []hunk) (string, error) {
	if err := checkText(raw); err != nil {
		return "", err
	}
	mark, body := splitMark(raw)
	if countLines(body) > maxPatchedLines {
		return "", fmt.Errorf("is over the limit of %d lines for a patched file", maxPatchedLines)
	}
	ending, unended := usualEnding(body), lacksFinalNewline(body)
	if unended {
		body = withFinalNewline(body)
	}
	seen := view(body)
	f := finder{lines: strings.Split(seen, "\n")}
	f.lines = f.lines[:len(f.lines)-1]
	var splices []splice
	for i, h := range hunks {
		at, err := f.locate(ctx, h)
		if errors.Is(err, errNoMatch) {
			return "", fmt.Errorf("hunk %d %w. %s", i+1, err, nearMiss(seen, strings.Join(h.oldLines(), "\n")))
		}
		if err != nil {
			return "", fmt.Errorf("hunk %d %w", i+1, err)
		}
		splices = append(splices, h.splices(at)...)
		f.advance(h, at)
		if h.oldUnended || h.newUnended {
			unended = h.newUnended
		}
	}
	body, err := applySplices(slices.Collect(strings.Lines(body)), splices, ending)
	if unended {
		body, _ = splitEnding(body)
	}
	if mark != "" {
		// A diff made by git has the mark in its first line.
		body = strings.TrimPrefix(body, mark)
	}
	return mark + body, err
}

func applySplices(lines []string, splices []splice, ending string) (string, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, s := range splices {
		if s.start < done {
			return "", fmt.Errorf("two hunks change line %d", s.start+1)
		}
		text, err := rewrite(strings.Join(lines[s.start:s.end], ""), s.text, ending)
		if err != nil {
			return "", err
		}
		out.WriteString(strings.Join(lines[done:s.start], ""))
		out.WriteString(text)
		done = s.end
	}
	return out.String() + strings.Join(lines[done:], ""), nil
}

func (h hunk) oldLines() (lines []string) {
	for _, line := range h.lines {
		if line[0] != '+' {
			lines = append(lines, line[1:])
		}
	}
	return lines
}

// splices returns each run of removed and added lines, for a hunk that starts at the given line.
func (h hunk) splices(at int) (splices []splice) {
	for i := 0; i < len(h.lines); {
		if h.lines[i][0] == ' ' {
			i, at = i+1, at+1
			continue
		}
		start := at
		var added strings.Builder
		for ; i < len(h.lines) && h.lines[i][0] != ' '; i++ {
			if h.lines[i][0] == '-' {
				at++
			} else {
				added.WriteString(h.lines[i][1:] + "\n")
			}
		}
		splices = append(splices, splice{start: start, end: at, text: added.String()})
	}
	return splices
}

var errNoMatch = errors.New("does not match the file")

// finder places a file's hunks in turn.
type finder struct {
	lines []string
	// cursor is the line after the previous hunk's last change.
	cursor int
	// drift is how far the previous hunk lay from the line that it claimed.
	drift int
}

func (f *finder) advance(h hunk, at int) {
	f.cursor = at + 1
	for _, s := range h.splices(at) {
		f.cursor = s.end
	}
	if h.numbered && len(h.oldLines()) > 0 {
		f.drift = at - (h.start - 1)
	}
}

func (f *finder) locate(ctx context.Context, h hunk) (int, error) {
	old := h.oldLines()
	anchor, anchored := f.anchor(h)
	if len(old) == 0 {
		return f.insertionPoint(h, anchor, anchored)
	}
	matches, err := f.matches(ctx, old, func(a, b string) bool { return a == b })
	if err == nil && len(matches) == 0 {
		matches, err = f.matches(ctx, old, func(a, b string) bool { return loosely(a) == loosely(b) })
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("was interrupted: %w", err)
	case len(matches) == 0:
		return 0, errNoMatch
	case len(matches) == 1:
		return matches[0], nil
	case h.atEnd || h.oldUnended:
		return matches[len(matches)-1], nil
	case h.numbered:
		claimed := h.start - 1 + f.drift
		distance := func(at int) int { return max(at-claimed, claimed-at) }
		return slices.MinFunc(matches, func(a, b int) int { return distance(a) - distance(b) }), nil
	}
	next, _ := slices.BinarySearch(matches, anchor)
	if next < len(matches) && (anchored || f.cursor > 0) {
		return matches[next], nil
	}
	return 0, fmt.Errorf("matches more than once, as at lines %d and %d; give more context", matches[0]+1, matches[1]+1)
}

func (f *finder) insertionPoint(h hunk, anchor int, anchored bool) (int, error) {
	switch {
	case h.numbered:
		return min(max(h.start+f.drift, 0), len(f.lines)), nil
	case h.atEnd || len(h.anchors) == 0:
		return len(f.lines), nil
	case anchored:
		return anchor + 1, nil
	}
	return 0, errors.New("has no context, and its @@ line is not in the file")
}

// anchor returns the line of the hunk's last anchor, or else the cursor.
func (f *finder) anchor(h hunk) (line int, found bool) {
	line = f.cursor
	for _, anchor := range h.anchors {
		at := slices.IndexFunc(f.lines[line:], func(text string) bool { return strings.TrimSpace(text) == anchor })
		if at < 0 {
			at = slices.IndexFunc(f.lines[line:], func(text string) bool { return strings.Contains(text, anchor) })
		}
		if at >= 0 {
			line, found = line+at, true
		}
	}
	return line, found
}

func (f *finder) matches(ctx context.Context, old []string, same func(a, b string) bool) (matches []int, err error) {
	for at := 0; at+len(old) <= len(f.lines) && ctx.Err() == nil; at++ {
		if slices.EqualFunc(f.lines[at:at+len(old)], old, same) {
			matches = append(matches, at)
		}
	}
	return matches, ctx.Err()
}

// loosely drops what a model cannot see. Indentation counts, since it can carry meaning.
func loosely(line string) string {
	return strings.TrimRight(strings.TrimPrefix(line, byteOrderMark), " \t\r")
}
