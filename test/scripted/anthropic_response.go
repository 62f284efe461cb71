package scripted

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"rouse/domain"
)

const statusOverloaded = 529

var anthropicErrorTypes = map[int]string{
	http.StatusBadRequest:            "invalid_request_error",
	http.StatusUnauthorized:          "authentication_error",
	http.StatusPaymentRequired:       "billing_error",
	http.StatusForbidden:             "permission_error",
	http.StatusNotFound:              "not_found_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
	http.StatusTooManyRequests:       "rate_limit_error",
	statusOverloaded:                 "overloaded_error",
}

func (anthropic) errorBody(status int, code, message string) object {
	body := object{"type": cmp.Or(anthropicErrorTypes[status], "api_error"), "message": message}
	if code != "" {
		body["details"] = object{"error_code": code}
	}
	return object{"type": "error", "error": body}
}

func (a anthropic) stream(res *response, req Request, turn Turn) {
	events := &anthropicEvents{res: res, index: -1}
	message := a.message(res, req)
	atStart := turn.Tokens
	atStart.OutputTokens = min(1, atStart.OutputTokens)
	if !turn.NoUsage {
		res.count(atStart)
		message["usage"] = a.usage(atStart)
	}
	events.send("message_start", object{"message": message})
	events.send("ping", object{})

	events.thinking(turn)
	for i, text := range turn.deltas() {
		if i == 0 {
			events.start(object{"type": "text", "text": ""})
		}
		events.delta("text_delta", "text", text)
	}
	if res.interrupted(turn, "content_block_delta", "error", a.errorBody(statusOverloaded, "", "Overloaded")) {
		return
	}
	for _, call := range turn.Calls {
		events.start(object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}})
		for _, piece := range halves(call.arguments()) {
			events.delta("input_json_delta", "partial_json", piece)
		}
	}
	events.stop()

	end := object{"delta": object{"stop_reason": a.stopReason(turn), "stop_sequence": nil}}
	if !turn.NoUsage {
		res.count(domain.Tokens{OutputTokens: turn.Tokens.OutputTokens - atStart.OutputTokens})
		end["usage"] = a.usage(turn.Tokens)
	}
	events.send("message_delta", end)
	events.send("message_stop", object{})
}

func (a anthropic) whole(res *response, req Request, turn Turn) object {
	blocks := []object{}
	if turn.RedactedThinking {
		blocks = append(blocks, object{"type": "redacted_thinking", "data": redactedData})
	}
	if turn.Thinking != "" {
		blocks = append(blocks, object{"type": "thinking", "thinking": turn.Thinking, "signature": sign(turn.Thinking)})
	}
	if text := strings.Join(turn.deltas(), ""); text != "" {
		blocks = append(blocks, object{"type": "text", "text": text})
	}
	for _, call := range turn.Calls {
		blocks = append(blocks, object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(call.arguments())})
	}
	message := a.message(res, req)
	message["content"], message["stop_reason"] = blocks, a.stopReason(turn)
	if !turn.NoUsage {
		res.count(turn.Tokens)
		message["usage"] = a.usage(turn.Tokens)
	}
	return message
}

func (anthropic) message(res *response, req Request) object {
	return object{
		"id": fmt.Sprintf("msg_%d", res.number), "type": "message", "role": "assistant", "model": req.Model,
		"content": []object{}, "stop_reason": nil, "stop_sequence": nil,
	}
}

func (anthropic) usage(tokens domain.Tokens) object {
	return object{
		"input_tokens":                tokens.InputTokens,
		"output_tokens":               tokens.OutputTokens,
		"cache_read_input_tokens":     tokens.CacheReadTokens,
		"cache_creation_input_tokens": tokens.CacheWriteTokens,
	}
}

func (anthropic) stopReason(turn Turn) string {
	switch {
	case turn.Stop == Truncated:
		return "max_tokens"
	case turn.Stop == Refused:
		return "refusal"
	case len(turn.Calls) > 0:
		return "tool_use"
	}
	return "end_turn"
}

// anthropicEvents numbers content blocks, and closes each before the next.
type anthropicEvents struct {
	res   *response
	index int
}

func (e *anthropicEvents) send(name string, fields object) {
	fields["type"] = name
	e.res.send(name, marshal(fields))
}

func (e *anthropicEvents) start(block object) {
	e.stop()
	e.index++
	e.send("content_block_start", object{"index": e.index, "content_block": block})
}

func (e *anthropicEvents) delta(kind, field, value string) {
	e.send("content_block_delta", object{"index": e.index, "delta": object{"type": kind, field: value}})
}

func (e *anthropicEvents) stop() {
	if e.index >= 0 {
		e.send("content_block_stop", object{"index": e.index})
	}
}

func (e *anthropicEvents) thinking(turn Turn) {
	if turn.RedactedThinking {
		e.start(object{"type": "redacted_thinking", "data": redactedData})
	}
	if turn.Thinking != "" {
		e.start(object{"type": "thinking", "thinking": "", "signature": ""})
		e.delta("thinking_delta", "thinking", turn.Thinking)
		e.delta("signature_delta", "signature", sign(turn.Thinking))
	}
}
