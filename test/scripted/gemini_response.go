package scripted

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

var geminiStatuses = map[int]string{
	http.StatusBadRequest:         "INVALID_ARGUMENT",
	http.StatusUnauthorized:       "UNAUTHENTICATED",
	http.StatusForbidden:          "PERMISSION_DENIED",
	http.StatusNotFound:           "NOT_FOUND",
	http.StatusTooManyRequests:    "RESOURCE_EXHAUSTED",
	http.StatusServiceUnavailable: "UNAVAILABLE",
}

func (gemini) errorBody(status int, code, message string) object {
	body := object{"code": status, "message": message, "status": cmp.Or(geminiStatuses[status], "INTERNAL")}
	if code != "" {
		body["details"] = []object{{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": code, "domain": "googleapis.com"}}
	}
	return object{"error": body}
}

func (g gemini) stream(res *response, req Request, turn Turn) {
	if turn.Thinking != "" {
		res.send("", marshal(g.chunk(res, req, object{"content": g.content(g.thought(turn))})))
	}
	for _, text := range turn.deltas() {
		res.send("", marshal(g.chunk(res, req, object{"content": g.content(object{"text": text})})))
	}
	if res.interrupted(turn, "", "", g.errorBody(http.StatusServiceUnavailable, "", "Overloaded")) {
		return
	}
	res.send("", marshal(g.last(res, req, turn, nil)))
}

func (g gemini) whole(res *response, req Request, turn Turn) object {
	var parts []object
	if turn.Thinking != "" {
		parts = append(parts, g.thought(turn))
	}
	if text := strings.Join(turn.deltas(), ""); text != "" {
		parts = append(parts, object{"text": text})
	}
	return g.last(res, req, turn, parts)
}

// last adds the turn's calls, which Gemini never splits, its finish reason and its usage.
func (g gemini) last(res *response, req Request, turn Turn, parts []object) object {
	for _, call := range turn.Calls {
		parts = append(parts, object{"functionCall": object{"id": call.ID, "name": call.Name, "args": json.RawMessage(call.arguments())}})
	}
	if len(parts) == 0 {
		parts = []object{{"text": ""}}
	}
	reason := cmp.Or(map[Stop]string{Truncated: "MAX_TOKENS", Refused: "SAFETY"}[turn.Stop], "STOP")
	chunk := g.chunk(res, req, object{"content": g.content(parts...), "finishReason": reason})
	if !turn.NoUsage {
		// Gemini reports no cache writes: they are ordinary input.
		tokens := turn.Tokens
		tokens.InputTokens, tokens.CacheWriteTokens = tokens.InputTokens+tokens.CacheWriteTokens, 0
		res.count(tokens)
		prompt := tokens.InputTokens + tokens.CacheReadTokens
		chunk["usageMetadata"] = object{
			"promptTokenCount":        prompt,
			"cachedContentTokenCount": tokens.CacheReadTokens,
			"candidatesTokenCount":    tokens.OutputTokens,
			"totalTokenCount":         prompt + tokens.OutputTokens,
		}
	}
	return chunk
}

func (gemini) chunk(res *response, req Request, candidate object) object {
	candidate["index"] = 0
	return object{"candidates": []object{candidate}, "modelVersion": req.Model, "responseId": fmt.Sprintf("response-%d", res.number)}
}

func (gemini) content(parts ...object) object { return object{"role": "model", "parts": parts} }

func (gemini) thought(turn Turn) object { return object{"text": turn.Thinking, "thought": true} }
