package harness

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/tool"
)

// call is a request for a tool, checked and ready to run.
type call struct {
	event.ToolCall
	tool tool.Tool
}

// toolName matches the names that vendors accept in a history.
var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// accept adds a reply to the history, in a form that can be sent back, and returns its calls.
func (r *run) accept(reply *model.Reply) []call {
	var calls []call
	usedIDs := model.CallIDs(r.history.turns)
	parts := slices.Clone(reply.Message.Parts)
	for i, part := range parts {
		asked, ok := part.(model.ToolCall)
		if !ok {
			continue
		}
		chosen := r.choose(asked, reply.Truncated && i == len(parts)-1)
		if asked.ID == "" || usedIDs[asked.ID] {
			asked.ID, chosen = model.NewCallID(), refusal("This call was not run, because its id was missing or already used. Send it again if it is still needed.")
		}
		usedIDs[asked.ID] = true
		calls = append(calls, call{event.ToolCall{CallID: asked.ID, Name: asked.Name, Arguments: recordedArguments(asked)}, chosen})
		parts[i] = withValidName(asked)
	}
	r.history.turns = append(r.history.turns, model.Message{FromModel: true, Parts: parts})
	return calls
}

func withValidName(asked model.ToolCall) model.ToolCall {
	if !toolName.MatchString(asked.Name) {
		asked.Name = "invalid_name"
	}
	return asked
}

// choose returns the tool that was asked for, or one that tells the model what was wrong.
func (r *run) choose(asked model.ToolCall, cutOff bool) tool.Tool {
	if cutOff {
		return refusal("This call was not run, because the output limit cut it off. Do the work in smaller calls.")
	}
	var names []string
	for _, t := range r.req.Tools {
		if t.Name != asked.Name {
			names = append(names, t.Name)
			continue
		}
		if _, valid := asked.Input(); !valid {
			return refusal("This call was not run, because its arguments are not a valid JSON object.")
		}
		return t
	}
	return refusal(fmt.Sprintf("There is no tool named %.100q. The tools are: %s.", asked.Name, strings.Join(names, ", ")))
}

// recordedArguments keeps arguments that are not a JSON object as a string inside one.
func recordedArguments(asked model.ToolCall) json.RawMessage {
	input, valid := asked.Input()
	if !valid {
		input, _ = json.Marshal(map[string]string{"unparsed": asked.Arguments})
	}
	return input
}
