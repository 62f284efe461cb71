//go:build unix

package acp_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/event"
)

func TestLargePromptsArriveWholeAndNotInTheEnvironment(t *testing.T) {
	c := newConversation(t)
	c.request.System, c.request.Prompt = strings.Repeat("é\n", 70_000), strings.Repeat("\"task", 40_000)
	a := c.begin()
	assert.True(t, a.prompt() == c.request.System+"\n\n"+c.request.Prompt)
	assert.Less(t, len(strings.Join(a.env, "")), 1000)
	assert.Subset(t, a.env, []string{"OPENAI_BASE_URL=http://gateway/model/v1", "OPENAI_API_KEY=token", "OPENAI_MODEL=some-model", "ROUSE_MODEL=some-model"})
	a.complete()
}

func TestTheSessionGetsTheServersToolsAndTheModel(t *testing.T) {
	c := newConversation(t)
	a := c.start()
	a.greet(allCapabilities)
	opened := a.serve("session/new", object{"sessionId": "s1", "configOptions": []object{{
		"id": "llm", "name": "Model", "category": "model", "type": "select", "currentValue": "default",
		"options": []object{{"value": "some-model", "name": "Some"}},
	}}})
	assert.Equal(t, c.request.Child.Dir, opened.Get("cwd").Str)
	assert.JSONEq(t, `[{"type": "http", "name": "rouse", "url": "http://gateway/mcp", "headers": [{"name": "Authorization", "value": "Bearer token"}]}]`,
		opened.Get("mcpServers").Raw)
	assert.JSONEq(t, `{"sessionId": "s1", "configId": "llm", "value": "some-model"}`, a.serve("session/set_config_option", object{}).Raw)
	a.prompted()
	a.complete()
	assert.Empty(t, c.events)
}

func TestAnAgentWithoutCapabilitiesRunsAndSaysWhatItLacks(t *testing.T) {
	c := newConversation(t)
	c.begin().complete()
	a := c.start()
	a.greet(object{})
	assert.Equal(t, "[]", a.serve("session/new", object{"sessionId": "s2"}).Get("mcpServers").Raw)
	a.prompted()
	a.complete()
	assert.Equal(t, []event.Topic{event.TopicAdapter, event.TopicContextLost}, c.topics())
}

func (c *conversation) resume() *agent {
	a := c.start()
	a.greet(allCapabilities)
	load := a.expect("session/load")
	require.Equal(c.t, "s1", load.Get("params.sessionId").Str)
	a.say("Old words.")
	a.finishCall("old", "completed", "Old output.")
	a.send(object{"id": load.Get("id").Value(), "result": nil})
	a.prompted()
	return a
}

func TestHistoryIsLoadedAndItsReplayIsNotRecorded(t *testing.T) {
	c := newConversation(t)
	c.begin().complete()
	a := c.resume()
	assert.Equal(t, "Do it.", a.prompt())
	a.say("New words.")
	a.complete()
	assert.Equal(t, []event.Event{event.Text{Text: "New words."}}, c.events)

	c.request.System = "Be thorough."
	a = c.resume()
	assert.Equal(t, "Be thorough.\n\nDo it.", a.prompt())
	a.complete()
}

func TestAnUnknownHistoryGivesOneFreshStart(t *testing.T) {
	c := newConversation(t)
	c.begin().complete()
	a := c.start()
	a.greet(allCapabilities)
	a.refuse(a.expect("session/load"), -32603, "No such session.")
	a.serve("session/new", object{"sessionId": "s1"})
	assert.Equal(t, "Be brief.\n\nDo it.", a.prompted())
	a.complete()
	assert.Equal(t, []event.Topic{event.TopicContextLost}, c.topics())

	c.resume().complete()
	assert.Empty(t, c.events)
}

