//go:build unix

package acp_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/acp"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/sandboxtest"
)

const (
	agentVariable = "FAKE_AGENT_ADDRESS"
	lastWords     = "the agent's last words"
	exitCode      = 7
)

func TestMain(m *testing.M) {
	if address := os.Getenv(agentVariable); address != "" {
		relay(address)
	}
	sandboxtest.Main(m)
}

// relay is the agent's program. It joins its streams to the test, which plays the agent, and exits when the test hangs up.
func relay(address string) {
	fmt.Fprintln(os.Stderr, lastWords)
	if connection, err := net.Dial("tcp", address); err == nil {
		_ = json.NewEncoder(connection).Encode(os.Environ())
		go func() {
			_, _ = io.Copy(connection, os.Stdin)
			_ = connection.(*net.TCPConn).CloseWrite()
		}()
		_, _ = io.Copy(os.Stdout, connection)
	}
	syscall.Exit(exitCode) // Under the race detector os.Exit would sleep for a second.
}

type object = map[string]any

// conversation outlasts its runs.
type conversation struct {
	t       *testing.T
	adapter adapter.Adapter
	request adapter.Request
	// beforeEmit can hold up or fail the sink.
	beforeEmit func() error

	mu       sync.Mutex
	events   []event.Event
	judged   []adapter.Call
	finished []string
	reported []domain.Usage
}

// newConversation's guardrails refuse whatever holds the word "forbidden".
func newConversation(t *testing.T) *conversation {
	t.Parallel()
	self, err := os.Executable()
	require.NoError(t, err)
	c := &conversation{t: t, adapter: acp.New([]string{"fake"}), beforeEmit: func() error { return nil }}
	c.request = adapter.Request{System: "Be brief.", Prompt: "Do it.", Model: "some-model", Child: adapter.Child{
		Program: adapter.Program{Path: self}, Dir: t.TempDir(), Home: t.TempDir(), StateDir: t.TempDir(),
		Token: "token", ModelURL: "http://gateway/model", ModelKind: domain.ProviderOpenAI, MCPURL: "http://gateway/mcp",
		Gate: func(_ context.Context, call adapter.Call) (func(string), error) {
			record(c, &c.judged, call)
			if strings.Contains(fmt.Sprint(call), "forbidden") {
				return nil, fault.New(fault.Forbidden, "A rule says no.")
			}
			return func(output string) { record(c, &c.finished, output) }, nil
		},
		Report: func(_ string, usage domain.Usage) error {
			record(c, &c.reported, usage)
			return nil
		},
	}}
	return c
}

func record[T any](c *conversation, list *[]T, item T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*list = append(*list, item)
}

func (c *conversation) Emit(e event.Event) error {
	if err := c.beforeEmit(); err != nil {
		return err
	}
	record(c, &c.events, e)
	return nil
}

func (c *conversation) Sync() (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.events), nil
}

// agent is the far end of one run.
type agent struct {
	t          *testing.T
	env        []string
	connection net.Conn
	input      *bufio.Reader
	stop       context.CancelCauseFunc
	outcome    chan error
	// turn is the prompt that has yet to be answered.
	turn gjson.Result
}

func (c *conversation) start() *agent {
	t := c.t
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	c.events = nil
	request := c.request
	request.Child.Env, request.Child.ConfigDir = []string{agentVariable + "=" + listener.Addr().String()}, t.TempDir()
	box := sandboxtest.Open(t, none.New(), sandbox.Spec{})
	ctx, stop := context.WithCancelCause(t.Context())
	a := &agent{t: t, stop: stop, outcome: make(chan error, 1)}
	go func() {
		defer listener.Close()
		a.outcome <- c.adapter.Run(ctx, request, box, c)
	}()
	a.connection, err = listener.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { _ = a.connection.Close() })
	a.input = bufio.NewReader(a.connection)
	require.NoError(t, json.Unmarshal([]byte(a.read().Raw), &a.env))
	return a
}

var allCapabilities = object{"loadSession": true, "mcpCapabilities": object{"http": true}}

