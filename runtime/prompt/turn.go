package prompt

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// MaxHistory is the most characters of history in a prompt, counted as rendered: with authors and quoting.
const MaxHistory = 50_000

const (
	historyPreamble = "Earlier messages, oldest first, one on each line. They are context; what to do now is in the Task section.\n"
	historyCutNote  = "[Older messages were left out.]\n"
)

func wake(in Input) string {
	w := in.Wake
	lines := []string{
		"Reason: " + string(w.Reason),
		"Run id: " + w.RunID.String(),
		"Space id: " + w.SpaceID.String(),
		"Conversation id: " + w.ConversationID.String(),
	}
	if w.MessageID != nil {
		lines = append(lines, "Message id: "+w.MessageID.String())
	}
	if w.Caller != "" {
		lines = append(lines, "You are working for "+quote(w.Caller)+".")
	}
	if in.CoAuthor != "" {
		lines = append(lines, "ROUSE_CO_AUTHORED_BY is set to "+quote(in.CoAuthor)+", so commits need the trailer.")
	}
	var others []string
	for _, name := range in.Participants {
		if name != in.Agent.Name {
			others = append(others, quote(name))
		}
	}
	if len(others) > 0 {
		lines = append(lines, "Also in this space: "+strings.Join(others, ", ")+".")
	}
	if w.Retry {
		lines = append(lines, "An earlier run had this same task and may have done part of it. Check the state of the files before you repeat anything.")
	}
	return strings.Join(lines, "\n")
}

// conversation keeps the newest messages that fit, and the end of the first that does not.
func conversation(history []Message) string {
	if len(history) == 0 {
		return ""
	}
	var lines []string
	preamble, room := historyPreamble, MaxHistory
	for _, message := range slices.Backward(history) {
		line := message.line("", message.Text)
		size := utf8.RuneCountInString(line)
		if size > room {
			preamble += historyCutNote
			lines = append(lines, message.end(room))
			break
		}
		lines = append(lines, line)
		room -= size
	}
	slices.Reverse(lines)
	return strings.TrimSuffix(preamble+strings.Join(lines, ""), "\n")
}

func (m Message) line(note, text string) string {
	kind := "person"
	if m.IsAgent {
		kind = "agent"
	}
	return fmt.Sprintf("%s (%s%s): %s\n", quote(m.Author), kind, note, quote(text))
}

// end renders as much of the message's end as fits in room characters, which may be nothing.
func (m Message) end(room int) string {
	text := []rune(m.Text)
	last := func(count int) string { return m.line(", start left out", string(text[len(text)-count:])) }
	count := sort.Search(min(len(text), room), func(count int) bool { return utf8.RuneCountInString(last(count+1)) > room })
	if count == 0 {
		return ""
	}
	return last(count)
}
