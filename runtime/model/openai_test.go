package model_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/scripted"
)

const (
	finish = `{"choices":[{"delta":{},"finish_reason":"stop"}]}`
	hi     = `{"choices":[{"delta":{"content":"hi"}}]}`
)

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

func callChunk(fragments string) string {
	return `{"choices":[{"delta":{"tool_calls":[` + fragments + `]}}]}`
}

func TestCompatibleStreamsGiveTheSameText(t *testing.T) {
	for name, raw := range map[string]string{
		"no closing marker":  events(hi, finish),
		"no finish reason":   events(hi, "[DONE]"),
		"no last blank line": strings.TrimSpace(events(hi, finish)),
		"empty choices":      events(`{"choices":[]}`, hi, `{"choices":null}`, "", finish),
		"nulls":              events(`{"error":null,"usage":null,"choices":[{"delta":{"content":"hi","tool_calls":null}}]}`, finish),
		"zero usage":         events(hi, finish, `{"usage":{"prompt_tokens":0,"completion_tokens":0}}`),
		"comments":           ": waiting\n\n" + events(hi) + ": still\n\nevent: ping\ndata: beat\n\n" + events(finish),
		"CRLF and a BOM":     "\uFEFF" + strings.ReplaceAll(events(hi, finish), "\n", "\r\n"),
		"no space":           strings.ReplaceAll(events(hi, "[DONE]"), "data: ", "data:"),
	} {
		t.Run(name, func(t *testing.T) {
			out := chatAPI.play(t, scripted.Turn{Raw: raw, Header: http.Header{"Content-Type": {"application/json"}}})
			require.NoError(t, out.err)
			assert.Equal(t, "hi", out.text)
			assert.Nil(t, out.tokens)
		})
	}
}

func TestCompatibleStreamsGiveTheSameCalls(t *testing.T) {
	const (
		wholeA = `"function":{"name":"read","arguments":"{\"p\":1}"}}`
		wholeB = `"function":{"name":"read","arguments":"{\"p\":2}"}}`
		head   = `"function":{"name":"read","arguments":"{\"p\":"}}`
		tailA  = `"function":{"arguments":"1}"}}`
		tailB  = `"function":{"arguments":"2}"}}`
	)
	for name, fragments := range map[string][]string{
		"one chunk":          {`{"index":0,"id":"a",` + wholeA + `,{"index":1,"id":"b",` + wholeB},
		"interleaved":        {`{"index":0,"id":"a",` + head, `{"index":1,"id":"b",` + head, `{"index":0,` + tailA, `{"index":1,` + tailB},
		"no index":           {`{"id":"a",` + head, `{` + tailA, `{"id":"b",` + head, `{` + tailB},
		"interleaved by id":  {`{"id":"a",` + head, `{"id":"b",` + head, `{"id":"a",` + tailA, `{"id":"b",` + tailB},
		"one index":          {`{"index":0,"id":"a",` + head, `{"index":0,` + tailA, `{"index":0,"id":"b",` + head, `{"index":0,` + tailB},
		"no id":              {`{"index":0,` + wholeA, `{"index":1,` + wholeB},
		"one id":             {`{"index":0,"id":"a",` + wholeA, `{"index":1,"id":"a",` + wholeB},
		"neither":            {`{` + wholeA, `{` + wholeB},
		"an id per fragment": {`{"index":0,"id":"a",` + head, `{"index":0,"id":"x",` + tailA, `{"index":1,"id":"b",` + wholeB},
		"name repeated":      {`{"index":0,"id":"a",` + head, `{"index":0,"id":"a","function":{"name":"read","arguments":"1}"}}`, `{"index":1,` + wholeB},
		"call repeated":      {`{"index":0,"id":"a",` + wholeA, `{"index":0,"id":"a",` + wholeA, `{"index":1,"id":"b",` + wholeB},
		"object arguments":   {`{"id":"a","function":{"name":"read","arguments":{"p":1}}}`, `{"id":"b",` + wholeB},
	} {
		t.Run(name, func(t *testing.T) {
			var chunks []string
			for _, fragment := range fragments {
				chunks = append(chunks, callChunk(fragment))
			}
			_, endpoint := chatAPI.serve(t, scripted.Turn{Raw: events(append(chunks, finish)...)})
			req := question()
			// The later rounds repeat ids that the history holds, which the server would refuse.
			for range 3 {
				out := chatAPI.ask(t, endpoint, req)
				require.NoError(t, out.err)
				var got []string
				for _, call := range out.reply.Message.Calls() {
					got = append(got, call.Name+call.Arguments)
				}
				require.Equal(t, []string{`read{"p":1}`, `read{"p":2}`}, got)
				req = answered(req, out.reply, "ok")
			}
		})
	}
}

