package harness

import (
	"fmt"
	"slices"
	"sort"
	"unicode/utf8"

	"rouse/runtime/model"
	"rouse/runtime/tool"
)

const (
	// minText is the least that any text is shortened to.
	minText = 300
	cutNote = "\n[... %d bytes left out, to fit the context window ...]\n"
)

// shorten drops the middle of a text. It keeps more of the end, where a prompt has its task and a command its outcome.
func shorten(text string, limit int) string {
	if limit = max(limit, minText); len(text) <= limit {
		return text
	}
	limit -= len(fmt.Sprintf(cutNote, len(text)))
	head := tool.Head(text, limit/3)
	tail := text[len(text)-(limit-len(head)):]
	for tail != "" && !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	return head + fmt.Sprintf(cutNote, len(text)-len(head)-len(tail)) + tail
}

// fairLimit is the greatest length to which texts can each be held, so that together they fit in room.
func fairLimit(texts []string, room int) int {
	return sort.Search(max(room, 0), func(limit int) bool {
		total := 0
		for _, text := range texts {
			total += min(len(text), limit+1)
		}
		return total > room
	})
}

// shortenInputs cuts the longest results and messages so that turns fit in room, and is false if that is not
// enough. The model's own messages stay as they are, since vendors sign them.
func shortenInputs(turns []model.Message, room int) ([]model.Message, bool) {
	var inputs []string
	bare := mapInputs(turns, func(text string) string {
		inputs = append(inputs, text)
		return ""
	})
	limit := fairLimit(inputs, room-sizeOf(bare))
	turns = mapInputs(turns, func(text string) string { return shorten(text, limit) })
	return turns, sizeOf(turns) <= room
}

func mapInputs(turns []model.Message, change func(string) string) []model.Message {
	turns = slices.Clone(turns)
	for i, message := range turns {
		if message.FromModel {
			continue
		}
		turns[i].Parts = slices.Clone(message.Parts)
		for j, part := range message.Parts {
			switch part := part.(type) {
			case model.Text:
				turns[i].Parts[j] = model.Text{Text: change(part.Text)}
			case model.ToolResult:
				part.Output = change(part.Output)
				turns[i].Parts[j] = part
			}
		}
	}
	return turns
}

// newestTexts drops the oldest texts until the rest fit in room, and shortens the last if it alone does not.
func newestTexts(texts []string, room int) []string {
	for len(texts) > 1 && lengthOf(texts) > room {
		texts = texts[1:]
	}
	if len(texts) == 1 {
		return []string{shorten(texts[0], room-partOverhead)}
	}
	return texts
}
