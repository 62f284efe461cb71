package claude

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/event"
	"rouse/runtime/model"
)

func TestTextIsEmittedOnceAndASubagentsNever(t *testing.T) {
	c := newWorld(t).start()
	require.NoError(t, c.end(
		"", `{"type":"novel","message":7,"error":{}}`,
		begins("m1"), delta(0, "thinking", "Hm."), whole("m1", "thinking", "Hm."),
		inSubagent(begins("s1")), inSubagent(delta(0, "text", "aside")), inSubagent(whole("s1", "text", "aside")),
		delta(1, "text", "a\x00"), delta(1, "text", "b"), whole("m1", "text", "a\x00b"),
		whole("unstreamed", "text", "c"), success,
	))
	assert.Equal(t, []event.Event{event.Thinking{Text: "Hm."}, event.Text{Text: "a\uFFFD"}, event.Text{Text: "b"}, event.Text{Text: "c"}}, c.emitted())
}

func TestOnlyAbandonedBlocksAreDiscarded(t *testing.T) {
	c := newWorld(t).start()
	require.NoError(t, c.end(
		begins("m1"), delta(0, "text", "Kept, "), whole("m1", "text", "Kept, "), delta(1, "text", "lo"), delta(1, "text", "st"), abandons(1),
		whole("m1", "text", "and whole."), success,
	))
	assert.Equal(t, &event.Range{From: 2, To: 3}, c.emitted()[3].(event.Debug).Discard)
	assert.Equal(t, "Kept, and whole.", c.lastWords())
}

func TestLongLinesArriveWhole(t *testing.T) {
	c := newWorld(t).start()
	small, large := strings.Repeat("s", 70<<10), strings.Repeat("l", 11<<20)
	require.NoError(t, c.end(begins("m1"), delta(0, "text", small), delta(0, "text", large), success))
	assert.True(t, slices.Equal([]event.Event{event.Text{Text: small}, event.Text{Text: large}}, c.emitted()))
}

func TestALinePastTheLimitFailsTheRun(t *testing.T) {
	err := newWorld(t).start().end(strings.Repeat("x", child.MaxLine+1<<20), success)
	assert.Equal(t, fault.LimitExceeded, fault.CodeOf(err))
	assert.ErrorContains(t, err, lastWords)
}

func TestFailuresHaveACodeAndTheEndOfStandardError(t *testing.T) {
	api := func(cause string, status int) string {
		return fmt.Sprintf(`{"type":"assistant","is_api_error_message":true,"error":%q,"message":{"id":"x","content":"API Error"}}
			{"type":"result","subtype":"success","is_error":true,"terminal_reason":"api_error","api_error_status":%d}`, cause, status)
	}
	for title, test := range map[string]struct {
		output string
		want   fault.Code
	}{
		"prose":                {"Welcome!", fault.AdapterProtocol},
		"JSON with no type":    {"[1]", fault.AdapterProtocol},
		"half a line":          {`{"type":"result","subtype":"success"`, fault.AdapterProtocol},
		"a misshapen result":   {`{"type":"result","subtype":"success","is_error":"yes"}`, fault.AdapterProtocol},
		"no result":            {begins("m1"), fault.ProcessLost},
		"its own failure":      {`{"type":"result","subtype":"error_during_execution","errors":["broken"]}`, fault.AdapterFailed},
		"a full context":       {`{"type":"result","subtype":"success","is_error":true,"terminal_reason":"prompt_too_long","api_error_status":400}`, fault.ContextOverflow},
		"a key refused twice":  {`{"type":"system","subtype":"api_retry","attempt":2,"error_status":401}`, fault.ProviderAuth},
		"no login":             {api("authentication_failed", 0), fault.ProviderAuth},
		"status 403":           {api("unknown", 403), fault.ProviderAuth},
		"status 404":           {api("unknown", 404), fault.ProviderRejected},
		"status 429":           {api("rate_limit", 429), fault.ProviderRateLimited},
		"status 529":           {api("server_error", 529), fault.ProviderUnavailable},
		"a dropped connection": {api("unknown", 0), fault.ProviderUnavailable},
	} {
		t.Run(title, func(t *testing.T) {
			c := newWorld(t).start()
			err := c.end(test.output)
			assert.Equal(t, test.want, fault.CodeOf(err), err)
			assert.ErrorContains(t, err, lastWords)
			assert.Empty(t, c.lastWords())
		})
	}
}

func TestALongWaitIsLeftToTheServer(t *testing.T) {
	err := newWorld(t).start().end(`{"type":"system","subtype":"api_retry","attempt":1,"error_status":429,"retry_delay_ms":3600000}`)
	assert.Equal(t, fault.ProviderRateLimited, fault.CodeOf(err))
	failure, ok := errors.AsType[*model.Error](err)
	require.True(t, ok)
	assert.Equal(t, time.Hour, failure.RetryAfter)
}

