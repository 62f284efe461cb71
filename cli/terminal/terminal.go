// Package terminal puts questions to the person who started a command.
package terminal

import (
	"bufio"
	"io"
	"os"

	"golang.org/x/term"
)

// Terminal reads only after a question, and never changes a mode, so a process
// that is killed leaves nothing to restore. It is for one goroutine at a time.
type Terminal struct {
	// WriteCloser is the screen, wherever standard output and error were sent.
	io.WriteCloser
	keyboard *os.File
	// reading is the read that is under way, if any. One cannot be cancelled, so it outlasts a withdrawn question.
	reading chan string
}

// Open returns nil unless stdin is a terminal, and the process has one to write to.
func Open(stdin io.Reader) *Terminal {
	keyboard, isFile := stdin.(*os.File)
	if !isFile || !term.IsTerminal(int(keyboard.Fd())) {
		return nil
	}
	screen, err := os.OpenFile(screenPath, os.O_WRONLY, 0)
	if err != nil {
		return nil
	}
	return &Terminal{WriteCloser: screen, keyboard: keyboard}
}

// NextLine discards whatever has been typed, and gives the line that is typed next. Ctrl-D gives an empty one.
func (t *Terminal) NextLine() (<-chan string, error) {
	if err := discardInput(t.keyboard); err != nil {
		return nil, err
	}
	select {
	case <-t.reading:
		t.reading = nil
	default:
	}
	if t.reading == nil {
		line := make(chan string, 1)
		t.reading = line
		go func() {
			defer close(line)
			if text, err := bufio.NewReader(t.keyboard).ReadString('\n'); err == nil {
				line <- text
			}
		}()
	}
	return t.reading, nil
}
