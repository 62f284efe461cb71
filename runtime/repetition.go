package runtime

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"

	"rouse/runtime/event"
	"rouse/runtime/prompt"
)

// repetitionLimit is how many identical calls in a row earn a steer.
const repetitionLimit = 3

// repetitionGuard watches a run's tool calls, whatever its adapter. It never ends the run.
type repetitionGuard struct {
	event.Sink
	run *execution

	mu    sync.Mutex
	last  [sha256.Size]byte
	count int
}

func (g *repetitionGuard) Emit(e event.Event) error {
	err := g.Sink.Emit(e)
	call, isCall := e.(event.ToolCall)
	if err != nil || !isCall {
		return err
	}
	count := g.streak(call)
	if looping := count >= repetitionLimit; g.run.status.looping.Swap(looping) != looping {
		g.run.storeLiveness()
	}
	if count%repetitionLimit != 0 {
		return nil
	}
	answer := "This adapter cannot be steered."
	if g.run.driver.Capabilities().Steers {
		answer = "It is told to change its approach."
		g.run.inbox.nudge(prompt.Repetition())
	}
	return g.Sink.Emit(event.Debug{Topic: event.TopicRepetition, Message: fmt.Sprintf("The agent made the same call %d times in a row. %s", count, answer)})
}

// streak counts the calls in a row that equal this one, whatever the order and spacing of their arguments.
func (g *repetitionGuard) streak(call event.ToolCall) int {
	var arguments any
	decoder := json.NewDecoder(bytes.NewReader(call.Arguments))
	decoder.UseNumber()
	_ = decoder.Decode(&arguments) // Arguments are always valid JSON.
	canonical, _ := json.Marshal([]any{call.Name, arguments})
	sum := sha256.Sum256(canonical)

	g.mu.Lock()
	defer g.mu.Unlock()
	if sum != g.last {
		g.last, g.count = sum, 0
	}
	g.count++
	return g.count
}
