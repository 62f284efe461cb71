package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/model"
	"rouse/runtime/model/anthropic"
	"rouse/runtime/model/openai"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type vendor struct {
	kind domain.ProviderKind
	new  func(model.Endpoint) model.Provider
}

var (
	messagesAPI = vendor{domain.ProviderAnthropic, anthropic.New}
	chatAPI     = vendor{domain.ProviderOpenAI, openai.New}
)

func eachVendor(t *testing.T, test func(*testing.T, vendor)) {
	for _, v := range []vendor{messagesAPI, chatAPI} {
		t.Run(string(v.kind), func(t *testing.T) { test(t, v) })
	}
}

func (v vendor) serve(t *testing.T, turns ...scripted.Turn) (*scripted.Server, model.Endpoint) {
	server := scripted.Start(t, scripted.Turns(turns...))
	return server, model.Endpoint{BaseURL: server.BaseURL(v.kind), Authorize: scripted.Authorize(v.kind, scripted.Key)}
}

// outcome is a whole stream.
type outcome struct {
	text, thinking string
	tokens         *domain.Tokens
	reply          *model.Reply
	err            error
}

func (v vendor) ask(t *testing.T, endpoint model.Endpoint, req model.Request) (out outcome) {
	for chunk, err := range v.new(endpoint).Stream(t.Context(), req) {
		require.True(t, out.reply == nil && out.err == nil, "the stream went on after its end")
		out.text += chunk.Text
		out.thinking += chunk.Thinking
		if chunk.Tokens != nil {
			out.tokens = chunk.Tokens
		}
		out.reply, out.err = chunk.Reply, err
	}
	return out
}

func (v vendor) play(t *testing.T, turn scripted.Turn) outcome {
	_, endpoint := v.serve(t, turn)
	return v.ask(t, endpoint, question())
}

func (o outcome) failure(t *testing.T, code fault.Code) *model.Error {
	t.Helper()
	var failure *model.Error
	require.ErrorAs(t, o.err, &failure)
	assert.Equal(t, code, fault.CodeOf(o.err), failure.Message)
	assert.NotContains(t, failure.Message, scripted.Key)
	return failure
}

const readSchema = `{"type":"object","properties":{"path":{"type":"string"}},"additionalProperties":false}`

func question() model.Request {
	return model.Request{
		Model:    "test-model",
		System:   "Be brief.",
		Messages: []model.Message{{Parts: []model.Part{model.Text{Text: "Hello"}}}},
		Tools:    []model.ToolSpec{{Name: "read", Description: "Reads.", Schema: json.RawMessage(readSchema)}},
	}
}

// answered extends req by a reply and a result for each of its calls.
func answered(req model.Request, reply *model.Reply, output string) model.Request {
	var results model.Message
	for _, call := range reply.Message.Calls() {
		results.Parts = append(results.Parts, model.ToolResult{CallID: call.ID, Output: output, IsError: output == ""})
	}
	req.Messages = append(req.Messages, reply.Message, results)
	return req
}

func TestAnswerStreamsWithItsUsage(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		tokens := domain.Tokens{InputTokens: 11, OutputTokens: 22, CacheReadTokens: 330, CacheWriteTokens: 44}
		server, endpoint := v.serve(t, scripted.Turn{Thinking: "hm", Deltas: []string{"Hé", "llo\n"}, Tokens: tokens})
		req := question()
		req.System = strings.Repeat("long <system> ", 20_000)
		out := v.ask(t, endpoint, req)

		require.NoError(t, out.err)
		assert.Equal(t, "Héllo\n", out.text)
		assert.Equal(t, "hm", out.thinking)
		assert.Equal(t, &tokens, out.tokens)
		assert.Equal(t, tokens, server.Served())
		assert.Equal(t, model.Text{Text: "Héllo\n"}, out.reply.Message.Parts[1])
		got := server.Requests()[0]
		assert.Equal(t, []any{"test-model", req.System, "Hello", []string{"read"}}, []any{got.Model, got.System, got.Prompt, got.Tools})
		assert.Contains(t, string(got.Body), ":"+readSchema)
	})
}

