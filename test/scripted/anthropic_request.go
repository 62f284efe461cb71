package scripted

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const (
	maxCacheBreakpoints = 4
	minThinkingBudget   = 1024
	redactedData        = "b3BhcXVlIHRob3VnaHQ="
)

type anthropic struct{}

type anthropicRequest struct {
	Model     string
	MaxTokens int `json:"max_tokens"`
	Stream    bool
	System    content
	Messages  []struct {
		Role    string
		Content content
	}
	Tools    []block
	Thinking struct {
		Type   string
		Budget int `json:"budget_tokens"`
	}
	CacheControl *object `json:"cache_control"`
}

func (anthropic) key(header http.Header) string {
	return cmp.Or(header.Get("X-Api-Key"), openAI{}.key(header))
}

func (anthropic) parse(req *Request) error {
	var body anthropicRequest
	if err := json.Unmarshal(req.Body, &body); err != nil {
		return err
	}
	req.Model, req.System, req.streams = body.Model, body.System.text(), body.Stream
	for _, tool := range body.Tools {
		req.Tools = append(req.Tools, tool.Name)
	}
	for _, message := range body.Messages {
		switch message.Role {
		case "assistant":
			req.Turn++
		case "user":
			req.Prompt = cmp.Or(req.Prompt, message.Content.text())
		}
		for _, b := range message.Content {
			if b.Type == "tool_result" {
				req.ToolResults = append(req.ToolResults, ToolResult{b.ToolUseID, b.Content.text(), b.IsError})
			}
		}
	}
	if req.Header.Get("Anthropic-Version") == "" {
		return errors.New("the anthropic-version header is required")
	}
	return cmp.Or(body.checkSettings(), body.checkBlocks(), body.checkOrder())
}

func (r anthropicRequest) checkSettings() error {
	if r.Model == "" || r.MaxTokens < 1 || len(r.Messages) == 0 {
		return errors.New("model, max_tokens and messages are required")
	}
	if r.Thinking.Type == "enabled" && (r.Thinking.Budget < minThinkingBudget || r.Thinking.Budget >= r.MaxTokens) {
		return fmt.Errorf("budget_tokens must be at least %d and below max_tokens", minThinkingBudget)
	}
	return nil
}

func (r anthropicRequest) checkBlocks() error {
	blocks := slices.Concat(r.Tools, r.System, []block{{CacheControl: r.CacheControl}})
	for _, message := range r.Messages {
		for _, b := range message.Content {
			blocks = append(append(blocks, b), b.Content...)
		}
	}
	breakpoints := 0
	for _, b := range blocks {
		if err := checkBlock(b); err != nil {
			return err
		}
		if b.CacheControl != nil {
			breakpoints++
		}
	}
	if breakpoints > maxCacheBreakpoints {
		return fmt.Errorf("%d cache breakpoints, where at most %d are allowed", breakpoints, maxCacheBreakpoints)
	}
	return nil
}

func checkBlock(b block) error {
	switch {
	case b.Type == "text" && strings.TrimSpace(b.Text) == "":
		return errors.New("a text block is blank")
	case b.Type == "thinking" && b.Signature != sign(b.Thinking):
		return errors.New("a thinking block lacks its signature")
	case b.Type == "redacted_thinking" && b.Data != redactedData:
		return errors.New("a redacted thinking block was changed")
	case b.Type == "tool_use" && !identifier.MatchString(b.ID):
		return fmt.Errorf("tool call id %q does not match %s", b.ID, identifier)
	case b.Type == "tool_use" && !strings.HasPrefix(string(b.Input), "{"):
		return errors.New("a tool call's input is not an object")
	case b.Type == "tool_result" && b.IsError && len(b.Content) == 0:
		return errors.New("an error result is empty")
	}
	return nil
}

// checkOrder requires that results come first in whatever follows their calls.
func (r anthropicRequest) checkOrder() error {
	open := calls{}
	for _, message := range r.Messages {
		if message.Role == "system" {
			continue
		}
		if len(message.Content) == 0 {
			return errors.New("a message is empty")
		}
		for _, b := range message.Content {
			var err error
			switch {
			case b.Type == "tool_use":
				err = open.ask(b.ID, b.Name)
			case b.Type == "tool_result":
				err = open.answer(b.ToolUseID)
			case message.Role == "user":
				err = open.allAnswered()
			}
			if err != nil {
				return err
			}
		}
		if err := open.allAnswered(); err != nil && message.Role == "user" {
			return err
		}
	}
	return open.allAnswered()
}

func sign(thinking string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(thinking))) }
