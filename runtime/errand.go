package runtime

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"rouse/runtime/event"
	"rouse/runtime/gateway"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
)

// drainWait is how long output is read on after a command's end, from processes that have left its group.
const drainWait = 2 * time.Second

// errand is a shell command that the server itself runs in a conversation: a check, or a pipeline's script.
// It can fetch, but has no model and cannot push.
type errand struct {
	spec    sandbox.Spec
	dir     string
	args    []string
	env     []string
	timeout time.Duration
	// permit and refused are the gateway's.
	permit  func(ctx context.Context, host string) error
	refused func(message string)
	// log gets both streams. With stdout set they are read apart, so their order is only rough.
	log, stdout *printed
}

// runErrand uses a box of its own, so no process survives it. The exit code is nil if time ran out.
func (e *execution) runErrand(ctx context.Context, job errand) (exitCode *int, err error) {
	box, err := e.parts.Sandbox.Open(ctx, job.spec)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	config := e.doorWithoutModelOrPush(job.permit)
	config.Refused = job.refused
	door := gateway.Serve(box.Listener(), config)
	defer door.Close()
	e.secrets.Add(door.Token())

	running, end := context.WithTimeout(ctx, job.timeout)
	defer end()
	process, err := box.Start(running, sandbox.Command{
		Program: "/bin/sh", Args: job.args, Dir: job.dir, Env: append(e.environment(door, false), job.env...), MergeStderr: job.stdout == nil,
	})
	if err != nil {
		return nil, err
	}
	process.Stdin().Close()
	var readers sync.WaitGroup
	readers.Go(func() { e.collect(process.Stdout(), job.log, job.stdout) })
	readers.Go(func() { e.collect(process.Stderr(), job.log) })
	code, err := process.Wait()
	timedOut := running.Err() != nil
	end()
	closeOutputs := func() {
		process.Stdout().Close()
		process.Stderr().Close()
	}
	late := time.AfterFunc(drainWait, closeOutputs)
	readers.Wait()
	late.Stop()
	closeOutputs()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case timedOut:
		return nil, nil
	}
	return &code, err
}

// collect redacts a stream before it is cut, since half a secret would not be recognised.
func (e *execution) collect(stream io.Reader, into ...*printed) {
	sink := e.secrets.Sink(printer(into))
	// The transformer yields whole characters to a buffer that is larger than its own.
	whole, buffer := transform.NewReader(stream, runes.ReplaceIllFormed()), make([]byte, 32<<10)
	for {
		n, err := whole.Read(buffer)
		// A printer never fails.
		_ = sink.Emit(event.Text{Text: string(buffer[:n])})
		if err != nil {
			_, _ = sink.Sync()
			return
		}
	}
}

// printed keeps the start and the end of some output.
type printed struct {
	mu   sync.Mutex
	text tool.Buffer
}

func (p *printed) add(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.text.Add(text)
}

// line adds a remark of the server's own.
func (p *printed) line(text string) { p.add("[rouse] " + text + "\n") }

func (p *printed) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// printer is a sink that adds text and debug events to each output that is not nil.
type printer []*printed

func (outputs printer) Emit(happened event.Event) error {
	for _, out := range outputs {
		if out == nil {
			continue
		}
		switch happened := happened.(type) {
		case event.Text:
			out.add(happened.Text)
		case event.Debug:
			out.line(happened.Message)
		}
	}
	return nil
}

func (printer) Sync() (int, error) { return 0, nil }
