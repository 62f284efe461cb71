package claude

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"rouse/domain"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/supervisor"
	"rouse/runtime/transcript"
)

const (
	relayVariable = "FAKE_CLI_RELAY"
	lastWords     = "the fake's last words"
	historyID     = "7c0a4d52-3f0e-4b7a-9a55-0d6b1e2f3a4b"
	success       = `{"type":"result","subtype":"success","result":"said again","model_usage_since_last_result":{}}`
)

func TestMain(m *testing.M) {
	supervisor.Main()
	if address := os.Getenv(relayVariable); address != "" {
		relay(address)
	}
	goleak.VerifyTestMain(m)
}

// relay is the fake CLI. It joins its standard streams to the test, and exits when the test hangs up.
func relay(address string) {
	conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
	if err != nil {
		panic(err)
	}
	fmt.Fprintln(os.Stderr, lastWords)
	_ = json.NewEncoder(conn).Encode(object{"args": os.Args[1:], "env": os.Environ()})
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		_ = conn.(*net.TCPConn).CloseWrite()
	}()
	_, _ = io.Copy(os.Stdout, conn)
	os.Exit(3)
}

// world is a run in which the test plays both the server and the CLI.
type world struct {
	t      *testing.T
	req    adapter.Request
	box    sandbox.Box
	hook   http.Handler
	steers chan adapter.Steer
	stop   context.CancelCauseFunc
	ended  chan error

	mu     sync.Mutex
	events []event.Event
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := &world{t: t, steers: make(chan adapter.Steer)}
	var err error
	w.box, err = none.New().Open(t.Context(), sandbox.Spec{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.box.Close()) })
	self, err := os.Executable()
	require.NoError(t, err)
	w.req = adapter.Request{System: "Be brief.", Prompt: "Begin.", Model: "a-model", Child: adapter.Child{
		Program: adapter.Program{Path: self}, Dir: t.TempDir(), Home: t.TempDir(), StateDir: t.TempDir(),
		Env:   []string{relayVariable + "=" + w.box.Listener().Addr().String()},
		Token: "run-token", ModelURL: "http://gateway.test/models", ModelKind: domain.ProviderAnthropic, MCPURL: "http://gateway.test/mcp",
		Serve: func(path string, handler http.Handler) string {
			w.hook = handler
			return "http://gateway.test" + path
		},
		Gate: func(context.Context, adapter.Call) (func(string), error) { return func(string) {}, nil },
		Steering: func(ctx context.Context) (adapter.Steer, error) {
			select {
			case steer := <-w.steers:
				return steer, nil
			case <-ctx.Done():
				return adapter.Steer{}, ctx.Err()
			}
		},
	}}
	return w
}

func (w *world) Emit(e event.Event) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.events = append(w.events, e)
	return nil
}

func (w *world) Sync() (int, error) { return len(w.emitted()), nil }

func (w *world) emitted() []event.Event {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.events)
}

func (w *world) lastWords() string {
	var fold transcript.Fold
	for i, e := range w.emitted() {
		fold.Add(i+1, e)
	}
	return fold.LastWords()
}

func (w *world) notes(topic event.Topic) (messages []string) {
	for _, e := range w.emitted() {
		if debug, ok := e.(event.Debug); ok && debug.Topic == topic {
			messages = append(messages, debug.Message)
		}
	}
	return messages
}

// start begins a run, and returns its CLI once that has been given the prompt.
func (w *world) start() *cli {
	w.t.Helper()
	w.req.Child.ConfigDir = w.t.TempDir()
	ctx, stop := context.WithCancelCause(w.t.Context())
	w.stop, w.ended = stop, make(chan error, 1)
	go func() { w.ended <- New([]string{"claude"}).Run(ctx, w.req, w.box, w) }()
	return w.launched()
}

func (w *world) launched() *cli {
	w.t.Helper()
	conn, err := w.box.Listener().Accept()
	require.NoError(w.t, err)
	w.t.Cleanup(func() { _ = conn.Close() })
	c := &cli{world: w, conn: conn, input: bufio.NewReader(conn)}
	launch := c.read()
	require.NoError(w.t, json.Unmarshal([]byte(launch.Get("args").Raw), &c.args))
	require.NoError(w.t, json.Unmarshal([]byte(launch.Get("env").Raw), &c.env))
	c.prompt = c.read()
	return c
}

// ask posts to the hook, and returns its decision.
func (w *world) ask(body string) gjson.Result {
	response := httptest.NewRecorder()
	w.hook.ServeHTTP(response, httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, "/hook", strings.NewReader(body)))
	return gjson.Get(response.Body.String(), "hookSpecificOutput")
}

func (w *world) decide(id, tool string) string {
	return w.ask(asking(id, tool)).Get("permissionDecision").Str
}

type cli struct {
	*world
	conn      net.Conn
	input     *bufio.Reader
	args, env []string
	prompt    gjson.Result
}

func (c *cli) read() gjson.Result {
	c.t.Helper()
	text, err := c.input.ReadString('\n')
	require.NoError(c.t, err)
	return gjson.Parse(text)
}

// print does not mind a CLI that has been killed.
func (c *cli) print(lines ...string) {
	_, _ = io.WriteString(c.conn, strings.Join(lines, "\n")+"\n")
}

func (c *cli) take(message gjson.Result) {
	c.print(`{"type":"system","subtype":"init"}`, fmt.Sprintf(`{"type":"user","isReplay":true,"uuid":%q,"session_id":%q}`, message.Get("uuid").Str, historyID))
}

// end prints these lines, exits, and returns how the run ended.
func (c *cli) end(lines ...string) error {
	c.print(lines...)
	_ = c.conn.(*net.TCPConn).CloseWrite()
	return <-c.ended
}

func (c *cli) file(flag string) string {
	c.t.Helper()
	content, err := os.ReadFile(c.args[slices.Index(c.args, flag)+1])
	require.NoError(c.t, err)
	return string(content)
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text)
	return data
}

func begins(messageID string) string {
	return fmt.Sprintf(`{"type":"stream_event","event":{"type":"message_start","message":{"id":%q}}}`, messageID)
}

func delta(index int, kind, text string) string {
	return fmt.Sprintf(`{"type":"stream_event","event":{"type":"content_block_delta","index":%d,"delta":{%q:%s}}}`, index, kind, quoted(text))
}

func whole(messageID, kind, text string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"content":[{"type":%q,%[2]q:%s}]}}`, messageID, kind, quoted(text))
}

func abandons(from int) string {
	return fmt.Sprintf(`{"type":"stream_event","event":{"type":"message_stop"},"abandoned_blocks":{"from_block_index":%d}}`, from)
}

func calling(id, tool, command string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":%q,"name":%q,"input":{"command":%s}}]}}`, id, tool, quoted(command))
}

func asking(id, tool string) string {
	return fmt.Sprintf(`{"tool_use_id":%q,"tool_name":%q,"tool_input":{"command":"ls"}}`, id, tool)
}

func answered(id, output string, isError bool) string {
	return fmt.Sprintf(`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%s,"is_error":%t}]}}`, id, quoted(output), isError)
}

func inSubagent(line string) string { return `{"parent_tool_use_id":"parent",` + line[1:] }
