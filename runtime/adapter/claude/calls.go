package claude

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

// maxArguments is the most of a call's arguments that its event holds. The hook judges them whole.
const maxArguments = 1 << 20

var errNotOpen = errors.New("this call is not one that is waiting to run")

// calls pairs what the CLI prints about its tool calls with what it asks the hook.
type calls struct {
	sink event.Sink

	mu   sync.Mutex
	open map[string]*call
	// begun counts the calls so far, and changed is closed and replaced at each.
	begun   int
	changed chan struct{}
}

type call struct {
	name   string
	number int
	asked  bool
	// done is set once the call has been allowed.
	done func(output string)
}

func newCalls(sink event.Sink) *calls {
	return &calls{sink: sink, open: map[string]*call{}, changed: make(chan struct{})}
}

func (c *calls) begin(use block) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[use.ID] != nil {
		return nil
	}
	arguments := json.RawMessage(tool.Clean(cmp.Or(string(use.Input), "{}")))
	if len(arguments) > maxArguments {
		arguments, _ = json.Marshal(object{"shortened": tool.Cut(string(arguments))})
	}
	if err := c.sink.Emit(event.ToolCall{CallID: use.ID, Name: use.Name, Arguments: arguments}); err != nil {
		return err
	}
	c.begun++
	c.open[use.ID] = &call{name: use.Name, number: c.begun}
	close(c.changed)
	c.changed = make(chan struct{})
	return nil
}

// claim waits until a call has been printed and stored, so that no tool acts without a record.
// It succeeds once for each call, since the agent's shell can reach the hook too.
func (c *calls) claim(ctx context.Context, id string) error {
	for {
		c.mu.Lock()
		found, changed := c.open[id], c.changed
		first := found != nil && !found.asked
		if first {
			found.asked = true
		}
		c.mu.Unlock()
		switch {
		case first:
			_, err := c.sink.Sync()
			return err
		case found != nil:
			return errNotOpen
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return errNotOpen
		}
	}
}

// allow arranges for done to get the call's output. It fails if the call ended while it was being judged.
func (c *calls) allow(id string, done func(output string)) error {
	c.mu.Lock()
	found := c.open[id]
	if found != nil {
		found.done = done
	}
	c.mu.Unlock()
	if found == nil {
		done("")
		return errNotOpen
	}
	return nil
}

func (c *calls) finish(id, output string, isError bool) error {
	c.mu.Lock()
	found := c.open[id]
	delete(c.open, id)
	c.mu.Unlock()
	if found == nil {
		return nil
	}
	output = tool.Cut(output)
	if found.done != nil {
		found.done(output)
	}
	if err := c.sink.Emit(event.ToolResult{CallID: id, Output: output, IsError: isError}); err != nil {
		return err
	}
	if found.done == nil && !isError {
		return fault.New(fault.AdapterProtocol,
			"%s ran %.100q without the guardrails' consent: see whether this machine's managed settings for it switch hooks off", name, found.name)
	}
	return nil
}

// finishAll answers the calls that the CLI left open.
func (c *calls) finishAll() (err error) {
	c.mu.Lock()
	ids := slices.SortedFunc(maps.Keys(c.open), func(a, b string) int { return c.open[a].number - c.open[b].number })
	c.mu.Unlock()
	for _, id := range ids {
		err = cmp.Or(err, c.finish(id, "The run ended before this call did.", true))
	}
	return err
}
