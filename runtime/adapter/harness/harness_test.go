package harness_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/tool"
	"rouse/test/scripted"
)

func TestLoopRunsToolsUntilTheModelStops(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addTool("work", false, func(_ context.Context, _ json.RawMessage, progress func(string)) tool.Result {
			assert.Len(t, all[event.ToolCall](f.events[:f.synced]), 1, "the call is stored before it runs")
			progress("half")
			return tool.Result{Output: "whole"}
		})
		require.NoError(t, f.play(
			scripted.Turn{Thinking: "plan", Deltas: []string{"a", "b"}, Calls: []scripted.Call{{ID: "c", Name: "work"}}},
			scripted.Turn{Text: "done", NoUsage: true},
		))
		assert.Equal(t, []event.Event{
			event.Thinking{Text: "plan"}, event.Text{Text: "a"}, event.Text{Text: "b"},
			event.ToolCall{CallID: "c", Name: "work", Arguments: json.RawMessage("{}")},
			event.ToolResult{CallID: "c", Output: "half", IsPartial: true},
			event.ToolResult{CallID: "c", Output: "whole"},
			event.Text{Text: "done"},
		}, f.events)
		assert.Equal(t, []scripted.ToolResult{{CallID: "c", Output: "whole"}}, f.server.Requests()[1].ToolResults)
	})
}

func TestSteeringIsTakenAtEachBoundaryAndOutlastsAStop(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addTool("echo", true, echo)
		f.steering = map[int][]string{0: {"First."}, 1: {"Second.", "Third."}, 2: {"Fourth."}}
		require.NoError(t, f.play(calling("echo"), scripted.Turn{}, scripted.Turn{Text: "done"}))
		assert.Equal(t, []bool{false, false, true, false, true}, f.boundaries)
		assert.Equal(t, []string{"First.", "Second.", "Third.", "Fourth."}, f.notes(event.TopicSteering))
		for i, order := range []string{`Work\..*First`, `First.*Second.*Third`, `Third.*Fourth`} {
			assert.Regexp(t, order, string(f.server.Requests()[i].Body))
		}
	})
}

func TestTruncatedAnswerIsContinued(t *testing.T) {
	eachVendor(t, func(t *testing.T, f *fixture) {
		f.addTool("echo", true, echo)
		cutCall := calling("echo", "echo")
		cutCall.Stop = scripted.Truncated
		require.NoError(t, f.play(
			scripted.Turn{Thinking: "long", Stop: scripted.Truncated},
			scripted.Turn{Text: "one ", Stop: scripted.Truncated},
			cutCall,
			scripted.Turn{Text: "two"},
		))
		assert.Equal(t, "one two", f.answer())
		assert.Len(t, all[event.Debug](f.events), 3)
		results := f.server.Requests()[3].ToolResults
		assert.Equal(t, "{}", results[0].Output)
		assert.Contains(t, results[1].Output, "output limit")
	})
}

func TestUnusualEndsAreExplained(t *testing.T) {
	for name, c := range map[string]struct {
		turn     scripted.Turn
		code     fault.Code
		requests int
	}{
		"empty":            {scripted.Turn{}, "", 1},
		"refused":          {scripted.Turn{Stop: scripted.Refused, Calls: calling("echo").Calls}, fault.ProviderRejected, 1},
		"always truncated": {scripted.Turn{Text: "a", Stop: scripted.Truncated}, fault.LimitExceeded, 4},
	} {
		t.Run(name, func(t *testing.T) {
			eachVendor(t, func(t *testing.T, f *fixture) {
				if err := f.play(c.turn); c.code == "" {
					require.NoError(t, err)
				} else {
					assert.Equal(t, c.code, fault.CodeOf(err))
				}
				assert.Len(t, f.server.Requests(), c.requests)
				assert.Equal(t, event.TopicModelStop, f.events[len(f.events)-1].(event.Debug).Topic)
				assert.Empty(t, all[event.ToolCall](f.events))
			})
		})
	}
}
