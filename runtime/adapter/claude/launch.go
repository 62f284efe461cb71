package claude

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"rouse/runtime/adapter"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
)

// launch is one process of the CLI. Only the goroutine in converse uses its fields.
type launch struct {
	child adapter.Child
	sink  event.Sink
	calls *calls
	reply reply

	input  chan object
	output chan reading
	steers chan steering

	promptID string
	// resuming is true until the CLI has loaded the history that it was given.
	resuming bool
	// waiting holds, by id, the steering messages that were written and not yet taken.
	waiting map[string]adapter.Steer
	// busy is true while the CLI owes a result.
	busy bool
	// cause is how the CLI classed the model request that it gave up on.
	cause string
}

type reading struct {
	line *line
	err  error
}

type steering struct {
	adapter.Steer
	err error
}

// maxWaiting bounds the steering messages that the CLI has yet to take. More wait in the server.
const maxWaiting = 16

// converse runs the CLI until it has answered the prompt and every steering message that it was sent.
func converse(ctx context.Context, req adapter.Request, box sandbox.Box, sink event.Sink, calls *calls, command sandbox.Command, history string) error {
	if history != "" {
		command.Args = slices.Concat(command.Args, []string{"--resume", history})
	}
	req.Prompt = req.PromptFor(history != "")
	process, err := child.Start(ctx, box, command)
	if err != nil {
		return err
	}
	l := &launch{
		child: req.Child, sink: sink, calls: calls, reply: reply{sink: sink},
		// The input has room for the prompt and an interrupt too, so a CLI that is not reading blocks nothing.
		input: make(chan object, maxWaiting+2), output: make(chan reading), steers: make(chan steering),
		promptID: uuid.NewString(), resuming: history != "", waiting: map[string]adapter.Steer{}, busy: true,
	}
	l.input <- userLine(l.promptID, req.Prompt)
	var workers sync.WaitGroup
	workers.Go(func() { write(process.Stdin, l.input) })
	workers.Go(func() { read(process, l.output) })

	err = l.follow(ctx)
	if l.busy && !errors.Is(err, io.EOF) {
		l.interrupt()
	}
	close(l.input)
	workers.Go(func() {
		for range l.output { // A program that cannot write cannot exit.
		}
	})
	exitCode := process.Close()
	workers.Wait()

	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, io.EOF):
		err = child.Lost(name, exitCode)
	}
	return process.Explain(err)
}

func write(stdin io.Writer, input <-chan object) {
	encoder := json.NewEncoder(stdin)
	for message := range input {
		_ = encoder.Encode(message) // A program that has stopped reading shows in its output.
	}
}

// read ends with io.EOF, or with a line that is too long.
func read(process *child.Process, output chan<- reading) {
	defer close(output)
	for {
		data, err := process.ReadLine()
		if err != nil {
			output <- reading{err: err}
			return
		}
		if l, err := decode(data); l != nil || err != nil {
			output <- reading{l, err}
		}
	}
}

func (l *launch) follow(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var listener sync.WaitGroup
	defer listener.Wait()
	defer cancel()
	listening := false
	for l.busy {
		// A launch that cannot resume is repeated, so it must not be handed a message.
		if !listening && !l.resuming && len(l.waiting) < maxWaiting && l.child.Steering != nil {
			listening = true
			listener.Go(func() {
				steer, err := l.child.Steering(ctx)
				select {
				case l.steers <- steering{steer, err}:
				case <-ctx.Done():
				}
			})
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case steer := <-l.steers:
			// After an error nobody listens again, and messages start the next run.
			if steer.err == nil {
				id := uuid.NewString()
				l.waiting[id], listening = steer.Steer, false
				l.send(userLine(id, steer.Text))
			}
		case next := <-l.output:
			if next.err != nil {
				return next.err
			}
			if err := l.handle(next.line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *launch) send(message object) {
	select {
	case l.input <- message:
	default: // Only a program that echoes messages without reading them gets here.
	}
}

// interrupt lets the CLI end its turn, so that it stores its history and says what it has spent.
func (l *launch) interrupt() {
	l.send(interruptLine())
	deadline := time.After(child.Grace)
	for {
		select {
		case <-deadline:
			return
		case next := <-l.output:
			if next.line == nil {
				return
			}
			_ = l.handle(next.line) // The run already has its reason to end.
			if next.line.Type == "result" {
				return
			}
		}
	}
}
