package scripted

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// content is a message's body, which both vendors take as a string or as blocks.
type content []block

type block struct {
	Type, Text                string
	Thinking, Signature, Data string
	ID, Name                  string
	Input                     json.RawMessage
	ToolUseID                 string `json:"tool_use_id"`
	Content                   content
	IsError                   bool    `json:"is_error"`
	CacheControl              *object `json:"cache_control"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	var text string
	err := json.Unmarshal(data, &text)
	if text != "" {
		*c = content{{Type: "text", Text: text}}
	}
	return err
}

func (c content) text() string {
	var texts []string
	for _, b := range c {
		if b.Type == "text" {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, "\n")
}

var identifier = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

// calls maps each tool call's id to whether it still waits for its result.
type calls map[string]bool

func (c calls) ask(id, name string) error {
	if _, used := c[id]; used || id == "" || name == "" {
		return fmt.Errorf("tool call %q needs a unique id and a name", id)
	}
	c[id] = true
	return nil
}

func (c calls) answer(id string) error {
	if !c[id] {
		return fmt.Errorf("tool result %q answers no open call", id)
	}
	c[id] = false
	return nil
}

func (c calls) allAnswered() error {
	for id, waiting := range c {
		if waiting {
			return fmt.Errorf("tool call %q is not followed by its result", id)
		}
	}
	return nil
}
