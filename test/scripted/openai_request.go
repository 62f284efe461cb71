package scripted

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

type openAI struct{}

type openAIRequest struct {
	Model         string
	Stream        bool
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Messages []openAIMessage
	Tools    []openAIFunction
}

type openAIMessage struct {
	Role       string
	Content    *content
	ToolCalls  []openAIFunction `json:"tool_calls"`
	ToolCallID string           `json:"tool_call_id"`
}

type openAIFunction struct {
	ID       string
	Function struct{ Name string }
}

func (openAI) key(header http.Header) string {
	return strings.TrimPrefix(header.Get("Authorization"), "Bearer ")
}

func (openAI) parse(req *Request) error {
	var body openAIRequest
	if err := json.Unmarshal(req.Body, &body); err != nil {
		return err
	}
	req.Model, req.streams, req.wantsUsage = body.Model, body.Stream, body.StreamOptions.IncludeUsage
	for _, tool := range body.Tools {
		req.Tools = append(req.Tools, tool.Function.Name)
	}
	var system content
	for _, message := range body.Messages {
		blocks := *cmp.Or(message.Content, &content{})
		switch message.Role {
		case "system", "developer":
			system = append(system, blocks...)
		case "user":
			req.Prompt = cmp.Or(req.Prompt, blocks.text())
		case "assistant":
			req.Turn++
		case "tool":
			req.ToolResults = append(req.ToolResults, ToolResult{CallID: message.ToolCallID, Output: blocks.text()})
		}
	}
	req.System = system.text()
	return body.check()
}

func (r openAIRequest) check() error {
	if r.Model == "" || len(r.Messages) == 0 {
		return errors.New("model and messages are required")
	}
	if r.Tools != nil && len(r.Tools) == 0 {
		return errors.New("tools is an empty list")
	}
	open := calls{}
	for _, message := range r.Messages {
		if err := message.check(open); err != nil {
			return err
		}
	}
	return open.allAnswered()
}

func (m openAIMessage) check(open calls) error {
	if m.Content == nil && len(m.ToolCalls) == 0 {
		return errors.New("a message has no content")
	}
	if m.Role == "tool" {
		return open.answer(m.ToolCallID)
	}
	err := open.allAnswered()
	for _, call := range m.ToolCalls {
		err = cmp.Or(err, open.ask(call.ID, call.Function.Name))
	}
	return err
}
