package anthropic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/runtime/model/internal/wire"
	"rouse/runtime/modelapi"
)

// streamEvent is the part of an event that matters here. The SDK's own
// accumulator is of no use, as a tool's input has to survive being invalid JSON.
type streamEvent struct {
	Type    string
	Index   int
	Message struct{ Usage modelapi.AnthropicUsage }
	Block   piece `json:"content_block"`
	Delta   piece
	Usage   modelapi.AnthropicUsage
}

// piece is the start of a content block, or an addition to one.
type piece struct {
	Type, ID, Name, Data      string
	Text, Thinking, Signature string
	Input                     json.RawMessage
	PartialJSON               string `json:"partial_json"`
	StopReason                string `json:"stop_reason"`
}

type block struct {
	start     piece
	body      strings.Builder
	signature string
}

// answer gathers a reply from its events.
type answer struct {
	x          *wire.Exchange
	blocks     []*block
	byIndex    map[int]*block
	tokens     domain.Tokens
	stopReason string
}

func read(x *wire.Exchange, events ssestream.Decoder) (*model.Reply, error) {
	a := answer{x: x, byIndex: map[int]*block{}}
	for events.Next() {
		name, data := events.Event().Type, bytes.TrimSpace(events.Event().Data)
		if name == "error" {
			return nil, wire.StreamFailure(data)
		}
		if len(data) == 0 {
			continue
		}
		var event streamEvent
		if err := json.Unmarshal(data, &event); err != nil {
			return nil, wire.Malformed("%v in %s", err, data)
		}
		switch event.Type = cmp.Or(event.Type, name); event.Type {
		case "error":
			return nil, wire.StreamFailure(data)
		case "message_stop":
			return a.reply(), nil
		}
		if err := a.apply(event); err != nil {
			return nil, err
		}
	}
	return nil, wire.Unfinished(events.Err())
}

// apply ignores the types of event that it does not know, as the protocol asks.
func (a *answer) apply(event streamEvent) error {
	switch event.Type {
	case "message_start":
		return a.count(event.Message.Usage.Counts())
	case "message_delta":
		a.stopReason = cmp.Or(event.Delta.StopReason, a.stopReason)
		return a.count(event.Usage.Counts())
	case "content_block_start":
		b := &block{start: event.Block}
		a.blocks, a.byIndex[event.Index] = append(a.blocks, b), b
		return a.extend(b, event.Block)
	case "content_block_delta":
		b, started := a.byIndex[event.Index]
		if !started {
			return wire.Malformed("block %d has content but no start", event.Index)
		}
		return a.extend(b, event.Delta)
	}
	return nil
}

func (a *answer) extend(b *block, p piece) error {
	b.body.WriteString(p.Text + p.Thinking + p.PartialJSON)
	b.signature += p.Signature
	return a.x.Emit(model.Chunk{Text: p.Text, Thinking: p.Thinking})
}

// count takes running totals, in which a class that is left out keeps its value.
func (a *answer) count(reported domain.Tokens) error {
	a.tokens = domain.Tokens{
		InputTokens:      cmp.Or(reported.InputTokens, a.tokens.InputTokens),
		OutputTokens:     cmp.Or(reported.OutputTokens, a.tokens.OutputTokens),
		CacheReadTokens:  cmp.Or(reported.CacheReadTokens, a.tokens.CacheReadTokens),
		CacheWriteTokens: cmp.Or(reported.CacheWriteTokens, a.tokens.CacheWriteTokens),
	}
	return a.x.Count(a.tokens)
}

func (a *answer) reply() *model.Reply {
	var parts []model.Part
	for _, b := range a.blocks {
		switch body := b.body.String(); b.start.Type {
		case "text":
			parts = append(parts, model.Text{Text: body})
		case "thinking":
			parts = append(parts, model.Thinking{Text: body, Signature: b.signature})
		case "redacted_thinking":
			parts = append(parts, model.Thinking{Signature: b.start.Data, Redacted: true})
		case "tool_use":
			parts = append(parts, model.ToolCall{ID: b.start.ID, Name: b.start.Name, Arguments: cmp.Or(body, string(b.start.Input))})
		}
	}
	return &model.Reply{
		Message:   model.Message{FromModel: true, Parts: parts},
		Truncated: a.stopReason == "max_tokens" || a.stopReason == "model_context_window_exceeded",
		Refused:   a.stopReason == "refusal",
	}
}
