package acp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

const maxOpenCalls = 1000

// calls emits the agent's output, and gives each tool call one event with whole arguments and one result.
type calls struct {
	sink   event.Sink
	launch launch
	// judging counts the permission requests that have no answer yet.
	judging sync.WaitGroup

	mu    sync.Mutex
	open  map[sdk.ToolCallId]*call
	order []*call
	// uses counts the calls that have had each id, since some models repeat theirs.
	uses map[sdk.ToolCallId]int
	// refusals holds the reasons that the model has yet to be told.
	refusals []string
	// inText is true while the last event is text, and newTurn until the turn's first event.
	inText, newTurn bool
	// answerFrom is the number of the first event of the model's current answer, or zero before it.
	answerFrom int
}

func newCalls(sink event.Sink, launch launch) *calls {
	return &calls{sink: sink, launch: launch, open: map[sdk.ToolCallId]*call{}, uses: map[sdk.ToolCallId]int{}}
}

func (c *calls) emit(e event.Event) error {
	text, isText := e.(event.Text)
	if isText && c.inText && c.newTurn {
		e = event.Text{Text: "\n\n" + text.Text}
	}
	c.inText, c.newTurn = isText, false
	return c.sink.Emit(e)
}

// say emits text or thinking.
func (c *calls) say(e event.Event) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answerFrom == 0 {
		last, err := c.sink.Sync()
		if err != nil {
			return err
		}
		c.answerFrom = last + 1
	}
	return c.emit(e)
}

// abandon takes back what the model has said since the last tool call.
func (c *calls) abandon() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	last, err := c.sink.Sync()
	if err != nil {
		return err
	}
	notice := event.Debug{Topic: event.TopicAttemptAbandoned, Message: "The model's answer broke off, and the agent asks for it again."}
	if c.answerFrom > 0 {
		notice.Discard = &event.Range{From: c.answerFrom, To: last}
	}
	c.answerFrom = 0
	return c.emit(notice)
}

// update takes news of a call. Unless it begins one, news of a call that has ended is dropped.
func (c *calls) update(change sdk.ToolCallUpdate, begins bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !begins && c.open[change.ToolCallId] == nil && c.uses[change.ToolCallId] > 0 {
		return nil
	}
	current, err := c.merge(change)
	switch {
	case err != nil:
		return err
	case current.ended():
		delete(c.open, change.ToolCallId)
		c.order = slices.DeleteFunc(c.order, func(other *call) bool { return other == current })
		return c.finish(current, current.output())
	case current.status == sdk.ToolCallStatusInProgress && (current.input != nil || c.launch.hidesInput || c.launch.startsBeforeAsking):
		return c.announce(current)
	}
	return nil
}

func (c *calls) merge(change sdk.ToolCallUpdate) (*call, error) {
	id := change.ToolCallId
	if id == "" || len(id) > maxIDBytes {
		return nil, fault.New(fault.AdapterProtocol, "the agent gave a tool call an id of %d bytes", len(id))
	}
	current := c.open[id]
	if current == nil {
		if len(c.open) == maxOpenCalls {
			return nil, fault.New(fault.LimitExceeded, "the agent has more than %d tool calls under way", maxOpenCalls)
		}
		current = &call{id: tool.Clean(string(id)), announced: make(chan struct{})}
		if c.uses[id]++; c.uses[id] > 1 {
			current.id += fmt.Sprintf("#%d", c.uses[id])
		}
		c.open[id], c.order = current, append(c.order, current)
	}
	current.merge(change)
	return current, nil
}

func (c *calls) announce(current *call) error {
	if current.emitted {
		return nil
	}
	current.emitted = true
	close(current.announced)
	arguments, err := current.arguments()
	if err != nil {
		return err
	}
	return c.emit(event.ToolCall{CallID: current.id, Name: current.toolName(), Arguments: arguments})
}

func (c *calls) finish(current *call, output string) error {
	c.answerFrom = 0
	failed := current.status != sdk.ToolCallStatusCompleted || current.refusal != ""
	err := c.announce(current)
	if err == nil {
		err = c.emit(event.ToolResult{CallID: current.id, Output: output, IsError: failed})
	}
	for _, done := range current.admitted {
		done(output)
	}
	return err
}

// ask records a permission request. The caller must settle it.
func (c *calls) ask(change sdk.ToolCallUpdate) (*call, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	current := c.open[change.ToolCallId]
	if current == nil || !current.emitted && !c.launch.startsBeforeAsking {
		var err error
		if current, err = c.merge(change); err != nil {
			return nil, err
		}
		if err := c.announce(current); err != nil {
			return nil, err
		}
	}
	c.judging.Add(1)
	return current, nil
}

// asked returns a copy of a call, with what its permission request adds.
func (c *calls) asked(current *call, change sdk.ToolCallUpdate) *call {
	c.mu.Lock()
	defer c.mu.Unlock()
	asked := *current
	asked.knownPaths = current.paths()
	asked.merge(change)
	// A request may repeat only some of the arguments.
	if fields := current.fields(); fields != nil {
		maps.Copy(fields, asked.fields())
		asked.input, _ = json.Marshal(fields) // It was decoded from JSON.
	}
	return &asked
}

// settle records the answer to a permission request, and says whether the call may still go ahead.
func (c *calls) settle(current *call, done func(string), refusal error) bool {
	defer c.judging.Done()
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case refusal != nil:
		current.refusal = refusal.Error()
		if !c.launch.quotesOption {
			c.refusals = append(c.refusals, fmt.Sprintf("%.200q: %.2000s", cmp.Or(current.command(), current.title), refusal))
		}
		return false
	case !slices.Contains(c.order, current):
		done("")
		return false
	}
	current.admitted = append(current.admitted, done)
	return true
}

// endTurn ends the calls that the agent left open, and returns the turn's refusals.
func (c *calls) endTurn() (refusals []string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, current := range c.order {
		err = errors.Join(err, c.finish(current, cmp.Or(tool.Cut(current.refusal), "The call ended without a result.")))
	}
	clear(c.open)
	refusals, c.refusals, c.order = c.refusals, nil, nil
	c.newTurn, c.answerFrom = true, 0
	return refusals, err
}

// close is for when nothing more will be received, and the session's context has ended.
func (c *calls) close() error {
	c.judging.Wait()
	_, err := c.endTurn()
	return err
}
