package shell

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"rouse/runtime/tool"
)

const (
	// maxStreamedBytes bounds what one call reports as progress, since all of that is stored.
	maxStreamedBytes = 256 << 10
	streamingStopped = "\n[Live output stops here. The result will show how it ends.]\n"

	// If a background process holds the pipe open, the shell's own output is
	// taken to be complete after this much waiting, or more bytes than a pipe holds.
	lingerTime  = 500 * time.Millisecond
	lingerBytes = 2 << 20
)

// output gathers what a command prints, and reports it on the caller's goroutine.
type output struct {
	progress func(string)
	kept     tool.Buffer
	streamed int
	// partial is the start of a character whose end has not arrived.
	partial string
}

// collect reads until the pipe ends, or until shortly after the shell has exited.
func (o *output) collect(pipe io.ReadCloser, exited <-chan struct{}) {
	chunks, finished := make(chan string), make(chan struct{})
	defer close(finished)
	defer func() { o.emit(o.partial) }()
	go pump(pipe, chunks, finished)
	for {
		select {
		case chunk, open := <-chunks:
			if !open {
				return
			}
			o.add(chunk)
		case <-exited:
			o.linger(chunks)
			return
		}
	}
}

// linger counts only the time spent waiting, so a slow progress function loses no output.
func (o *output) linger(chunks <-chan string) {
	for wait, room := lingerTime, lingerBytes; wait > 0 && room > 0; {
		began := time.Now()
		select {
		case chunk, open := <-chunks:
			if !open {
				return
			}
			wait, room = wait-time.Since(began), room-len(chunk)
			o.add(chunk)
		case <-time.After(wait):
			return
		}
	}
}

// pump reads on after the call has finished, so that a background process
// neither blocks nor gets SIGPIPE. It ends with the last writer: at the latest, when the box closes.
func pump(pipe io.ReadCloser, chunks chan<- string, finished <-chan struct{}) {
	defer close(chunks)
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := pipe.Read(buffer)
		select {
		case chunks <- string(buffer[:n]):
		case <-finished:
			_, _ = io.Copy(io.Discard, pipe)
			return
		}
		if err != nil {
			return
		}
	}
}

func (o *output) add(chunk string) {
	text := o.partial + chunk
	whole := len(text)
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			whole = i
			break
		}
	}
	o.partial = text[whole:]
	o.emit(text[:whole])
}

func (o *output) emit(text string) {
	o.kept.Add(text)
	room := maxStreamedBytes - o.streamed
	if text == "" || room < 0 {
		return
	}
	text = tool.Clean(text)
	if o.streamed += len(text); len(text) > room {
		text = tool.Head(text, room) + streamingStopped
	}
	o.progress(text)
}

// failure returns the output so far, followed by why the command failed.
func (o *output) failure(format string, args ...any) tool.Result {
	text := o.kept.String()
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return tool.Errorf("%s[%s]", text, fmt.Sprintf(format, args...))
}
