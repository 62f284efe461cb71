package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"rouse/fault"
)

// line is one line of the CLI's output. Type says which fields it has.
type line struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	UUID    string `json:"uuid"`
	// HistoryID is what --resume takes.
	HistoryID string `json:"session_id"`
	// Parent is the call that started the subagent whose line this is.
	Parent string `json:"parent_tool_use_id"`

	// Lines of type stream_event.
	Event struct {
		Type    string
		Index   int
		Message struct{ ID string }
		Delta   struct{ Text, Thinking string }
	} `json:"event"`
	Abandoned *struct {
		From int `json:"from_block_index"`
	} `json:"abandoned_blocks"`

	// Lines of type assistant and user.
	Message struct {
		ID      string
		Content content
	} `json:"message"`
	IsReplay   bool `json:"isReplay"`
	IsAPIError bool `json:"is_api_error_message"`
	// Cause classes a failed model request, here and in a system line of subtype api_retry.
	Cause string `json:"error"`

	// Lines of type system.
	Attempt      int     `json:"attempt"`
	RetryDelayMS float64 `json:"retry_delay_ms"`
	RetryStatus  int     `json:"error_status"`
	Notice       string  `json:"content"`
	MCPServers   []struct {
		Name, Status string
	} `json:"mcp_servers"`

	// Lines of type result.
	IsError        bool     `json:"is_error"`
	Result         string   `json:"result"`
	Errors         []string `json:"errors"`
	Status         int      `json:"api_error_status"`
	StopReason     string   `json:"stop_reason"`
	TerminalReason string   `json:"terminal_reason"`
	// Spent is by model. Every other figure in a result is a running total, across resumes too.
	Spent map[string]spending `json:"model_usage_since_last_result"`
}

type spending struct {
	InputTokens, OutputTokens, CacheReadInputTokens, CacheCreationInputTokens int64

	CostUSD   float64
	CostBasis string
}

type block struct {
	Type, Text, Thinking string

	ID, Name string
	Input    json.RawMessage

	CallID  string `json:"tool_use_id"`
	IsError bool   `json:"is_error"`
	Content content
}

// content is a list of blocks, for which a string can stand.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	case '[':
		return json.Unmarshal(data, (*[]block)(c))
	}
	// The results of the vendor's server-side tools hold objects of their own.
	return nil
}

func (c content) text() string {
	parts := make([]string, len(c))
	for i, b := range c {
		if parts[i] = b.Text; b.Type != "text" {
			parts[i] = "[" + b.Type + "]"
		}
	}
	return strings.Join(parts, "\n")
}

var essentialTypes = []string{"stream_event", "assistant", "user", "result"}

// decode returns nil for a blank line. A line that a run can do without may have any shape.
func decode(data []byte) (*line, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	var l line
	err := json.Unmarshal(data, &l)
	_, misshapen := errors.AsType[*json.UnmarshalTypeError](err)
	if l.Type == "" || err != nil && (!misshapen || slices.Contains(essentialTypes, l.Type)) {
		return nil, fault.New(fault.AdapterProtocol, "%s wrote a line that is not in its protocol: %.200q", name, data)
	}
	return &l, nil
}

func userLine(id, text string) object {
	return object{
		"type": "user", "uuid": id, "message": object{"role": "user", "content": []object{{"type": "text", "text": text}}},
		// The CLI would otherwise obey a leading /command, and read each @path without asking the hook.
		"client_composed": true,
	}
}

func interruptLine() object {
	return object{"type": "control_request", "request_id": "stop", "request": object{"subtype": "interrupt", "cancel_queued": true}}
}
