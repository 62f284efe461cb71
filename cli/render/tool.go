package render

import (
	"encoding/json"
	"fmt"
	"strings"

	"rouse/cli/api"
)

const (
	lineWidth = 160
	// headLines of a tool's output are shown as they arrive, and tailLines when it ends.
	headLines = 3
	tailLines = 4
	// maxHeadBytes bounds what is kept of output that never ends a line.
	maxHeadBytes = 64 << 10
)

type call struct {
	title string
	// head is the start of the output so far, and shown is its part that is on the screen.
	head, shown string
}

func (t *Transcript) showCall(event api.Event) {
	t.begin(api.ToolCall)
	t.current = &call{title: Line(event.Name+" "+subject(event.Arguments), lineWidth)}
	t.calls[event.CallID] = t.current
	t.screen.line(cyan, "→ "+t.current.title)
}

// subject picks the arguments that say what a call is about, or else gives them all.
func subject(arguments json.RawMessage) string {
	var named struct{ Command, Pattern, Query, Path, Patch string }
	if json.Unmarshal(arguments, &named) == nil {
		parts := []string{named.Command, named.Pattern, named.Query, named.Path, named.Patch}
		if text := strings.TrimSpace(strings.Join(parts, " ")); text != "" {
			return strings.ReplaceAll(text, "\n", " ⏎ ")
		}
	}
	return string(arguments)
}

func (t *Transcript) showResult(event api.Event) {
	c, open := t.calls[event.CallID]
	switch {
	case !open:
	case event.IsPartial:
		t.showProgress(c, event.Output)
	default:
		delete(t.calls, event.CallID)
		t.showRest(c, event)
	}
}

func (t *Transcript) showProgress(c *call, piece string) {
	if len(c.head) < maxHeadBytes {
		c.head += piece
	}
	for line := range strings.Lines(c.head[len(c.shown):]) {
		if strings.Count(c.shown, "\n") == headLines || !strings.HasSuffix(line, "\n") {
			return
		}
		c.shown += line
		t.output(c, dim, line)
	}
}

func (t *Transcript) showRest(c *call, result api.Event) {
	head := headLines
	rest, continues := strings.CutPrefix(result.Output, c.shown)
	if continues {
		head -= strings.Count(c.shown, "\n")
	}
	if rest = strings.TrimRight(rest, "\r\n"); rest != "" {
		lines := strings.Split(rest, "\n")
		if hidden := len(lines) - head - tailLines; hidden > 1 {
			lines[head] = fmt.Sprintf("… %s more lines", grouped(int64(hidden)))
			lines = append(lines[:head+1], lines[head+hidden:]...)
		}
		for _, line := range lines {
			t.output(c, dim, line)
		}
	}
	if result.IsError {
		t.output(c, red, "✗ failed")
	}
}

// output names the call again when something else has come between, as it does with parallel calls.
func (t *Transcript) output(c *call, look style, line string) {
	t.begin(api.ToolCall)
	if t.current != c {
		t.current = c
		t.screen.line(dim, "← "+c.title)
	}
	// A progress bar redraws its line after each carriage return.
	line = strings.TrimRight(line, "\r\n")
	line = line[strings.LastIndexByte(line, '\r')+1:]
	t.screen.line(look, "  "+cut(Plain(line), lineWidth))
}
