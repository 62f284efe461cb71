package prompt

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

// MaxHistory is the most characters of history in a prompt, counted as rendered: with ids, authors and quoting.
const MaxHistory = 50_000

const (
	historyPreamble   = "Earlier messages, oldest first, one on each line. They are context; what to do now is in the Task section.\n"
	elsewherePreamble = "Recent messages of this space's other conversations, oldest first. Those have worktrees of their own, and their requests are not yours.\n"
	historyCutNote    = "[Older messages were left out.]\n"
)

// Shown returns the ids of the messages of History and Elsewhere that the prompt holds whole.
func Shown(in Input) map[uuid.UUID]bool { return fitHistory(in).whole }

// fitted is the history that a prompt has room for.
type fitted struct {
	text  string
	whole map[uuid.UUID]bool
	room  int
}

func fitHistory(in Input) fitted {
	f := fitted{whole: map[uuid.UUID]bool{}, room: MaxHistory}
	f.prepend(historyPreamble, in.History)
	if f.room > 0 {
		f.prepend(elsewherePreamble, in.Elsewhere)
	}
	f.text = strings.TrimRight(f.text, "\n")
	return f
}

// prepend takes the newest messages that fit, and the end of the first that does not.
func (f *fitted) prepend(preamble string, messages []Message) {
	if len(messages) == 0 {
		return
	}
	var lines []string
	for _, message := range slices.Backward(messages) {
		line := message.line("", message.Text)
		size := utf8.RuneCountInString(line)
		if size > f.room {
			preamble += historyCutNote
			lines, f.room = append(lines, message.end(f.room)), 0
			break
		}
		lines = append(lines, line)
		f.room -= size
		f.whole[message.ID] = true
	}
	slices.Reverse(lines)
	f.text = preamble + strings.Join(lines, "") + "\n" + f.text
}

func (m Message) line(note, text string) string {
	kind := "person"
	if m.IsAgent {
		kind = "agent"
	} else if m.IsServer {
		kind = "server"
	}
	return fmt.Sprintf("%s %s %s (%s%s): %s\n", m.ID, m.At.UTC().Format("2006-01-02T15:04Z"), quote(m.Author), kind, note, quote(text))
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

func summary(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return "This summary stands in for the conversation's older messages.\n" + BlockQuote(text)
}
