// Package scripted is a model server for tests. It plays one script in each
// vendor's protocol, and refuses the requests that the vendors refuse.
package scripted

import (
	"context"
	"encoding/json"
	"iter"
	"net/http"
	"sync/atomic"

	"rouse/domain"
)

// Key is the only API key that the server accepts.
const Key = "sk-scripted-0123456789abcdef"

// Authorize adds a key to a request in the header that the vendor's own clients use.
func Authorize(kind domain.ProviderKind, key string) func(context.Context, http.Header) error {
	return func(_ context.Context, header http.Header) error {
		switch kind {
		case domain.ProviderAnthropic:
			header.Set("X-Api-Key", key)
		case domain.ProviderGemini:
			header.Set("X-Goog-Api-Key", key)
		default:
			header.Set("Authorization", "Bearer "+key)
		}
		return nil
	}
}

// SideAnswer is what ForCLI says to a side request.
const SideAnswer = "Scripted aside"

// DefaultTokens is what a turn reports unless it says otherwise.
var DefaultTokens = domain.Tokens{InputTokens: 100, OutputTokens: 20}

// Script answers one valid request. It may be called concurrently.
type Script func(Request) Turn

// Turns picks by the number of assistant messages in the request, so that
// concurrent runs each play from the start. The last turn repeats.
func Turns(turns ...Turn) Script {
	return func(req Request) Turn { return turns[min(req.Turn, len(turns)-1)] }
}

// Sequence picks by order of arrival, so that a retry gets the next turn. The last turn repeats.
func Sequence(turns ...Turn) Script {
	var arrived atomic.Int64
	return func(Request) Turn { return turns[min(int(arrived.Add(1)), len(turns))-1] }
}

// ForCLI keeps from script the requests that offer no tools, which agent programs make on the
// side for a title or a choice of model. Their usage still counts in Served.
func ForCLI(script Script) Script {
	return func(req Request) Turn {
		switch {
		case len(req.Tools) > 0:
			return script(req)
		case req.wantsJSON:
			// One object satisfies Gemini CLI's questions of which model to use and who speaks next.
			return Turn{Text: marshal(object{
				"reasoning": SideAnswer, "model_choice": "flash", "next_speaker": "user",
				"complexity_reasoning": SideAnswer, "complexity_score": 1,
			})}
		}
		return Turn{Text: SideAnswer}
	}
}

// Request is what a client asked for.
type Request struct {
	Protocol domain.ProviderKind
	Model    string
	Header   http.Header
	Body     []byte
	System   string
	// Prompt is the text of the first user message.
	Prompt string
	Tools  []string
	// Turn is the number of assistant messages.
	Turn int
	// ToolResults holds the results of every turn so far, oldest first.
	ToolResults []ToolResult

	streams    bool
	wantsUsage bool
	wantsJSON  bool
}

// ToolResult is a tool's answer as the model got it.
type ToolResult struct {
	CallID string
	Output string
	// IsError is never set in OpenAI's protocol, which has no such flag.
	IsError bool
}

// Turn is one answer. Its parts are sent in the order of the fields.
type Turn struct {
	// RedactedThinking adds an opaque block, in the protocols that have one.
	RedactedThinking bool
	Thinking         string
	// Text is sent as one delta, and Deltas follow it.
	Text   string
	Deltas []string
	// Hold pauses the stream after the text, until it is closed or the client leaves.
	Hold <-chan struct{}
	// Break spoils the stream after the text and the hold.
	Break Break
	Calls []Call
	Stop  Stop
	// Tokens is DefaultTokens when zero.
	Tokens domain.Tokens
	// NoUsage leaves all token counts out, as some compatible servers do.
	NoUsage bool

	// Status, when set, makes the answer an HTTP error in the vendor's shape.
	Status int
	// ErrorCode and ErrorMessage go in that error.
	ErrorCode    string
	ErrorMessage string
	// Header is added to any answer.
	Header http.Header
	// Raw, when set, is the whole body. It is sent as an event stream unless Header says otherwise.
	Raw string
	// Pieces is Raw for a body that takes its time. Each piece is flushed as it comes.
	Pieces iter.Seq[string]
}

// Call asks for a tool.
type Call struct {
	Name string
	// Args is marshalled as JSON; nil gives an empty object.
	Args any
	// RawArgs replaces Args, and is sent as it is, valid or not.
	RawArgs string
	// ID is unique within the server when empty.
	ID string
}

// Break is a way for a stream to go wrong.
type Break int

const (
	// Cut drops the connection.
	Cut Break = iota + 1
	// EndEarly ends the HTTP response properly, but not the answer in it.
	EndEarly
	// Garbage sends an event that is not JSON.
	Garbage
	// StreamError sends the vendor's error event for an overloaded service.
	StreamError
)

// Stop is an unusual reason for an answer to end.
type Stop int

const (
	// Truncated says that the output limit was reached.
	Truncated Stop = iota + 1
	// Refused says that the vendor's safety rules ended the answer.
	Refused
)

func (t Turn) deltas() []string {
	if t.Text == "" {
		return t.Deltas
	}
	return append([]string{t.Text}, t.Deltas...)
}

func (c Call) arguments() string {
	switch {
	case c.RawArgs != "":
		return c.RawArgs
	case c.Args == nil:
		return "{}"
	}
	return marshal(c.Args)
}

type object = map[string]any

func marshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// halves splits text so that clients have to join fragments.
func halves(text string) []string {
	runes := []rune(text)
	return []string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
}
