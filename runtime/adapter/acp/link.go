package acp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/fault"
	"rouse/runtime/adapter/internal/child"
)

// maxIDBytes keeps what is passed to the SDK far below its limit on a line.
const maxIDBytes = 1024

// message is one line of JSON-RPC.
type message struct {
	Version string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id,omitempty"`
	Method  string            `json:"method,omitempty"`
	Params  json.RawMessage   `json:"params,omitempty"`
	Result  json.RawMessage   `json:"result,omitempty"`
	Error   *sdk.RequestError `json:"error,omitempty"`
}

// answer makes the response to a request, which may take long.
type answer func() any

// receiver takes what the agent sends, in order. The agent waits while it does.
type receiver interface {
	update(params json.RawMessage) error
	permission(params json.RawMessage) (answer, error)
}

// link stands between the program and the SDK, which hangs up on a long line or a backlog of
// notifications and skips garbage. The SDK sees only the envelopes of requests and responses.
type link struct {
	process    *child.Process
	receiver   receiver
	connection *sdk.Connection

	envelope bytes.Reader
	ready    chan struct{}
	// failure is why reading ended. It is set before the connection is done.
	failure error
	// answers holds each unanswered request's answer, by a number that stands in for its parameters.
	answers  sync.Map
	requests int
	// reply holds the response to the one call that can be under way.
	reply chan message
}

func newLink(process *child.Process, receiver receiver) *link {
	l := &link{process: process, receiver: receiver, ready: make(chan struct{}), reply: make(chan message, 1)}
	l.connection = sdk.NewConnection(l.answer, process.Stdin, l)
	l.connection.SetLogger(slog.New(slog.DiscardHandler))
	close(l.ready)
	return l
}

// Read gives the SDK its input.
func (l *link) Read(buffer []byte) (int, error) {
	<-l.ready
	for l.envelope.Len() == 0 {
		if l.failure = l.receive(); l.failure != nil {
			return 0, l.failure
		}
	}
	return l.envelope.Read(buffer)
}

func (l *link) receive() error {
	line, err := l.process.ReadLine()
	if err != nil || len(bytes.TrimSpace(line)) == 0 {
		return err
	}
	var m message
	if json.Unmarshal(line, &m) != nil || m.Version != "2.0" || m.ID == nil && m.Method == "" || len(m.ID) > maxIDBytes {
		return fault.New(fault.AdapterProtocol, "the agent wrote a line that is not JSON-RPC: %.200q", line)
	}
	envelope := message{Version: m.Version, ID: m.ID}
	switch {
	case m.ID == nil && m.Method == sdk.ClientMethodSessionUpdate:
		return l.receiver.update(m.Params)
	case m.ID == nil:
		return nil
	case m.Method == sdk.ClientMethodSessionRequestPermission:
		respond, err := l.receiver.permission(m.Params)
		if err != nil {
			return err
		}
		l.requests++
		envelope.Method, envelope.Params = m.Method, fmt.Append(nil, l.requests)
		l.answers.Store(string(envelope.Params), respond)
	case m.Method != "":
		envelope.Method = fmt.Sprintf("%.200s", m.Method)
	case string(m.ID) == "null" || len(l.reply) > 0:
		return fault.New(fault.AdapterProtocol, "the agent answered a request that was not made: %.200q", line)
	default:
		l.reply <- m
	}
	encoded, err := json.Marshal(envelope)
	l.envelope.Reset(append(encoded, '\n'))
	return err
}

func (l *link) answer(_ context.Context, method string, number json.RawMessage) (any, *sdk.RequestError) {
	if respond, ok := l.answers.LoadAndDelete(string(number)); ok {
		return respond.(answer)(), nil
	}
	return nil, sdk.NewMethodNotFound(method)
}

// call waits for the response or for the end of the program's output, which is io.EOF.
// The agent's own refusal is a *sdk.RequestError.
func (l *link) call(method string, params, result any) error {
	// The SDK's error says less than the link knows, and can hide a response that came just before the end.
	if l.connection.SendRequestNoResult(context.Background(), method, params) != nil {
		// A program that has closed its input may still be running.
		l.process.Close()
		<-l.connection.Done()
	}
	select {
	case m := <-l.reply:
		if m.Error != nil {
			return m.Error
		}
		return decode(method, m.Result, result)
	default:
		return l.failure
	}
}

// close waits until nothing more will be received. Close the process first.
func (l *link) close() { <-l.connection.Done() }

func decode(method string, data json.RawMessage, value any) error {
	if err := json.Unmarshal(data, value); err != nil {
		return fault.New(fault.AdapterProtocol, "the agent's %s is malformed: %.300v", method, err.Error())
	}
	return nil
}
