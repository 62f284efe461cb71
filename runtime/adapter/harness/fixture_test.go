package harness_test

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rouse/domain"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/model/anthropic"
	"rouse/runtime/model/openai"
	"rouse/runtime/tool"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fixture is one run against the scripted server, and its sink.
type fixture struct {
	t        *testing.T
	kind     domain.ProviderKind
	ctx      context.Context
	stop     context.CancelCauseFunc
	server   *scripted.Server
	provider model.Provider
	tools    []tool.Tool
	prompt   string
	window   int64
	// steering is what each boundary returns, by its number from zero.
	steering map[int][]string
	// boundaries holds, for each one so far, whether the model had finished.
	boundaries []bool
	// onEmit sees each event first, and may refuse it.
	onEmit func(event.Event) error

	mu     sync.Mutex
	events []event.Event
	synced int
}

func newFixture(t *testing.T, kind domain.ProviderKind) *fixture {
	ctx, stop := context.WithCancelCause(t.Context())
	return &fixture{t: t, kind: kind, ctx: ctx, stop: stop, prompt: "Work.", onEmit: func(event.Event) error { return nil }}
}

func eachVendor(t *testing.T, test func(*testing.T, *fixture)) {
	for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI} {
		t.Run(string(kind), func(t *testing.T) { test(t, newFixture(t, kind)) })
	}
}

func (f *fixture) play(turns ...scripted.Turn) error { return f.follow(scripted.Sequence(turns...)) }

func (f *fixture) follow(script scripted.Script) error {
	f.server = scripted.Start(f.t, script)
	endpoint := model.Endpoint{BaseURL: f.server.BaseURL(f.kind), Authorize: scripted.Authorize(f.kind, scripted.Key)}
	if f.provider = anthropic.New(endpoint); f.kind == domain.ProviderOpenAI {
		f.provider = openai.New(endpoint)
	}
	return f.run(harness.Options{RetryDelay: time.Millisecond})
}

func (f *fixture) run(options harness.Options) error {
	return harness.New(options).Run(f.ctx, adapter.Request{
		System: "Be brief.", Prompt: f.prompt, Model: "test-model", Provider: f.provider, Tools: f.tools,
		Loop: adapter.Loop{Boundary: f.boundary, ContextWindow: f.window},
	}, nil, f)
}

func (f *fixture) boundary(_ context.Context, finished bool) (steers []adapter.Steer, _ error) {
	for _, text := range f.steering[len(f.boundaries)] {
		steers = append(steers, adapter.Steer{Text: text, Delivered: func() error {
			return f.Emit(event.Debug{Topic: event.TopicSteering, Message: text})
		}})
	}
	f.boundaries = append(f.boundaries, finished)
	return steers, nil
}

// notes are the messages of the debug events about a topic.
func (f *fixture) notes(topic event.Topic) (messages []string) {
	for _, debug := range all[event.Debug](f.events) {
		if debug.Topic == topic {
			messages = append(messages, debug.Message)
		}
	}
	return messages
}

func (f *fixture) addTool(name string, readOnly bool, run tool.Func) {
	f.tools = append(f.tools, tool.Tool{Name: name, Schema: json.RawMessage(`{"type":"object"}`), ReadOnly: readOnly, Run: run})
}

func (f *fixture) Emit(e event.Event) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.onEmit(e); err != nil {
		return err
	}
	f.events = append(f.events, e)
	return nil
}

func (f *fixture) Sync() (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.synced = len(f.events)
	return f.synced, nil
}

// answer is the text that no debug event discards.
func (f *fixture) answer() (text string) {
	events := slices.Clone(f.events)
	for _, debug := range all[event.Debug](events) {
		if debug.Discard != nil {
			clear(events[debug.Discard.From-1 : debug.Discard.To])
		}
	}
	for _, piece := range all[event.Text](events) {
		text += piece.Text
	}
	return text
}

func all[E event.Event](events []event.Event) (found []E) {
	for _, e := range events {
		if e, ok := e.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func calling(names ...string) (turn scripted.Turn) {
	for _, name := range names {
		turn.Calls = append(turn.Calls, scripted.Call{Name: name})
	}
	return turn
}

func echo(_ context.Context, arguments json.RawMessage, _ func(string)) tool.Result {
	return tool.Result{Output: string(arguments)}
}
