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
	// announced is closed once the call has been emitted.
	announced chan struct{}
	// knownPaths are those of the call as it was before a permission request described it anew.
	knownPaths []string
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
	if name == "" {
		name, _, _ = strings.Cut(c.title, "(")
	}
	return tool.Head(tool.Clean(cmp.Or(strings.TrimSpace(name), "tool")), 200)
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
		Details []string `json:"details,omitempty"`
		NewText []string `json:"newText,omitempty"`
	}{Command: c.command(), Paths: c.paths()}
	if described.Command == "" && c.title != c.toolName() {
		described.Title = c.title
	}
	for _, content := range c.content {
		if content.Diff != nil {
			described.NewText = append(described.NewText, tool.Cut(content.Diff.NewText))
		} else if text, ok := textOf(content); ok && !c.ended() {
			described.Details = append(described.Details, tool.Cut(text))
		}
	}
	return json.Marshal(described)
}

func (c *call) ended() bool {
	return c.status == sdk.ToolCallStatusCompleted || c.status == sdk.ToolCallStatusFailed
}

func textOf(content sdk.ToolCallContent) (string, bool) {
	if content.Content == nil || content.Content.Content.Text == nil {
		return "", false
	}
	return content.Content.Content.Text.Text, true
}

func (c *call) output() string {
	if c.refusal != "" {
		return tool.Cut(c.refusal)
	}
	var parts []string
	for _, content := range c.content {
		if text, ok := textOf(content); ok {
			parts = append(parts, text)
		} else if content.Diff != nil && len(parts) == 0 && c.status == sdk.ToolCallStatusCompleted {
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
