package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"

	"rouse/runtime/model"
	"rouse/runtime/model/internal/wire"
	"rouse/runtime/modelapi"
)

// The field that reasoning came in is kept as its signature.
const (
	fieldReasoningContent = "reasoning_content"
	fieldReasoning        = "reasoning"
)

// streamChunk is the part of a chunk that matters here. The SDK's own stream
// cannot tell a finished answer from a cut one, and fails on a null error.
type streamChunk struct {
	Error   any
	Usage   modelapi.OpenAIUsage
	Choices []struct {
		Delta        delta
		FinishReason string `json:"finish_reason"`
	}
}

type delta struct {
	Content, Refusal, Reasoning string
	ReasoningContent            string     `json:"reasoning_content"`
	ToolCalls                   []fragment `json:"tool_calls"`
}

// answer gathers a reply from its chunks.
type answer struct {
	x              *wire.Exchange
	text, thinking strings.Builder
	thinkingField  string
	calls          calls
	begun, refused bool
	finishReason   string
}

// read takes either a finish reason or the closing marker as proof of a whole answer.
func read(x *wire.Exchange, events ssestream.Decoder, usedIDs map[string]bool) (*model.Reply, error) {
	a := answer{x: x}
	for events.Next() {
		switch data := bytes.TrimSpace(events.Event().Data); {
		case events.Event().Type == "error":
			return nil, wire.StreamFailure(data)
		case len(data) == 0, events.Event().Type == "ping":
		case string(data) != "[DONE]":
			if err := a.apply(data); err != nil {
				return nil, err
			}
		case a.begun:
			return a.reply(usedIDs), nil
		default:
			return nil, wire.Malformed("it held no answer")
		}
	}
	if events.Err() != nil || a.finishReason == "" {
		return nil, wire.Unfinished(events.Err())
	}
	return a.reply(usedIDs), nil
}

func (a *answer) apply(data []byte) error {
	var chunk streamChunk
	if err := json.Unmarshal(data, &chunk); err != nil {
		return wire.Malformed("%v in %s", err, data)
	}
	tokens := chunk.Usage.Counts()
	tokens.InputTokens -= tokens.CacheReadTokens + tokens.CacheWriteTokens
	if err := a.x.Count(tokens); err != nil {
		return err
	}
	if chunk.Error != nil {
		return wire.StreamFailure(data)
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	if choice.FinishReason == "error" {
		return wire.StreamFailure(data)
	}
	a.begun, a.finishReason = true, cmp.Or(a.finishReason, choice.FinishReason)
	return a.extend(choice.Delta)
}

func (a *answer) extend(d delta) error {
	for _, f := range d.ToolCalls {
		a.calls.add(f)
	}
	thinking := d.ReasoningContent
	if thinking != "" {
		a.thinkingField = fieldReasoningContent
	} else if d.Reasoning != "" {
		thinking, a.thinkingField = d.Reasoning, fieldReasoning
	}
	a.thinking.WriteString(thinking)
	if err := a.x.Emit(model.Chunk{Thinking: thinking}); err != nil {
		return err
	}
	text := d.Content + d.Refusal
	a.refused = a.refused || d.Refusal != ""
	a.text.WriteString(text)
	return a.x.Emit(model.Chunk{Text: text})
}

func (a *answer) reply(usedIDs map[string]bool) *model.Reply {
	var parts []model.Part
	if a.thinking.Len() > 0 {
		parts = append(parts, model.Thinking{Text: a.thinking.String(), Signature: a.thinkingField})
	}
	if a.text.Len() > 0 {
		parts = append(parts, model.Text{Text: a.text.String()})
	}
	return &model.Reply{
		Message:   model.Message{FromModel: true, Parts: append(parts, a.calls.parts(usedIDs)...)},
		Truncated: a.finishReason == "length",
		Refused:   a.refused || a.finishReason == "content_filter",
	}
}
