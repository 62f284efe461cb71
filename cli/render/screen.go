// Package render shows runs to people and to scripts. Nothing that it writes to a terminal can control it.
package render

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// style is a parameter of the escape sequence that sets how text looks.
type style string

const (
	normal style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// Screen is a command's two outputs. It is safe for concurrent use.
type Screen struct {
	// floor is held by an open question, which nothing but a note may interrupt. It is taken before mu.
	floor        sync.Mutex
	mu           sync.Mutex
	out, notes   stream
	json, colour bool
	piped        bool
	lineIsOpen   bool
	outputError  error
}

type stream struct {
	io.Writer
	coloured bool
}

// Options says how a Screen writes.
type Options struct {
	// JSON keeps standard output for JSON Lines. What is meant for people goes to standard error.
	JSON bool
	// Colour allows colour on those outputs that are terminals.
	Colour bool
}

func NewScreen(stdout, stderr io.Writer, options Options) *Screen {
	open := func(w io.Writer) stream { return stream{w, options.Colour && isTerminal(w)} }
	return &Screen{out: open(stdout), notes: open(stderr), json: options.JSON, colour: options.Colour, piped: !isTerminal(stdout)}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Piped reports whether standard output is anything but a terminal.
func (s *Screen) Piped() bool { return s.piped }

// Export writes a file's content: byte for byte to a pipe or a file, and made plain on a terminal.
func (s *Screen) Export(content string) {
	if !s.piped {
		s.flow(normal, content)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(content)
}

// Err returns the first failure to write to standard output.
func (s *Screen) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.outputError
}

// Note writes a line to standard error.
func (s *Screen) Note(format string, args ...any) { s.note(dim, fmt.Sprintf(format, args...)) }

// Warn is Note for what should not be overlooked.
func (s *Screen) Warn(format string, args ...any) { s.note(yellow, fmt.Sprintf(format, args...)) }

func (s *Screen) note(look style, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeLine()
	_, _ = io.WriteString(s.notes, s.notes.paint(look, text)+"\n") // There is nowhere left to report a failure.
}

// line writes text on a line of its own.
func (s *Screen) line(look style, text string) {
	s.floor.Lock()
	defer s.floor.Unlock()
	if s.json {
		s.note(look, text)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeLine()
	s.write(s.out.paint(look, text) + "\n")
}

// flow continues the open line.
func (s *Screen) flow(look style, text string) {
	s.floor.Lock()
	defer s.floor.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(s.out.paint(look, text))
	s.lineIsOpen = !strings.HasSuffix(text, "\n")
}

func (s *Screen) object(value any) {
	line, err := jsonLine(value)
	s.floor.Lock()
	defer s.floor.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outputError == nil {
		s.outputError = err
	}
	s.write(line)
}

// EndLine finishes a line of the agent's text, if one is open.
func (s *Screen) EndLine() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeLine()
}

func (s *Screen) closeLine() {
	if s.lineIsOpen {
		s.write("\n")
		s.lineIsOpen = false
	}
}

func (s *Screen) write(text string) {
	if s.outputError == nil {
		_, s.outputError = io.WriteString(s.out, text)
	}
}

// paint resets the style after every piece, so that a process killed at any point leaves the terminal as it was.
func (s stream) paint(look style, text string) string {
	text = Plain(text)
	if !s.coloured || look == normal {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}