// begin starts a run with a new session, and takes its prompt.
func (c *conversation) begin() *agent {
	a := c.start()
	a.greet(allCapabilities)
	a.serve("session/new", object{"sessionId": "s1"})
	a.prompted()
	return a
}

func (a *agent) greet(capabilities object) {
	a.serve("initialize", object{"protocolVersion": 1, "agentCapabilities": capabilities})
}

func (a *agent) read() gjson.Result {
	a.t.Helper()
	line, err := a.input.ReadString('\n')
	require.NoError(a.t, err)
	return gjson.Parse(line)
}

func (a *agent) expect(method string) gjson.Result {
	a.t.Helper()
	message := a.read()
	require.Equal(a.t, method, message.Get("method").Str)
	return message
}

func (a *agent) send(message object) {
	a.t.Helper()
	message["jsonrpc"] = "2.0"
	require.NoError(a.t, json.NewEncoder(a.connection).Encode(message))
}

// serve answers the next request, and returns its parameters.
func (a *agent) serve(method string, result any) gjson.Result {
	a.t.Helper()
	request := a.expect(method)
	a.send(object{"id": request.Get("id").Value(), "result": result})
	return request.Get("params")
}

func (a *agent) refuse(request gjson.Result, code int, message string) {
	a.send(object{"id": request.Get("id").Value(), "error": object{"code": code, "message": message}})
}

func (a *agent) prompted() string {
	a.t.Helper()
	a.turn = a.expect("session/prompt")
	return a.prompt()
}

func (a *agent) prompt() (text string) {
	for _, block := range a.turn.Get("params.prompt.#.text").Array() {
		text += block.Str
	}
	return text
}

func (a *agent) update(kind string, update object) {
	update["sessionUpdate"] = kind
	a.send(object{"method": "session/update", "params": object{"sessionId": "s1", "update": update}})
}

func text(words string) object { return object{"type": "text", "text": words} }

func (a *agent) say(words string) { a.update("agent_message_chunk", object{"content": text(words)}) }

func (a *agent) finishCall(id, status, output string) {
	a.update("tool_call_update", object{"toolCallId": id, "status": status, "content": []object{{"type": "content", "content": text(output)}}})
}

// request offers options whose ids say nothing of their kinds.
func (a *agent) request(call object, kinds ...string) {
	if kinds == nil {
		kinds = []string{"allow_always", "reject_always", "reject_once", "allow_once"}
	}
	var options []object
	for i, kind := range kinds {
		options = append(options, object{"optionId": fmt.Sprint(i), "name": "Option", "kind": kind})
	}
	a.send(object{"id": "ask", "method": "session/request_permission", "params": object{"sessionId": "s1", "toolCall": call, "options": options}})
}

// These are the answers to a request with the usual options.
const rejected, allowed = "selected2", "selected3"

func (a *agent) decision() string {
	outcome := a.read().Get("result.outcome")
	return outcome.Get("outcome").Str + outcome.Get("optionId").Str
}

func (a *agent) ask(call object, kinds ...string) string {
	a.request(call, kinds...)
	return a.decision()
}

func (a *agent) answerTurn(result object) {
	a.send(object{"id": a.turn.Get("id").Value(), "result": result})
}

func (a *agent) endTurn() { a.answerTurn(object{"stopReason": "end_turn"}) }

// exit ends the program once it has written what it was sent, and returns the run's outcome.
func (a *agent) exit() error {
	_ = a.connection.(*net.TCPConn).CloseWrite() // The program may have been killed.
	return <-a.outcome
}

func (a *agent) complete() {
	a.t.Helper()
	a.endTurn()
	require.NoError(a.t, a.exit())
}

func toolCall(id, name, arguments string) event.Event {
	return event.ToolCall{CallID: id, Name: name, Arguments: json.RawMessage(arguments)}
}

func (c *conversation) topics() (topics []event.Topic) {
	for _, e := range c.events {
		if debug, ok := e.(event.Debug); ok {
			topics = append(topics, debug.Topic)
		}
	}
	return topics
}
