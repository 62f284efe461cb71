package harness_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/adapter/harness"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/tool"
	"rouse/test/scripted"
)

func TestBadCallsBecomeErrorResults(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addTool("echo", true, echo)
		f.addTool("crash", false, func(context.Context, json.RawMessage, func(string)) tool.Result { panic("boom") })
		require.NoError(t, f.play(scripted.Turn{Calls: []scripted.Call{
			{Name: "no such"}, {Name: ""}, {Name: "echo", RawArgs: `{"a":`}, {Name: "echo", RawArgs: `[1]`}, {Name: "crash"},
		}}, scripted.Turn{Text: "done"}))

		results := f.server.Requests()[1].ToolResults
		for i, says := range []string{"The tools are: echo, crash", "no tool named", "JSON object", "JSON object", "boom"} {
			assert.Contains(t, results[i].Output, says)
		}
		for _, result := range all[event.ToolResult](f.events) {
			assert.True(t, result.IsError)
		}
		assert.JSONEq(t, `{"unparsed":"{\"a\":"}`, string(all[event.ToolCall](f.events)[2].Arguments))
	})
}

func TestReusedCallIDsAreNotRun(t *testing.T) {
	f := newFixture(t, domain.ProviderAnthropic)
	f.addTool("echo", false, echo)
	same := scripted.Call{ID: "same", Name: "echo"}
	require.NoError(t, f.play(scripted.Turn{Calls: []scripted.Call{same, same}}, scripted.Turn{Calls: []scripted.Call{same}}, scripted.Turn{Text: "done"}))
	var failed []bool
	for _, result := range f.server.Requests()[2].ToolResults {
		failed = append(failed, result.IsError)
	}
	assert.Equal(t, []bool{false, true, true}, failed)
}

// asking is a provider that calls its tools once, with no network, so that they can run on a fake clock.
type asking []string

func (names asking) Stream(_ context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	reply := &model.Reply{}
	if len(req.Messages) == 1 {
		for _, name := range names {
			reply.Message.Parts = append(reply.Message.Parts, model.ToolCall{ID: model.NewCallID(), Name: name})
		}
	}
	return func(yield func(model.Chunk, error) bool) { yield(model.Chunk{Reply: reply}, nil) }
}

func TestOnlyConsecutiveReadsRunTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, start := newFixture(t, ""), time.Now()
		takeASecond := func(context.Context, json.RawMessage, func(string)) tool.Result {
			began := time.Since(start)
			time.Sleep(time.Second)
			return tool.Result{Output: began.String()}
		}
		f.addTool("read", true, takeASecond)
		f.addTool("write", false, takeASecond)
		f.provider = append(slices.Repeat(asking{"read"}, 9), "write", "write", "read", "read")
		require.NoError(t, f.run(harness.Options{}))

		began := map[string]string{}
		for _, result := range all[event.ToolResult](f.events) {
			began[result.CallID] = result.Output
		}
		var inCallOrder []string
		for _, call := range all[event.ToolCall](f.events) {
			inCallOrder = append(inCallOrder, began[call.CallID])
		}
		assert.Equal(t, append(slices.Repeat([]string{"0s"}, 8), "1s", "2s", "3s", "4s", "4s"), inCallOrder)
	})
}

func TestStopGivesEveryCallAResult(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addTool("wait", false, func(ctx context.Context, _ json.RawMessage, _ func(string)) tool.Result {
			f.stop(errStopped)
			<-ctx.Done()
			return tool.Result{Output: "interrupted", IsError: true}
		})
		assert.Same(t, errStopped, f.play(calling("wait", "wait")))
		results := all[event.ToolResult](f.events)
		require.Len(t, results, 2)
		assert.Equal(t, "interrupted", results[0].Output)
		assert.Contains(t, results[1].Output, "not run")
		assert.Len(t, f.server.Requests(), 1)
	})
}

func TestFailingSinkStopsTheTools(t *testing.T) {
	f := newFixture(t, domain.ProviderOpenAI)
	full := errors.New("disk full")
	f.onEmit = func(e event.Event) error {
		if e.Kind() == event.KindToolResult {
			return full
		}
		return nil
	}
	var started atomic.Int32
	f.addTool("work", false, func(ctx context.Context, _ json.RawMessage, progress func(string)) tool.Result {
		started.Add(1)
		progress("output")
		<-ctx.Done()
		return tool.Result{}
	})
	assert.Same(t, full, f.play(calling("work", "work")))
	assert.EqualValues(t, 1, started.Load())
}
