package gateway

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/openai/openai-go/v3"
	openaioption "github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/modelapi"
	"rouse/test/scripted"
)

const (
	messages    = "/models/v1/messages"
	completions = "/models/v1/chat/completions"
)

var (
	pathOf     = map[domain.ProviderKind]string{domain.ProviderAnthropic: messages, domain.ProviderOpenAI: completions}
	allClasses = domain.Tokens{InputTokens: 11, OutputTokens: 22, CacheReadTokens: 33, CacheWriteTokens: 44}
)

// ask is valid in both Anthropic's and OpenAI's protocol.
func ask(stream bool) string {
	return fmt.Sprintf(`{"model":"m","max_tokens":9,"stream":%t,"messages":[{"role":"user","content":"hi"}]}`, stream)
}

type charge struct {
	model  string
	tokens domain.Tokens
}

type modelDoor struct {
	*door
	provider *scripted.Server
	charges  record[charge]
	stages   record[modelapi.Stage]
	// charged gets a signal for each charge.
	charged                           chan struct{}
	network, capped, broke, signedOut atomic.Bool
}

func (m *modelDoor) Admit(_ context.Context, call modelapi.Call) ([]byte, func(modelapi.Outcome) error, error) {
	if m.capped.Load() {
		return nil, nil, fault.New(fault.CapReached, "the cap is reached")
	}
	return call.Body, func(outcome modelapi.Outcome) error {
		m.stages.add(outcome.Stage)
		if outcome.Stage < modelapi.Cut {
			return nil
		}
		m.charges.add(charge{call.Model, outcome.Tokens})
		m.charged <- struct{}{}
		if m.broke.Load() {
			return errors.New("the budget is spent")
		}
		return nil
	}, nil
}

func openModels(t *testing.T, kind domain.ProviderKind, baseURL string, adjust ...func(*limits)) *modelDoor {
	m := &modelDoor{charged: make(chan struct{}, 100)}
	transport := &http.Transport{}
	t.Cleanup(transport.CloseIdleConnections)
	m.door = open(t, Config{Models: &Models{
		Kind: kind, BaseURL: baseURL, Transport: transport,
		Authorize: func(_ context.Context, header http.Header) error {
			if m.signedOut.Load() {
				return errors.New("the login has expired")
			}
			header.Set("Authorization", "Bearer "+scripted.Key)
			return nil
		},
		Meter:         m,
		MayUseNetwork: func(context.Context) bool { return m.network.Load() },
	}}, adjust...)
	return m
}

func openScripted(t *testing.T, kind domain.ProviderKind, turn scripted.Turn, adjust ...func(*limits)) *modelDoor {
	provider := scripted.Start(t, scripted.Turns(turn))
	m := openModels(t, kind, provider.BaseURL(kind), adjust...)
	m.provider = provider
	return m
}

func startServer(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// streamUntil returns once text has arrived, with the rest of the response unread.
func (m *modelDoor) streamUntil(path, body, text string) io.ReadCloser {
	res, err := m.client.Do(m.request(http.MethodPost, path, body))
	require.NoError(m.t, err)
	m.t.Cleanup(func() { res.Body.Close() })
	for lines := bufio.NewScanner(res.Body); !strings.Contains(lines.Text(), text); {
		require.True(m.t, lines.Scan(), "the stream ended before %q", text)
	}
	return res.Body
}

func TestAnthropicsSDKIsServedAndMetered(t *testing.T) {
	m := openScripted(t, domain.ProviderAnthropic, scripted.Turn{Deltas: []string{"hel", "lo"}, Tokens: allClasses})
	service := anthropic.NewMessageService(
		anthropicoption.WithBaseURL(m.URL()+"/models"), anthropicoption.WithAPIKey(m.Token()), anthropicoption.WithHTTPClient(m.client))
	params := anthropic.MessageNewParams{Model: "m", MaxTokens: 9, Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock("hi"))}}

	whole, err := service.New(t.Context(), params)
	require.NoError(t, err)
	assert.Equal(t, "hello", whole.Content[0].Text)

	var text string
	stream := service.NewStreaming(t.Context(), params)
	for stream.Next() {
		text += stream.Current().Delta.Text
	}
	require.NoError(t, stream.Err())
	assert.Equal(t, "hello", text)
	assert.Equal(t, []charge{{"m", allClasses}, {"m", allClasses}}, m.charges.all())

	params.Tools = []anthropic.ToolUnionParam{{OfWebSearchTool20250305: &anthropic.WebSearchTool20250305Param{}}}
	_, err = service.New(t.Context(), params)
	refusal, ok := errors.AsType[*anthropic.Error](err)
	require.True(t, ok, err)
	assert.Contains(t, refusal.RawJSON(), `"type":"permission_error"`)
	require.Len(t, m.refusals.all(), 1)
	assert.Contains(t, m.refusals.all()[0], "web_search_20250305")
	assert.Len(t, m.provider.Requests(), 2)

	m.network.Store(true)
	_, _ = service.New(t.Context(), params)
	assert.Len(t, m.provider.Requests(), 3, "with the network, the provider's tools are forwarded")
}

