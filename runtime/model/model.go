// Package model is the contract between the harness and a model provider.
package model

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"iter"
	"net/http"
	"strings"
	"time"

	"rouse/domain"
)

// Provider makes one attempt at one model request. It never retries.
type Provider interface {
	// Stream ends with a Reply or with an error. That is the context's cause if
	// it was cancelled, and otherwise has a fault code.
	Stream(ctx context.Context, req Request) iter.Seq2[Chunk, error]
}

// Endpoint is all that a provider knows about its vendor. Providers never read
// the process environment.
type Endpoint struct {
	// BaseURL is as the vendor's SDK takes it; empty means the vendor's own service.
	BaseURL string
	// Authorize, if set, adds a credential to each request.
	Authorize func(context.Context, http.Header) error
	// Client carries the requests; nil means a default one.
	Client *http.Client
	// IdleTimeout is how long the service may stay silent; zero means ten minutes.
	IdleTimeout time.Duration
}

// Request is one turn's input.
type Request struct {
	Model    string
	System   string
	Messages []Message
	Tools    []ToolSpec
	// Effort is empty for the default, which thinks where the model is known to be able to.
	Effort domain.Effort
	// Admit, if set, gets the body that is about to be sent in a vendor's protocol, and returns the one to
	// send. Its error ends the stream as it is. A provider that sends nothing does not call it.
	Admit func(ctx context.Context, protocol domain.ProviderKind, body []byte) ([]byte, error)
}

// ToolSpec describes a tool to the model.
type ToolSpec struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Message is one turn of the exchange: the model's own, or what it is told.
type Message struct {
	FromModel bool
	Parts     []Part
	// Rebased is true if what precedes the message has changed since the model wrote it.
	Rebased bool
}

// Calls lists the message's tool calls in order.
func (m Message) Calls() []ToolCall {
	var calls []ToolCall
	for _, part := range m.Parts {
		if call, ok := part.(ToolCall); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

// Empty reports whether the message holds nothing but thinking and blank text.
func (m Message) Empty() bool {
	for _, part := range m.Parts {
		switch part := part.(type) {
		case Thinking:
		case Text:
			if strings.TrimSpace(part.Text) != "" {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// CallIDs is the set of tool call ids used in messages.
func CallIDs(messages []Message) map[string]bool {
	ids := map[string]bool{}
	for _, message := range messages {
		for _, call := range message.Calls() {
			ids[call.ID] = true
		}
	}
	return ids
}

// NewCallID makes an id for a call that came without a usable one.
func NewCallID() string { return "call_" + rand.Text() }

// Part is one of Text, Thinking, ToolCall and ToolResult.
type Part interface{ isPart() }

// Text is visible text.
type Text struct{ Text string }

// Thinking is reasoning, with whatever the vendor needs to accept it back.
type Thinking struct {
	Text, Signature string
	// Redacted reasoning has no text: all of it is in the signature.
	Redacted bool
}

// ToolCall is the model's request for a tool. Arguments may be invalid JSON.
type ToolCall struct {
	ID, Name, Arguments string
	// Signature is whatever the vendor needs to accept the call back.
	Signature string
}

// Input returns the arguments, and true, if they are a JSON object. Otherwise
// it returns an empty object, which every vendor accepts in a history. Blank
// arguments are how models call a tool that takes none, and count as valid.
func (c ToolCall) Input() (json.RawMessage, bool) {
	arguments := strings.TrimSpace(c.Arguments)
	if strings.HasPrefix(arguments, "{") && json.Valid([]byte(arguments)) {
		return json.RawMessage(arguments), true
	}
	return json.RawMessage("{}"), arguments == ""
}

// ToolResult answers the ToolCall with the same id.
type ToolResult struct {
	CallID  string
	Output  string
	IsError bool
}

func (Text) isPart()       {}
func (Thinking) isPart()   {}
func (ToolCall) isPart()   {}
func (ToolResult) isPart() {}

// Chunk is one step of a streamed answer. Exactly one field is set.
type Chunk struct {
	Text     string
	Thinking string
	// Tokens is the request's running total, which replaces any earlier one.
	Tokens *domain.Tokens
	// Reply is the whole answer. It comes last, and only if the stream was complete.
	Reply *Reply
}

// Reply is a finished answer.
type Reply struct {
	Message Message
	// Truncated is true when the answer hit the output limit.
	Truncated bool
	// Refused is true when the vendor's safety rules ended the answer.
	Refused bool
}
