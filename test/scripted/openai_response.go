package scripted

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"rouse/domain"
)

func (openAI) errorBody(status int, code, message string) object {
	body := object{"type": "invalid_request_error", "message": message, "param": nil, "code": nil}
	switch {
	case status == http.StatusTooManyRequests:
		body["type"], body["code"] = "requests", "rate_limit_exceeded"
	case status >= http.StatusInternalServerError:
		body["type"] = "server_error"
	}
	if code != "" {
		body["code"] = code
	}
	return object{"error": body}
}

func (o openAI) stream(res *response, req Request, turn Turn) {
	chunk := o.envelope(res, req, "chat.completion.chunk")
	send := func(delta object, finishReason any) {
		chunk["choices"] = []object{{"index": 0, "delta": delta, "finish_reason": finishReason}}
		res.send("", marshal(chunk))
	}
	send(object{"role": "assistant", "content": ""}, nil)
	if turn.Thinking != "" {
		// OpenAI itself hides reasoning. Compatible servers send it in this field.
		send(object{"reasoning_content": turn.Thinking}, nil)
	}
	for _, text := range turn.deltas() {
		send(object{"content": text}, nil)
	}
	if res.interrupted(turn, "", "", o.errorBody(http.StatusServiceUnavailable, "", "Overloaded")) {
		return
	}
	for i, call := range turn.Calls {
		first := o.call(call, "")
		first["index"] = i
		send(object{"tool_calls": []object{first}}, nil)
		for _, piece := range halves(call.arguments()) {
			send(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}}, nil)
		}
	}
	send(object{}, o.finishReason(turn))
	if req.wantsUsage && !turn.NoUsage {
		res.count(turn.Tokens)
		chunk["choices"], chunk["usage"] = []object{}, o.usage(turn.Tokens)
		res.send("", marshal(chunk))
	}
	res.send("", "[DONE]")
}

func (o openAI) whole(res *response, req Request, turn Turn) object {
	message := object{"role": "assistant", "content": strings.Join(turn.deltas(), "")}
	if turn.Thinking != "" {
		message["reasoning_content"] = turn.Thinking
	}
	var toolCalls []object
	for _, call := range turn.Calls {
		toolCalls = append(toolCalls, o.call(call, call.arguments()))
	}
	if toolCalls != nil {
		message["tool_calls"] = toolCalls
	}
	completion := o.envelope(res, req, "chat.completion")
	completion["choices"] = []object{{"index": 0, "message": message, "finish_reason": o.finishReason(turn)}}
	if !turn.NoUsage {
		res.count(turn.Tokens)
		completion["usage"] = o.usage(turn.Tokens)
	}
	return completion
}

func (openAI) envelope(res *response, req Request, kind string) object {
	return object{"id": fmt.Sprintf("chatcmpl-%d", res.number), "object": kind, "created": time.Now().Unix(), "model": req.Model, "usage": nil}
}

func (openAI) call(call Call, arguments string) object {
	return object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": arguments}}
}

func (openAI) usage(tokens domain.Tokens) object {
	prompt := tokens.InputTokens + tokens.CacheReadTokens + tokens.CacheWriteTokens
	return object{
		"prompt_tokens":         prompt,
		"completion_tokens":     tokens.OutputTokens,
		"total_tokens":          prompt + tokens.OutputTokens,
		"prompt_tokens_details": object{"cached_tokens": tokens.CacheReadTokens, "cache_write_tokens": tokens.CacheWriteTokens},
	}
}

func (openAI) finishReason(turn Turn) string {
	switch {
	case turn.Stop == Truncated:
		return "length"
	case turn.Stop == Refused:
		return "content_filter"
	case len(turn.Calls) > 0:
		return "tool_calls"
	}
	return "stop"
}
