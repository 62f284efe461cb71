// Package child runs an agent's program, which speaks in lines on its standard streams.
package child

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rouse/fault"
	"rouse/runtime/sandbox"
)

const (
	// MaxLine leaves room for a line that quotes a large file twice.
	MaxLine = 64 << 20
	// Grace is how long a program has to exit once it has been asked to.
	Grace = 3 * time.Second

	tailBytes   = 2048
	bufferBytes = 64 << 10
	// drainTime is how long a program's outputs are waited for after its exit, when a process that it left holds them open.
	drainTime = time.Second
)

// Process is a running program. A cancelled run does not kill it, so that it can first be asked to stop.
type Process struct {
	// Stdin can block while the program is not reading. Close ends such a write.
	Stdin io.WriteCloser

	process sandbox.Process
	kill    context.CancelFunc

	output  *bufio.Reader
	tooLong bool

	exited   chan struct{}
	exitCode int
	drained  chan struct{}

	mu   sync.Mutex
	tail []byte
}

// Start starts the command. The caller must Close it.
func Start(ctx context.Context, box sandbox.Box, command sandbox.Command) (*Process, error) {
	ctx, kill := context.WithCancel(context.WithoutCancel(ctx))
	process, err := box.Start(ctx, command)
	if err != nil {
		kill()
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return nil, fault.New(fault.AdapterMissing, "%w", err)
	}
	p := &Process{Stdin: process.Stdin(), process: process, kill: kill, exited: make(chan struct{}), drained: make(chan struct{})}
	p.output = bufio.NewReaderSize(&untilExit{exited: p.exited, output: process.Stdout()}, bufferBytes)
	go func() {
		defer close(p.exited)
		p.exitCode, _ = process.Wait() // A box that broke is reported by its Close.
	}()
	go func() {
		defer close(p.drained)
		_, _ = io.Copy(tailWriter{p}, &untilExit{exited: p.exited, output: process.Stderr()})
	}()
	return p, nil
}

// untilExit is an output that ends once the program has exited and nothing more is waiting in it.
type untilExit struct {
	exited <-chan struct{}
	output io.ReadCloser
	// waited adds up the time spent in Read since the exit. So a slow reader loses
	// nothing, and a left process that keeps writing cannot put off the end.
	waited atomic.Int64
}

func (u *untilExit) Read(buffer []byte) (int, error) {
	returned := make(chan struct{})
	defer close(returned)
	go func() {
		select {
		case <-returned:
			return
		case <-u.exited:
		}
		since := time.Now()
		select {
		case <-returned:
			u.waited.Add(int64(time.Since(since)))
		case <-time.After(drainTime - time.Duration(u.waited.Load())):
			_ = u.output.Close()
		}
	}()
	return u.output.Read(buffer)
}

type tailWriter struct{ p *Process }

func (w tailWriter) Write(data []byte) (int, error) {
	w.p.mu.Lock()
	defer w.p.mu.Unlock()
	w.p.tail = append(w.p.tail, data...)
	w.p.tail = w.p.tail[max(0, len(w.p.tail)-tailBytes):]
	return len(data), nil
}

// ReadLine returns the next line of standard output, which is valid until the next call.
// It fails with io.EOF at the end, and with fault.LimitExceeded past MaxLine.
func (p *Process) ReadLine() ([]byte, error) {
	// A bufio.Scanner would search the whole line again after each read, which takes seconds near the limit.
	var line []byte
	for !p.tooLong {
		piece, err := p.output.ReadSlice('\n')
		if err != nil && len(line)+len(piece) == 0 {
			return nil, io.EOF
		}
		line = append(line, bytes.TrimSuffix(piece, []byte("\n"))...)
		if p.tooLong = len(line) > MaxLine; !p.tooLong && !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSuffix(line, []byte("\r")), nil
		}
	}
	return nil, fault.New(fault.LimitExceeded, "the agent's program wrote a line of more than %d MiB", MaxLine>>20)
}

// Close ends the program's input, kills it if it has not exited after Grace, and returns its exit code.
// It may be called more than once, and while ReadLine is waiting.
func (p *Process) Close() (exitCode int) {
	_ = p.Stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(Grace):
	}
	p.kill()
	<-p.exited
	<-p.drained
	_ = p.process.Stdout().Close()
	_ = p.process.Stderr().Close()
	return p.exitCode
}

// Explain adds the end of the program's standard error to a failure. Call it after Close.
func (p *Process) Explain(err error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if tail := strings.TrimSpace(strings.ToValidUTF8(string(p.tail), "")); tail != "" {
		return fault.New(fault.CodeOf(err), "%w\nIts standard error ended with:\n%s", err, tail)
	}
	return err
}

// Lost is the failure of a program that exited before it had finished.
func Lost(name string, exitCode int) error {
	return fault.New(fault.ProcessLost, "%s exited with code %d before it had finished", name, exitCode)
}