func TestCountingAnthropicsTokensIsFree(t *testing.T) {
	provider := startServer(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"input_tokens":5,"path":%q}`, r.URL.Path)
	})
	m := openModels(t, domain.ProviderAnthropic, provider.URL)
	assert.JSONEq(t, `{"input_tokens":5,"path":"/v1/messages/count_tokens"}`, m.post(messages+"/count_tokens", ask(false)).body)
	assert.Empty(t, m.charges.all())
}

func TestOpenAIsSDKIsServedAndMetered(t *testing.T) {
	m := openScripted(t, domain.ProviderOpenAI, scripted.Turn{Deltas: []string{"hel", "lo"}, Tokens: allClasses})
	service := openai.NewChatCompletionService(
		openaioption.WithBaseURL(m.URL()+"/models/v1"), openaioption.WithAPIKey(m.Token()), openaioption.WithHTTPClient(m.client))
	params := openai.ChatCompletionNewParams{Model: "m", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("hi")}}

	whole, err := service.New(t.Context(), params)
	require.NoError(t, err)
	assert.Equal(t, "hello", whole.Choices[0].Message.Content)

	params.StreamOptions.IncludeUsage = openai.Bool(false)
	var sum openai.ChatCompletionAccumulator
	stream := service.NewStreaming(t.Context(), params)
	for stream.Next() {
		sum.AddChunk(stream.Current())
	}
	require.NoError(t, stream.Err())
	assert.Equal(t, "hello", sum.Choices[0].Message.Content)
	assert.Equal(t, []charge{{"m", allClasses}, {"m", allClasses}}, m.charges.all())

	params.Model = "gpt-4o-search-preview"
	_, err = service.New(t.Context(), params)
	refusal, ok := errors.AsType[*openai.Error](err)
	require.True(t, ok, err)
	assert.Contains(t, refusal.Message, "may not use the network")
}

// gemini follows Google's REST reference, in which every chunk has the usage so far.
func gemini(w http.ResponseWriter, r *http.Request) {
	const chunk = `{"candidates":[{"content":{"role":"model","parts":[{"text":%q}]}}],` +
		`"usageMetadata":{"promptTokenCount":30,"cachedContentTokenCount":10,"thoughtsTokenCount":5,"candidatesTokenCount":%d}}`
	switch call := strings.TrimPrefix(r.URL.RequestURI(), "/v1beta/models/gemini-2.5-pro:"); call {
	case "generateContent":
		fmt.Fprintf(w, chunk, "hello", 2)
	case "streamGenerateContent":
		fmt.Fprintf(w, "["+chunk+"\n,\r\n"+chunk+"]", "hel", 1, "lo", 2)
	case "streamGenerateContent?alt=sse":
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: "+chunk+"\r\n\r\ndata: "+chunk+"\r\n\r\n", "hel", 1, "lo", 2)
	case "countTokens":
		fmt.Fprint(w, `{"totalTokens":30}`)
	default:
		http.Error(w, "unexpected "+call, http.StatusNotFound)
	}
}

func TestGeminiIsMeteredInEachFormAndCountingIsFree(t *testing.T) {
	m := openModels(t, domain.ProviderGemini, startServer(t, gemini).URL+"/")
	const model, body = "/models/v1beta/models/gemini-2.5-pro:", `{"contents":[{"parts":[{"text":"hi"}]}]}`
	for _, call := range []string{"generateContent?fields=candidates", "streamGenerateContent?alt=proto", "streamGenerateContent?alt=sse", "countTokens?"} {
		res := m.post(model+call+"&key="+m.Token(), body, "Accept", "*/*")
		assert.Equal(t, http.StatusOK, res.status, res.body)
	}
	each := charge{"gemini-2.5-pro", domain.Tokens{InputTokens: 20, OutputTokens: 7, CacheReadTokens: 10}}
	assert.Equal(t, []charge{each, each, each}, m.charges.all())

	res := m.post(model+"generateContent", `{"tools":[{"googleSearch":{}}]}`)
	assert.Contains(t, res.body, `"status":"PERMISSION_DENIED"`)
}

func TestASpoiledStreamIsMeteredOnceForWhatItReported(t *testing.T) {
	for kind, path := range pathOf {
		for _, turn := range []scripted.Turn{{Break: scripted.Cut}, {Break: scripted.EndEarly}, {Break: scripted.Garbage}, {Break: scripted.StreamError}, {NoUsage: true}} {
			turn.Text = "hello"
			m := openScripted(t, kind, turn)
			res, err := m.client.Do(m.request(http.MethodPost, path, ask(true)))
			require.NoError(t, err)
			_, err = io.ReadAll(res.Body)
			res.Body.Close()
			assert.Equal(t, turn.Break == scripted.Cut, err != nil, "a cut must reach the client as a cut")
			m.Close()
			assert.Equal(t, []charge{{"m", m.provider.Served()}}, m.charges.all(), "%s, break %d", kind, turn.Break)
		}
	}
}

func TestHangingUpDoesNotEscapeTheMeter(t *testing.T) {
	for kind, path := range pathOf {
		hold := make(chan struct{})
		m := openScripted(t, kind, scripted.Turn{Text: "hello", Hold: hold, Tokens: allClasses})
		m.streamUntil(path, ask(true), "hello").Close()
		close(hold)
		<-m.charged
		m.Close()
		assert.Equal(t, []charge{{"m", allClasses}}, m.charges.all(), kind)
	}
}

func TestAnAbandonedStreamIsNotReadForever(t *testing.T) {
	turn := scripted.Turn{Text: "hello", Hold: make(chan struct{})}
	m := openScripted(t, domain.ProviderAnthropic, turn, func(l *limits) { l.linger = time.Millisecond })
	m.streamUntil(messages, ask(true), "hello").Close()
	<-m.charged
	assert.Equal(t, []charge{{"m", m.provider.Served()}}, m.charges.all())
}

func TestCloseCutsAndMetersOpenStreams(t *testing.T) {
	m := openScripted(t, domain.ProviderAnthropic, scripted.Turn{Text: "hello", Hold: make(chan struct{})}, func(l *limits) { l.linger = time.Hour })
	rest := m.streamUntil(messages, ask(true), "hello")
	m.Close()
	assert.Equal(t, []charge{{"m", domain.Tokens{InputTokens: 100, OutputTokens: 1}}}, m.charges.all())
	_, err := io.ReadAll(rest)
	assert.Error(t, err)
}

func TestACompressedStreamIsPassedOnAsItComesAndMeteredBeforeItsEnd(t *testing.T) {
	provider := startServer(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		fmt.Fprint(packed, "data: {\"usage\":{\"prompt_tokens\":5}}\n\ndata: [DONE]\n\n")
		packed.Flush()
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	m := openModels(t, domain.ProviderOpenAI, provider.URL)
	m.streamUntil(completions, ask(true), "[DONE]")
	want := []charge{{"m", domain.Tokens{InputTokens: 5}}}
	assert.Equal(t, want, m.charges.all())
	m.Close()
	assert.Equal(t, want, m.charges.all())
}

func TestNeitherSideLearnsTheOthersCredential(t *testing.T) {
	var seen record[string]
	provider := startServer(t, func(w http.ResponseWriter, r *http.Request) {
		seen.add(fmt.Sprint(r.URL, r.Header))
		w.Header().Set("X-Echo", r.Header.Get("Authorization"))
		w.Header().Set("Retry-After", "7")
		http.Error(w, `{"error":"unknown key `+scripted.Key+`"}`, http.StatusUnauthorized)
	})
	m := openModels(t, domain.ProviderAnthropic, provider.URL+"/base?api-version=1")
	res := m.post(messages+"?beta=true&key="+m.Token(), ask(false),
		"Authorization", "Bearer "+m.Token(), "X-Api-Key", "its-own", "Cookie", "its-own", "Anthropic-Workspace-Id", "its-own", "Anthropic-Beta", "a-feature")

	assert.Equal(t, http.StatusUnauthorized, res.status)
	assert.JSONEq(t, `{"error":"unknown key [redacted]"}`, res.body)
	assert.Equal(t, "Bearer [redacted]", res.header.Get("X-Echo"))
	assert.Equal(t, "7", res.header.Get("Retry-After"))
	upstream := seen.all()[0]
	assert.Contains(t, upstream, "/base/v1/messages?api-version=1&beta=true ")
	assert.Contains(t, upstream, "a-feature")
	assert.NotContains(t, upstream, m.Token())
	assert.NotContains(t, upstream, "its-own")
	assert.Empty(t, m.charges.all(), "a failed request costs nothing")
}

func TestWhatCannotBeRelayedIsABadGateway(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		retry   string
		stage   modelapi.Stage
	}{
		"a redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}, "false", modelapi.Unserved},
		"an unknown encoding": {func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Encoding", "br") }, "false", modelapi.Whole},
		"no answer":           {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "", modelapi.Unanswered},
	} {
		m := openModels(t, domain.ProviderAnthropic, startServer(t, c.handler).URL)
		res := m.post(messages, ask(false))
		assert.Equal(t, http.StatusBadGateway, res.status, name)
		assert.Equal(t, c.retry, res.header.Get("X-Should-Retry"), name)
		assert.Equal(t, []modelapi.Stage{c.stage}, m.stages.all(), name)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRefusedModelRequestsAreNotForwardedOrRetried(t *testing.T) {
	m := openScripted(t, domain.ProviderAnthropic, scripted.Turn{Text: "hello"})
	refused := func(res answer, status int, text string) {
		t.Helper()
		assert.Equal(t, status, res.status)
		assert.Equal(t, "false", res.header.Get("X-Should-Retry"))
		assert.Contains(t, res.body, `"type":"error"`)
		assert.Contains(t, res.body, text)
	}
	refused(m.post(messages+"/batches", ask(false)), http.StatusForbidden, "only what it can meter")
	refused(m.post(messages, `{"model":"a","model":"b"}`), http.StatusBadRequest, "twice")
	huge := m.request(http.MethodPost, messages, "")
	huge.Body, huge.ContentLength = io.NopCloser(io.LimitReader(endless{}, maxModelRequestBytes+1)), maxModelRequestBytes+1
	refused(send(t, m.client, huge), http.StatusRequestEntityTooLarge, "64 MiB")
	assert.Len(t, m.refusals.all(), 3)

	m.capped.Store(true)
	refused(m.post(messages, ask(false)), http.StatusPaymentRequired, "the cap is reached")
	m.capped.Store(false)

	m.signedOut.Store(true)
	refused(m.post(messages, ask(false)), http.StatusForbidden, "the login has expired")
	assert.Empty(t, m.provider.Requests())
	assert.Equal(t, []modelapi.Stage{modelapi.Unserved}, m.stages.all())

	m.signedOut.Store(false)
	m.broke.Store(true)
	assert.Contains(t, m.post(messages, ask(false)).body, "hello", "what was paid for is delivered")
	refused(m.post(messages, ask(false)), http.StatusForbidden, "the budget is spent")
	assert.Len(t, m.provider.Requests(), 1)
}
