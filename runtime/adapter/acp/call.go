package acp

import (
	"cmp"
	"encoding/json"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/runtime/tool"
)

// call is everything that the agent has said about one tool call.
type call struct {
	// id is the one in the run's events.
	id          string
	name, title string
	kind        sdk.ToolKind
	status      sdk.ToolCallStatus
	input       json.RawMessage
	rawOutput   json.RawMessage
	content     []sdk.ToolCallContent
	locations   []sdk.ToolCallLocation

	emitted bool
	// refusal is why the call was rejected, and admitted tells the guardrails of its end.
	refusal  string
	admitted []func(output string)
}

func (c *call) merge(change sdk.ToolCallUpdate) {
	apply(&c.name, change.Name)
	apply(&c.title, change.Title)
	apply(&c.kind, change.Kind)
	apply(&c.status, change.Status)
	apply(&c.rawOutput, change.RawOutput)
	apply(&c.content, change.Content)
	apply(&c.locations, change.Locations)
	// An agent that does not know the arguments yet, or any more, sends an empty object.
	if input, ok := change.RawInput.Value(); ok && string(input) != "{}" {
		c.input = input
	}
}

func apply[T any](field *T, patch sdk.Patch[T]) {
	if value, ok := patch.Value(); ok {
		*field = value
	}
}

// toolName prefers the tool's own name, which most agents leave out, to a title that changes with the arguments.
func (c *call) toolName() string {
	name := c.name
	if name == "" && c.kind != sdk.ToolKindOther {
		name = string(c.kind)
	}
	return tool.Head(tool.Clean(cmp.Or(name, c.title, "tool")), 200)
}

// arguments falls back on the description of a call whose agent does not show its input.
func (c *call) arguments() (json.RawMessage, error) {
	if c.input != nil {
		return json.RawMessage(strings.ToValidUTF8(string(c.input), "\uFFFD")), nil
	}
	described := struct {
		Command string   `json:"command,omitempty"`
		Title   string   `json:"title,omitempty"`
		Paths   []string `json:"paths,omitempty"`
	}{Command: c.command(), Paths: c.paths()}
	if described.Command == "" && c.title != c.toolName() {
		described.Title = c.title
	}
	return json.Marshal(described)
}

func (c *call) output() string {
	if c.refusal != "" {
		return tool.Cut(c.refusal)
	}
	var parts []string
	for _, content := range c.content {
		switch {
		case content.Content != nil && content.Content.Content.Text != nil:
			parts = append(parts, content.Content.Content.Text.Text)
		case content.Diff != nil && c.status == sdk.ToolCallStatusCompleted:
			parts = append(parts, "Changed "+content.Diff.Path)
		}
	}
	if len(parts) > 0 {
		return tool.Cut(strings.Join(parts, "\n"))
	}
	var text string
	if json.Unmarshal(c.rawOutput, &text) != nil {
		text = string(c.rawOutput)
	}
	return tool.Cut(text)
}
