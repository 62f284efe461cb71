package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/model"
	"rouse/test/scripted"
)

func TestAnthropicThinkingSuitsTheModel(t *testing.T) {
	const adaptive = `{"type":"adaptive","display":"summarized"}`
	for _, c := range []struct {
		model            string
		effort           domain.Effort
		thinking, output string
	}{
		{"claude-sonnet-5", "", adaptive, ""},
		{"claude-opus-4-6", domain.EffortLow, adaptive, "low"},
		{"claude-sonnet-5", domain.EffortNone, `{"type":"disabled"}`, ""},
		{"claude-fable-5", domain.EffortNone, adaptive, "low"},
		{"claude-opus-4-5", "", `{"type":"enabled","budget_tokens":8192}`, ""},
		{"claude-opus-4-1-20250805", domain.EffortHigh, `{"type":"enabled","budget_tokens":16000}`, ""},
		{"claude-sonnet-99", domain.EffortHigh, adaptive, "high"},
		{"local", domain.EffortLow, `{"type":"enabled","budget_tokens":2048}`, ""},
		{"local", "", "null", ""},
		{"local", domain.EffortNone, "null", ""},
	} {
		t.Run(c.model+" "+string(c.effort), func(t *testing.T) {
			server, endpoint := messagesAPI.serve(t, scripted.Turn{})
			req := question()
			req.Model, req.Effort = c.model, c.effort
			require.NoError(t, messagesAPI.ask(t, endpoint, req).err)
			var body struct {
				Thinking any
				Output   struct{ Effort string } `json:"output_config"`
			}
			require.NoError(t, json.Unmarshal(server.Requests()[0].Body, &body))
			thinking, err := json.Marshal(body.Thinking)
			require.NoError(t, err)
			assert.JSONEq(t, c.thinking, string(thinking))
			assert.Equal(t, c.output, body.Output.Effort)
		})
	}
}

func TestAnthropicCacheBreakpointsFollowTheTail(t *testing.T) {
	server, endpoint := messagesAPI.serve(t, scripted.Turn{Calls: []scripted.Call{{Name: "read"}}})
	req := question()
	for range 4 {
		out := messagesAPI.ask(t, endpoint, req)
		require.NoError(t, out.err)
		req = answered(req, out.reply, "contents")
	}
	var body struct {
		System, Tools json.RawMessage
		Messages      []json.RawMessage
	}
	require.NoError(t, json.Unmarshal(server.Requests()[3].Body, &body))
	assert.Contains(t, string(body.System), "cache_control")
	assert.Contains(t, string(body.Tools), "cache_control")
	var marked []int
	for i, message := range body.Messages {
		if strings.Contains(string(message), "cache_control") {
			marked = append(marked, i)
		}
	}
	assert.Equal(t, []int{4, 6}, marked)
}

func TestAnthropicUsageIsARunningTotal(t *testing.T) {
	out := messagesAPI.play(t, scripted.Turn{Raw: events(
		`{"type":"message_start","message":{"usage":{"input_tokens":10,"cache_read_input_tokens":5,"output_tokens":1}}}`,
		`{"type":"a_future_event"}`,
		`{"type":"message_delta","delta":{},"usage":{"output_tokens":4}}`,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"input_tokens":null,"output_tokens":9}}`,
		`{"type":"message_delta","delta":{},"usage":{"output_tokens":9}}`,
		`{"type":"message_stop"}`,
	)})
	require.NoError(t, out.err)
	assert.Equal(t, &domain.Tokens{InputTokens: 10, CacheReadTokens: 5, OutputTokens: 9}, out.tokens)
}

func TestAnthropicLeavesOutThinkingThatWouldBeRefused(t *testing.T) {
	server, endpoint := messagesAPI.serve(t, scripted.Turn{})
	req := question()
	req.Messages = append(req.Messages, model.Message{FromModel: true, Parts: []model.Part{
		model.Thinking{Text: "unsigned"}, model.Text{Text: "kept"}, model.Thinking{Text: "trailing", Signature: "s"},
	}}, req.Messages[0])
	require.NoError(t, messagesAPI.ask(t, endpoint, req).err)
	assert.Contains(t, string(server.Requests()[0].Body), "kept")
}