func TestRepliesAreAcceptedBack(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		server, endpoint := v.serve(t, scripted.Turn{RedactedThinking: true, Thinking: "plan", Text: "\n", Calls: []scripted.Call{
			{ID: "a", Name: "read", Args: map[string]string{"path": "é"}},
			{ID: "b", Name: "read", RawArgs: `{"path":`},
		}}, scripted.Turn{Text: "done"})
		first := v.ask(t, endpoint, question())
		require.NoError(t, first.err)
		assert.Equal(t, []model.ToolCall{
			{ID: "a", Name: "read", Arguments: `{"path":"é"}`},
			{ID: "b", Name: "read", Arguments: `{"path":`},
		}, first.reply.Message.Calls())

		for _, output := range []string{"contents", ""} {
			second := v.ask(t, endpoint, answered(question(), first.reply, output))
			require.NoError(t, second.err)
			assert.Equal(t, "done", second.text)
		}
		replay := server.Requests()[1]
		assert.Equal(t, []scripted.ToolResult{{CallID: "a", Output: "contents"}, {CallID: "b", Output: "contents"}}, replay.ToolResults)
		assert.Contains(t, string(replay.Body), `"plan"`)
		assert.Equal(t, v.kind == domain.ProviderAnthropic, strings.Contains(string(replay.Body), "redacted_thinking"))
	})
}

func TestUnusualEndsAreReported(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		assert.True(t, v.play(t, scripted.Turn{Text: "a", Stop: scripted.Truncated}).reply.Truncated)
		assert.True(t, v.play(t, scripted.Turn{Stop: scripted.Refused}).reply.Refused)
		assert.True(t, v.play(t, scripted.Turn{}).reply.Message.Empty())
	})
}

func TestMissingUsageIsNotZeroUsage(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		out := v.play(t, scripted.Turn{Text: "a", NoUsage: true})
		require.NoError(t, out.err)
		assert.Nil(t, out.tokens)
	})
}

func TestCancellingOrLeavingEndsAHeldStream(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		_, endpoint := v.serve(t, scripted.Turn{Text: "a", Hold: make(chan struct{})})
		for chunk, err := range v.new(endpoint).Stream(t.Context(), question()) {
			require.NoError(t, err)
			if chunk.Text != "" {
				break
			}
		}

		stopped := errors.New("stopped")
		ctx, cancel := context.WithCancelCause(t.Context())
		defer cancel(nil)
		var last error
		for chunk, err := range v.new(endpoint).Stream(ctx, question()) {
			if last = err; chunk.Text != "" {
				cancel(stopped)
			}
		}
		assert.Same(t, stopped, last)
	})
}

func TestProcessEnvironmentIsIgnored(t *testing.T) {
	decoy := scripted.Start(t, scripted.Turns(scripted.Turn{}))
	for _, prefix := range []string{"ANTHROPIC_", "OPENAI_"} {
		for _, name := range []string{"API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "PROFILE"} {
			t.Setenv(prefix+name, "from-the-environment")
		}
		t.Setenv(prefix+"CUSTOM_HEADERS", "X-Extra: from-the-environment")
		t.Setenv(prefix+"BASE_URL", decoy.URL)
	}
	eachVendor(t, func(t *testing.T, v vendor) {
		server, endpoint := v.serve(t, scripted.Turn{Text: "a"})
		require.NoError(t, v.ask(t, endpoint, question()).err)
		endpoint.Authorize = nil
		assert.Contains(t, v.ask(t, endpoint, question()).failure(t, fault.ProviderAuth).Message, "no API key")

		requests := server.Requests()
		require.Len(t, requests, 2)
		for _, req := range requests {
			for name, values := range req.Header {
				assert.NotContains(t, values[0], "from-the-environment", name)
			}
		}
		assert.NotContains(t, requests[1].Header, "Authorization")
		assert.NotContains(t, requests[1].Header, "X-Api-Key")

		var host string
		v.ask(t, model.Endpoint{Client: failingClient(func(req *http.Request) error {
			host = req.URL.Host
			return errors.New("not sent")
		})}, question())
		assert.Equal(t, "api."+strings.ToLower(string(v.kind))+".com", host)
	})
	assert.Empty(t, decoy.Requests())
}

// failingTransport sends nothing anywhere.
type failingTransport func(*http.Request) error

func (f failingTransport) RoundTrip(req *http.Request) (*http.Response, error) { return nil, f(req) }

func failingClient(f failingTransport) *http.Client { return &http.Client{Transport: f} }
