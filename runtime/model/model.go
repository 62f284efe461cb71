// Package model is the contract between the harness and a model provider.
package model

import (
	"context"
	"encoding/json"
	"iter"
	"net/http"

	"rouse/domain"
)

// Provider makes one attempt at one model request. It never retries.
type Provider interface {
	Stream(ctx context.Context, req Request) iter.Seq2[Chunk, error]
}

// Endpoint is all that a provider knows about its vendor. Providers never read
// the process environment.
type Endpoint struct {
	// BaseURL is as the vendor's SDK takes it; empty means the vendor's own service.
	BaseURL string
	APIKey  string
	// Client carries the requests; nil means a default one.
	Client *http.Client
}

// Request is one turn's input.
type Request struct {
	Model    string
	System   string
	Messages []Message
	Tools    []ToolSpec
	// Effort is empty for the default, which thinks where the model is known to be able to.
	Effort domain.Effort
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
}

// Part is one of Text, Thinking, ToolCall and ToolResult.
type Part interface{ isPart() }

// Text is visible text.
type Text struct{ Text string }

// Thinking is reasoning, with whatever the vendor needs to accept it back.
type Thinking struct{ Text, Signature string }

// ToolCall is the model's request for a tool. Arguments may be invalid JSON.
type ToolCall struct{ ID, Name, Arguments string }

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
}