func TestOpenAIUsageIsCountedOnce(t *testing.T) {
	const total = `{"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":18,"prompt_tokens_details":{"cached_tokens":6}}}`
	out := chatAPI.play(t, scripted.Turn{Raw: events(hi, `{"usage":{"prompt_tokens":10,"completion_tokens":1}}`, total, total, finish)})
	require.NoError(t, out.err)
	assert.Equal(t, &domain.Tokens{InputTokens: 4, CacheReadTokens: 6, OutputTokens: 8}, out.tokens)
}

func TestOpenAIReturnsReasoningAndSignaturesAsTheyCame(t *testing.T) {
	server, endpoint := chatAPI.serve(t, scripted.Turn{Raw: events(
		`{"choices":[{"delta":{"reasoning":"plan"}}]}`,
		callChunk(`{"id":"a","function":{"name":"read"},"extra_content":{"google":{"thought_signature":"s"}}}`), finish,
	)}, scripted.Turn{})
	first := chatAPI.ask(t, endpoint, question())
	require.Equal(t, "plan", first.thinking)
	require.NoError(t, chatAPI.ask(t, endpoint, answered(question(), first.reply, "ok")).err)
	body := string(server.Requests()[1].Body)
	assert.Contains(t, body, `"reasoning":"plan"`)
	assert.Contains(t, body, `"extra_content":{"google":{"thought_signature":"s"}}`)
	assert.NotContains(t, body, "reasoning_content")
}

func TestOpenAIStreamWithoutAnAnswerFails(t *testing.T) {
	assert.True(t, chatAPI.play(t, scripted.Turn{Raw: events("[DONE]")}).failure(t, fault.ProviderMalformed).Retry)
	assert.True(t, chatAPI.play(t, scripted.Turn{Raw: events(hi, `{"choices":[{"finish_reason":"error"}]}`)}).failure(t, fault.ProviderUnavailable).Retry)
}

func TestOpenAIEffortSuitsTheModel(t *testing.T) {
	for _, c := range []struct {
		model  string
		effort domain.Effort
		want   string
	}{
		{"gpt-5.2", "", "medium"},
		{"o3", domain.EffortHigh, "high"},
		{"o3", domain.EffortNone, "low"},
		{"gpt-4o", domain.EffortHigh, ""},
		{"gpt-5.4", domain.EffortHigh, ""},
		{"gpt-5.6-sol", "", "none"},
		{"local", "", ""},
		{"local", domain.EffortNone, ""},
		{"local", domain.EffortLow, "low"},
	} {
		server, endpoint := chatAPI.serve(t, scripted.Turn{})
		req := question()
		req.Model, req.Effort = c.model, c.effort
		require.NoError(t, chatAPI.ask(t, endpoint, req).err)
		var body struct {
			Effort string `json:"reasoning_effort"`
		}
		require.NoError(t, json.Unmarshal(server.Requests()[0].Body, &body))
		assert.Equal(t, c.want, body.Effort, "%s at %q", c.model, c.effort)
	}
}
