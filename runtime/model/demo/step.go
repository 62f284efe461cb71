package demo

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rouse/runtime/model"
)

// step names one of the script's tool calls. It starts the call's id, which is
// how the next turn learns from the history where the script stands.
type step string

const (
	stepTest   step = "test"
	stepRead   step = "read"
	stepEdit   step = "edit"
	stepRetest step = "retest"
	stepCommit step = "commit"
	stepReview step = "review"
)

// testCommand checks for the marker, so that the demo never runs another repository's script.
const testCommand = "if [ -f " + markerFile + " ]; then sh test.sh; else echo '" + noMarker + "'; false; fi"

const noMarker = "This is not the sample repo."

const commitCommand = `git commit -m "Count every 400th year as a leap year" ` +
	`${ROUSE_CO_AUTHORED_BY:+-m "Co-Authored-By: $ROUSE_CO_AUTHORED_BY"} -- ` + sourceFile

var calls = map[step]struct {
	tool      string
	arguments map[string]string
}{
	stepTest:   {"bash", map[string]string{"command": testCommand}},
	stepRead:   {"read", map[string]string{"path": sourceFile}},
	stepEdit:   {"edit", map[string]string{"path": sourceFile, "old_text": buggyLine, "new_text": fixedLine}},
	stepRetest: {"bash", map[string]string{"command": "sh test.sh"}},
	stepCommit: {"bash", map[string]string{"command": commitCommand}},
	stepReview: {"read", map[string]string{"path": sourceFile}},
}

// turn is one answer. It is the last if it has no next step.
type turn struct {
	thinking, text string
	next           step
}

// message takes the turn's position in the history, which makes its call's id unique.
func (t turn) message(position int) model.Message {
	var parts []model.Part
	if t.thinking != "" {
		parts = append(parts, model.Thinking{Text: t.thinking})
	}
	parts = append(parts, model.Text{Text: t.text})
	if call, ok := calls[t.next]; ok {
		arguments, _ := json.Marshal(call.arguments) // Strings always encode.
		parts = append(parts, model.ToolCall{ID: fmt.Sprintf("%s_%d", t.next, position), Name: call.tool, Arguments: string(arguments)})
	}
	return model.Message{FromModel: true, Parts: parts}
}

// lastStep returns the step that the model's latest turn took and its result, or no step.
func lastStep(history []model.Message) (step, model.ToolResult) {
	for _, message := range slices.Backward(history) {
		if message.FromModel {
			break
		}
		for _, part := range message.Parts {
			if result, ok := part.(model.ToolResult); ok {
				name, _, _ := strings.Cut(result.CallID, "_")
				return step(name), result
			}
		}
	}
	return "", model.ToolResult{}
}

// canTake reports whether the run has the tools for all of these steps.
func canTake(tools []model.ToolSpec, steps ...step) bool {
	for _, s := range steps {
		if !slices.ContainsFunc(tools, func(t model.ToolSpec) bool { return t.Name == calls[s].tool }) {
			return false
		}
	}
	return true
}
