package acp

import (
	"encoding/json"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/runtime/event"
	"rouse/runtime/tool"
)

// update turns a notification into events. Kinds that it does not know are skipped undecoded, since the protocol grows.
func (s *session) update(params json.RawMessage) error {
	var notification struct{ Update json.RawMessage }
	var header struct{ SessionUpdate string }
	if s.id.Load() == nil {
		return nil
	}
	if err := decode(sdk.ClientMethodSessionUpdate, params, &notification); err != nil {
		return err
	}
	if err := decode(sdk.ClientMethodSessionUpdate, notification.Update, &header); err != nil {
		return err
	}
	switch kind := header.SessionUpdate; kind {
	case "agent_message_chunk", "agent_thought_chunk":
		var chunk struct {
			Content struct{ Text string }
			Meta    map[string]any `json:"_meta"`
		}
		if err := decode(kind, notification.Update, &chunk); err != nil || chunk.Content.Text == "" {
			return err
		}
		text := tool.Clean(chunk.Content.Text)
		if kind == "agent_thought_chunk" {
			// This is how Gemini CLI tells of a retry, and heads a thought that has no subject.
			if chunk.Meta["retry"] == true {
				return s.calls.abandon()
			}
			return s.calls.say(event.Thinking{Text: strings.TrimPrefix(text, "****\n")})
		}
		return s.calls.say(event.Text{Text: text})
	case "tool_call", "tool_call_update":
		var change sdk.ToolCallUpdate
		if err := decode(kind, notification.Update, &change); err != nil {
			return err
		}
		return s.calls.update(change, kind == "tool_call")
	case "usage_update":
		var usage struct{ Cost *sdk.Cost }
		if err := decode(kind, notification.Update, &usage); err != nil {
			return err
		}
		return s.spend.reach(usage.Cost)
	}
	return nil
}