func TestFailuresHaveACodeAndTheEndOfStandardError(t *testing.T) {
	write := func(line string) func(*agent) {
		return func(a *agent) { _, _ = io.WriteString(a.connection, line+"\n") } // The program may be killed first.
	}
	stopFor := func(reason string) func(*agent) { return func(a *agent) { a.answerTurn(object{"stopReason": reason}) } }
	for name, test := range map[string]struct {
		act  func(*agent)
		code fault.Code
		says string
	}{
		"an exit":              {func(*agent) {}, fault.ProcessLost, "code 7"},
		"garbage":              {write("Loading..."), fault.AdapterProtocol, "Loading..."},
		"JSON of another kind": {write(`{"type": "result"}`), fault.AdapterProtocol, "not JSON-RPC"},
		"a parse error":        {write(`{"jsonrpc": "2.0", "id": null, "error": {"code": -32700}}`), fault.AdapterProtocol, "not made"},
		"a malformed update":   {func(a *agent) { a.update("agent_message_chunk", object{"content": 1}) }, fault.AdapterProtocol, "malformed"},
		"a call with no id":    {func(a *agent) { a.finishCall("", "completed", "") }, fault.AdapterProtocol, "id"},
		"a line past the limit": {
			func(a *agent) { write(strings.Repeat("x", child.MaxLine+1))(a) }, fault.LimitExceeded, "64 MiB",
		},
		"an error":            {func(a *agent) { a.refuse(a.turn, -32603, "Out of luck.") }, fault.AdapterFailed, "Out of luck."},
		"no login":            {func(a *agent) { a.refuse(a.turn, -32000, "Log in.") }, fault.ProviderAuth, "Log in."},
		"its own limit":       {stopFor("max_turn_requests"), fault.LimitExceeded, "limit"},
		"an unasked cancel":   {stopFor("cancelled"), fault.AdapterFailed, "cancelled"},
		"an unknown stopping": {stopFor("bored"), fault.AdapterProtocol, "bored"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newConversation(t)
			a := c.begin()
			a.update("tool_call", object{"toolCallId": "c1", "title": "look"})
			test.act(a)
			err := a.exit()
			assert.Equal(t, test.code, fault.CodeOf(err))
			assert.ErrorContains(t, err, test.says)
			assert.ErrorContains(t, err, lastWords)
			assert.Equal(t, []event.Event{
				toolCall("c1", "look", `{}`), event.ToolResult{CallID: "c1", Output: "The call ended without a result.", IsError: true},
			}, c.events)
		})
	}
}

func TestAnotherVersionOfTheProtocolIsRefused(t *testing.T) {
	a := newConversation(t).start()
	a.serve("initialize", object{"protocolVersion": 2})
	assert.Equal(t, fault.AdapterProtocol, fault.CodeOf(a.exit()))
}

func TestAnAnswerThatTheModelCutShortIsExplained(t *testing.T) {
	for _, reason := range []string{"max_tokens", "refusal"} {
		t.Run(reason, func(t *testing.T) {
			c := newConversation(t)
			a := c.begin()
			a.answerTurn(object{"stopReason": reason})
			require.NoError(t, a.exit())
			assert.Equal(t, []event.Topic{event.TopicModelStop}, c.topics())
		})
	}
}

func TestAProgramThatNeverExitsHasStillFinished(t *testing.T) {
	a := newConversation(t).begin()
	a.endTurn()
	assert.NoError(t, <-a.outcome)
}

var errStopped = errors.New("stopped")

func TestStopCancelsTheTurnAndThenClosesTheInput(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	a.stop(errStopped)
	assert.Equal(t, "s1", a.expect("session/cancel").Get("params.sessionId").Str)
	a.say("Stopping.")
	a.answerTurn(object{"stopReason": "cancelled"})
	_, err := a.input.ReadByte()
	assert.Equal(t, io.EOF, err)
	assert.Equal(t, errStopped, a.exit())
	assert.Equal(t, []event.Event{event.Text{Text: "Stopping."}}, c.events)
}

func TestStopEndsAProgramThatReadsNothing(t *testing.T) {
	c := newConversation(t)
	c.request.Prompt = strings.Repeat("x", 16<<20)
	a := c.start()
	a.greet(allCapabilities)
	a.serve("session/new", object{"sessionId": "s1"})
	_, err := a.input.Peek(1)
	require.NoError(t, err)
	a.stop(errStopped)
	assert.Equal(t, errStopped, <-a.outcome)
}

func TestAFailingSinkEndsTheRun(t *testing.T) {
	c := newConversation(t)
	full := errors.New("full")
	c.beforeEmit = func() error { return full }
	a := c.begin()
	a.say("Hello.")
	assert.ErrorIs(t, a.exit(), full)
}

func TestUsageIsReportedOnceAndOnlyWithAnOwnLogin(t *testing.T) {
	c := newConversation(t)
	spend := func(a *agent, usage object, totals ...float64) []domain.Usage {
		for _, total := range totals {
			a.update("usage_update", object{"used": 1, "size": 9, "cost": object{"amount": total, "currency": "USD"}})
		}
		a.answerTurn(object{"stopReason": "end_turn", "usage": usage})
		require.NoError(t, a.exit())
		assert.Empty(t, c.events)
		reported := c.reported
		c.reported = nil
		return reported
	}
	apart := object{"inputTokens": 60, "cachedReadTokens": 40, "outputTokens": 5, "totalTokens": 105}
	included := object{"inputTokens": 100, "cachedReadTokens": 40, "outputTokens": 5, "totalTokens": 105}
	tokens := domain.Tokens{InputTokens: 60, CacheReadTokens: 40, OutputTokens: 5}
	assert.Empty(t, spend(c.begin(), apart, 0.25))

	c.request.Child.ModelURL, c.request.Child.ModelKind = "", ""
	assert.Equal(t, []domain.Usage{{CostMicros: 500_000, Priced: true}, {Tokens: tokens, Priced: true}}, spend(c.resume(), apart, 0.75, 0.75))
	a := c.resume()
	assert.NotContains(t, strings.Join(a.env, " "), "API_KEY")
	assert.Equal(t, []domain.Usage{{Tokens: tokens}}, spend(a, included, 0))
}
