package journal

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"rouse/runtime/event"
)

const (
	// maxContentBytes bounds an event's text, output, message or arguments, and maxLabelBytes each name and id beside it.
	maxContentBytes = 1 << 20
	maxLabelBytes   = 1 << 10
	noteBytes       = 64
)

// split takes from a piece of a stream the start that fits in one event. rest is nil once nothing is left.
func split(e event.Event) (first, rest event.Event) {
	switch e := e.(type) {
	case event.Text:
		if at := boundary(e.Text, maxContentBytes); at < len(e.Text) {
			return event.Text{Text: e.Text[:at]}, event.Text{Text: e.Text[at:]}
		}
	case event.Thinking:
		if at := boundary(e.Text, maxContentBytes); at < len(e.Text) {
			return event.Thinking{Text: e.Text[:at]}, event.Thinking{Text: e.Text[at:]}
		}
	case event.ToolResult:
		if at := boundary(e.Output, maxContentBytes); e.IsPartial && at < len(e.Output) {
			head, tail := e, e
			head.Output, tail.Output = e.Output[:at], e.Output[at:]
			return head, tail
		}
	}
	return e, nil
}

// fitted cuts whatever is too large in an event. A call and its result keep the same id.
func fitted(e event.Event) event.Event {
	switch e := e.(type) {
	case event.ToolCall:
		e.CallID, e.Name = cut(e.CallID, maxLabelBytes), cut(e.Name, maxLabelBytes)
		if len(e.Arguments) > maxContentBytes {
			// JSON may write one byte as six. A map of strings always encodes.
			e.Arguments, _ = json.Marshal(map[string]string{"truncated": cut(string(e.Arguments), maxContentBytes/8)})
		}
		return e
	case event.ToolResult:
		e.CallID, e.Output = cut(e.CallID, maxLabelBytes), cut(e.Output, maxContentBytes)
		return e
	case event.Usage:
		e.Model = cut(e.Model, maxLabelBytes)
		return e
	case event.Error:
		e.Message = cut(e.Message, maxContentBytes)
		return e
	case event.SandboxViolation:
		e.Message = cut(e.Message, maxContentBytes)
		return e
	case event.Debug:
		e.Message = cut(e.Message, maxContentBytes)
		return e
	}
	return e
}

// cut fits text into limit bytes, keeping both its ends around a note.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := (limit - noteBytes) / 2
	from, to := boundary(text, kept), boundary(text, len(text)-kept)
	return fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:from], to-from, text[to:])
}

// boundary is the last place, up to limit, at which text can be parted without breaking a character.
func boundary(text string, limit int) int {
	if len(text) <= limit {
		return len(text)
	}
	for at := limit; at > limit-utf8.UTFMax; at-- {
		if utf8.RuneStart(text[at]) {
			return at
		}
	}
	return limit
}
