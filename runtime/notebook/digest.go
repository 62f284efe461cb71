package notebook

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rouse/ent"
)

// Sizes, in characters.
const (
	maxSummary = 8000
	maxNote    = 2000
	maxRequest = 600
	maxReply   = 300
	maxName    = 60
)

const leftOut = "(Some messages are left out here.)"

// digest is a summary in the making, with one line for each message that it has room for.
type digest struct {
	note, earlier string
	// excerpts are oldest first. partial is true if they skip messages.
	excerpts []excerpt
	partial  bool
}

type excerpt struct {
	line     string
	byPerson bool
}

// excerptOf keeps both ends of a request, but only the end of a reply, which is where an agent reports.
func excerptOf(m *ent.Message) excerpt {
	if m.Edges.Agent != nil {
		return excerpt{line: shorten(m.Edges.Agent.Name, maxName, 0) + " (agent): " + shorten(oneLine(m.Text), 0, maxReply)}
	}
	name := "Someone"
	if m.Edges.User != nil {
		name = m.Edges.User.Name
	}
	return excerpt{line: shorten(name, maxName, 0) + ": " + shorten(oneLine(m.Text), maxRequest*2/3, maxRequest/3), byPerson: true}
}

// String is at most maxSummary characters. The earlier summary gets a third of the room, and whatever the messages leave.
func (d digest) String() string {
	var lines []string
	room := maxSummary
	add := func(line string) { lines, room = append(lines, line), room-length(line)-1 }
	if d.note != "" {
		add("Note: " + d.note)
	}
	recent := d.choose(room - min(length(d.earlier)+1, room/3))
	if d.earlier != "" {
		// Its start has the notes and the first request.
		share := room - length(strings.Join(recent, "\n")) - 1
		add(shorten(d.earlier, share*2/3, share/3))
	}
	return strings.Join(append(lines, recent...), "\n")
}

// choose fills room with the first message, then with people's up to two thirds, then with any. The newest go first.
func (d digest) choose(room int) (lines []string) {
	if len(d.excerpts) == 0 {
		return nil
	}
	room -= length(leftOut) + 1
	chosen := make([]bool, len(d.excerpts))
	take := func(at, spare int) {
		if cost := length(d.excerpts[at].line) + 1; !chosen[at] && cost <= room-spare {
			chosen[at], room = true, room-cost
		}
	}
	take(0, 0)
	forReplies := room / 3
	for at, e := range slices.Backward(d.excerpts) {
		if e.byPerson {
			take(at, forReplies)
		}
	}
	for at := range slices.Backward(d.excerpts) {
		take(at, 0)
	}
	for at, e := range d.excerpts {
		if chosen[at] {
			lines = append(lines, e.line)
		}
	}
	if d.partial || len(lines) < len(d.excerpts) {
		lines = slices.Insert(lines, min(1, len(lines)), leftOut)
	}
	return lines
}

// shorten keeps the ends of a text that is longer than head and tail together. The ellipsis counts towards them.
func shorten(text string, head, tail int) string {
	if length(text) <= head+tail {
		return text
	}
	if head > 0 {
		head--
	} else {
		tail--
	}
	letters := []rune(text)
	return string(letters[:head]) + "…" + string(letters[len(letters)-tail:])
}

func length(text string) int { return utf8.RuneCountInString(text) }
