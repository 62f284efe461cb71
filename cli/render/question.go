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

// Question is something that a person is asked on a terminal. The transcript waits until it is closed,
// so that an agent can neither scroll it away nor write under it. It must be closed even after an error.
type Question struct {
	screen   *Screen
	terminal stream
	prompt   string
}

func (s *Screen) ask(terminal io.Writer, prompt string) *Question {
	s.floor.Lock()
	s.EndLine()
	return &Question{screen: s, terminal: stream{terminal, s.colour}, prompt: prompt}
}

// Question shows a request for approval whole.
func (s *Screen) Question(terminal io.Writer, request api.Approval) (*Question, error) {
	q := s.ask(terminal, "Allow it? [y/N] ")
	if lines := strings.Count(request.Summary, "\n") + 1; lines > screenLines {
		q.prompt = fmt.Sprintf("Allow all %s lines of it? [y/N] ", grouped(int64(lines)))
	}
	heading := fmt.Sprintf("@%s needs approval by %s:", Line(request.Run.Agent.Name, nameWidth), clock(request.ExpiresAt))
	_, err := fmt.Fprintf(terminal, "\n%s\n%s\n  %s\n", q.terminal.paint(bold, heading), quoted(request.Summary), indented(visible(request.Reason)))
	return q, err
}

// AgentQuestion shows what an agent asks, and numbers the answers that it suggests.
func (s *Screen) AgentQuestion(terminal io.Writer, agent string, asked api.Question) (*Question, error) {
	q, text := s.ask(terminal, "Your answer: "), asked.Text
	for i, option := range asked.Options {
		text += fmt.Sprintf("\n%d. %s", i+1, option)
		q.prompt = "Your answer, or its number: "
	}
	heading := fmt.Sprintf("@%s asks, and waits until %s:", Line(agent, nameWidth), clock(asked.ExpiresAt))
	_, err := fmt.Fprintf(terminal, "\n%s\n%s\n", q.terminal.paint(bold, heading), quoted(text))
	return q, err
}

// PlanQuestion follows a plan that Deliverables has shown. It shows the plan again if that went elsewhere.
func (s *Screen) PlanQuestion(terminal io.Writer, plan api.Plan) (*Question, error) {
	q, text := s.ask(terminal, "Approve the plan? [y/N] "), "\n"
	if s.piped {
		text += quoted(planText(plan)) + "\n"
	}
	_, err := io.WriteString(terminal, text)
	return q, err
}

// StepQuestion shows what a pipeline's approval step asks.
func (s *Screen) StepQuestion(terminal io.Writer, key, text string) (*Question, error) {
	q := s.ask(terminal, "Approve the step? [y/n, or Enter to leave it waiting] ")
	_, err := fmt.Fprintf(terminal, "\n%s\n%s\n", q.terminal.paint(bold, "The step "+Line(key, lineWidth)+" asks:"), quoted(text))
	return q, err
}

// quoted shows every character of text, with a margin that the text cannot leave.
func quoted(text string) string {
	return "  │ " + strings.ReplaceAll(visible(text), "\n", "\n  │ ")
}

func clock(at time.Time) string { return at.Local().Format(time.TimeOnly) }

// Prompt asks for the answer.
func (q *Question) Prompt() error {
	_, err := io.WriteString(q.terminal, q.terminal.paint(bold, q.prompt))
	return err
}

// Withdraw ends the line of a prompt that got no answer, and says why.
func (q *Question) Withdraw(why string) {
	_, _ = fmt.Fprintf(q.terminal, "\n%s\n", q.terminal.paint(yellow, Line(why, lineWidth))) // There is nobody left to tell.
}

// Close lets the transcript go on.
func (q *Question) Close() { q.screen.floor.Unlock() }
