package api

import (
	"encoding/json"
	"strings"
)

// EventType is the name of an event's GraphQL type, in lower camel case and without "Event".
type EventType string

const (
	Thinking         EventType = "thinking"
	Text             EventType = "text"
	ToolCall         EventType = "toolCall"
	ToolResult       EventType = "toolResult"
	Usage            EventType = "usage"
	Error            EventType = "error"
	SandboxViolation EventType = "sandboxViolation"
	Debug            EventType = "debug"
	Done             EventType = "done"
)

// The Kinds of Debug event that are not shown like the rest.
const (
	KindLaunch     = "launch"
	KindCheckpoint = "checkpoint"
	// KindGuardrail tells of a decision or a refusal.
	KindGuardrail = "guardrail"
	// KindQuestion tells that the agent waits for a person's answer.
	KindQuestion = "question"
)

// Event is any event of a run. It has a field for what a transcript shows, and keeps the rest for MarshalJSON.
type Event struct {
	Type      EventType `json:"-"`
	Seq       int
	Text      string
	CallID    string
	Name      string
	Arguments json.RawMessage
	Output    string
	IsError   bool
	IsPartial bool
	Message   string
	Code      string
	Inferred  bool
	Estimated bool
	Kind      string
	Discard   *struct{ From, To int }

	fields map[string]json.RawMessage
}

func (e *Event) UnmarshalJSON(data []byte) error {
	type shown Event
	typed := struct {
		*shown
		Typename string `json:"__typename"`
	}{shown: (*shown)(e)}
	if err := json.Unmarshal(data, &typed); err != nil {
		return err
	}
	if name := strings.TrimSuffix(typed.Typename, "Event"); name != "" {
		e.Type = EventType(strings.ToLower(name[:1]) + name[1:])
	}
	return json.Unmarshal(data, &e.fields)
}

// MarshalJSON gives the fields as the server sent them, with `type` in place of `__typename`.
func (e Event) MarshalJSON() ([]byte, error) {
	object := map[string]any{"type": e.Type}
	for name, value := range e.fields {
		object[name] = value
	}
	delete(object, "__typename")
	return json.Marshal(object)
}
