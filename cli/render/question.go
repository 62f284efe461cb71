package render

import (
	"fmt"
	"io"
	"strings"
	"time"

	"rouse/cli/api"
)

// screenLines is the height of a small terminal, less the question's own lines.
const screenLines = 16

// Question is a request for approval on a terminal. The transcript waits until it is closed,
// so that an agent can neither scroll it away nor write under it.
type Question struct {
	screen   *Screen
	terminal stream
	lines    int
}

// Question shows a request whole, with a margin that its own text cannot leave. It must be closed even after an error.
func (s *Screen) Question(terminal io.Writer, request api.Approval) (*Question, error) {
	s.floor.Lock()
	s.EndLine()
	q := &Question{screen: s, terminal: stream{terminal, s.colour}, lines: strings.Count(request.Summary, "\n") + 1}
	heading := fmt.Sprintf("@%s needs approval by %s:", Line(request.Run.Agent.Name, nameWidth), request.ExpiresAt.Local().Format(time.TimeOnly))
	_, err := fmt.Fprintf(terminal, "\n%s\n  │ %s\n  %s\n", q.terminal.paint(bold, heading),
		strings.ReplaceAll(visible(request.Summary), "\n", "\n  │ "), indented(visible(request.Reason)))
	return q, err
}

// Prompt asks for the answer.
func (q *Question) Prompt() error {
	prompt := "Allow it? [y/N] "
	if q.lines > screenLines {
		prompt = fmt.Sprintf("Allow all %s lines of it? [y/N] ", grouped(int64(q.lines)))
	}
	_, err := io.WriteString(q.terminal, q.terminal.paint(bold, prompt))
	return err
}

// Withdraw ends the line of a prompt that got no answer, and says why.
func (q *Question) Withdraw(why string) {
	_, _ = fmt.Fprintf(q.terminal, "\n%s\n", q.terminal.paint(yellow, Line(why, lineWidth))) // There is nobody left to tell.
}

// Close lets the transcript go on.
func (q *Question) Close() { q.screen.floor.Unlock() }