func TestACLIThatNeverExitsAfterItsResultHasFinished(t *testing.T) {
	c := newWorld(t).start()
	c.print(success, "and then some noise")
	assert.NoError(t, <-c.ended)
}

func TestStopInterruptsAndThenClosesTheInput(t *testing.T) {
	c := newWorld(t).start()
	stopped := fault.New(fault.Stopped, "stopped")
	c.stop(stopped)
	assert.Equal(t, "interrupt", c.read().Get("request.subtype").Str)
	c.print(begins("m1"), delta(0, "text", "So far"), `{"type":"result","subtype":"error_during_execution","is_error":true}`)
	_, err := c.input.ReadByte()
	require.ErrorIs(t, err, io.EOF)
	assert.Equal(t, stopped, c.end())
	assert.Equal(t, "So far", c.lastWords())
}

func TestStopEndsACLIThatIgnoresIt(t *testing.T) {
	c := newWorld(t).start()
	stopped := fault.New(fault.Stopped, "stopped")
	c.stop(stopped)
	assert.Equal(t, stopped, <-c.ended)
}

func TestARunOutlastsItsResultUntilSteeringIsAnswered(t *testing.T) {
	c := newWorld(t).start()
	var deliveredAfter string
	c.steers <- adapter.Steer{Text: "Also this.", Delivered: func() error {
		deliveredAfter = c.lastWords()
		return nil
	}}
	message := c.read()
	assert.Equal(t, "Also this.", message.Get("message.content.0.text").Str)
	c.print(whole("m1", "text", "First."), success)
	c.take(message)
	require.NoError(t, c.end(whole("m2", "text", "Second."), success))
	assert.Equal(t, "First.", deliveredAfter)
	assert.Equal(t, "First.\n\nSecond.", c.lastWords())
	assert.Empty(t, c.notes(event.TopicSteering), "the dispatcher says that it was delivered")
}

func TestSteeringThatWasNeverTakenIsNotDelivered(t *testing.T) {
	c := newWorld(t).start()
	delivered := false
	c.steers <- adapter.Steer{Text: "Also this.", Delivered: func() error {
		delivered = true
		return nil
	}}
	c.read()
	assert.Equal(t, fault.ProcessLost, fault.CodeOf(c.end(success)))
	assert.False(t, delivered)
}

func TestALostHistoryGetsOneFreshStart(t *testing.T) {
	const unknown = `{"type":"result","subtype":"error_during_execution","is_error":true}`
	w := newWorld(t)
	first := w.start()
	assert.NotContains(t, first.args, "--resume")
	first.take(first.prompt)
	require.NoError(t, first.end(success))

	resumed := w.start()
	assert.Equal(t, []string{"--resume", historyID}, resumed.args[len(resumed.args)-2:])
	resumed.print(unknown)
	fresh := w.launched()
	assert.NotContains(t, fresh.args, "--resume")
	assert.Equal(t, "Begin.", fresh.prompt.Get("message.content.0.text").Str)
	assert.Equal(t, fault.AdapterFailed, fault.CodeOf(fresh.end(unknown)))
	assert.Len(t, w.notes(event.TopicContextLost), 1)
}

func TestAStoredHistoryIDCannotBecomeAFlag(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, os.WriteFile(filepath.Join(w.req.Child.StateDir, historyFile), []byte("--bare"), 0o600))
	c := w.start()
	assert.NotContains(t, c.args, "--bare")
	assert.NoError(t, c.end(success))
}

func TestUsageIsReportedOnlyForAnOwnLogin(t *testing.T) {
	const result = `{"type":"result","subtype":"success","total_cost_usd":9,"modelUsage":{"known":{"inputTokens":999}},"model_usage_since_last_result":{` +
		`"known":{"inputTokens":1,"outputTokens":2,"cacheReadInputTokens":3,"cacheCreationInputTokens":4,"costUSD":0.0012200000000000002,"costBasis":"list"},` +
		`"idle":{},"novel":{"inputTokens":5,"costUSD":1,"costBasis":"unknown"}}}`
	for modelURL, want := range map[string]map[string]domain.Usage{
		"http://gateway.test": {},
		"": {
			"known": {Tokens: domain.Tokens{InputTokens: 1, OutputTokens: 2, CacheReadTokens: 3, CacheWriteTokens: 4}, CostMicros: 1220, Priced: true},
			"novel": {Tokens: domain.Tokens{InputTokens: 5}},
		},
	} {
		t.Run(modelURL, func(t *testing.T) {
			w, reported := newWorld(t), map[string]domain.Usage{}
			w.req.Child.ModelURL = modelURL
			w.req.Child.Report = func(model string, usage domain.Usage) error {
				reported[model] = usage
				return nil
			}
			require.NoError(t, w.start().end(result))
			assert.Equal(t, want, reported)
		})
	}
}
