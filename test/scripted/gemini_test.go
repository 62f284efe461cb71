package scripted_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/scripted"
)

const (
	generate       = "/v1beta/models/m:generateContent"
	generateStream = "/v1beta/models/m:streamGenerateContent?alt=sse"
	geminiCall     = `,{"role":"model","parts":[{"functionCall":{"name":"t"}}]}`
	geminiResult   = `,{"role":"user","parts":[{"functionResponse":{"id":"a","response":{"error":"no"}}}]}`
)

func geminiBody(history string) string {
	return `{"systemInstruction":{"parts":[{"text":"rules"}]},"tools":[{"functionDeclarations":[{"name":"t"}]}],
		"contents":[{"role":"user","parts":[{"text":"hi"}]}` + history + `]}`
}

func TestGeminiPlaysTurnsAndCountingIsFree(t *testing.T) {
	server := scripted.Start(t, scripted.Turns(scripted.Turn{Calls: []scripted.Call{{Name: "t", ID: "a"}}}, scripted.Turn{Text: "second"}))
	_, body := send(t, server, generate, scripted.Key, geminiBody(""))
	assert.Contains(t, body, `"functionCall":{"args":{},"id":"a","name":"t"}`)
	_, body = send(t, server, generateStream, scripted.Key, geminiBody(geminiCall+geminiResult))
	assert.Regexp(t, `(?s)^data: .*second.*data: .*STOP.*usageMetadata`, body)
	_, body = send(t, server, "/v1beta/models/m:countTokens", scripted.Key, geminiBody(""))
	assert.JSONEq(t, `{"totalTokens":100}`, body)

	assert.Equal(t, domain.Tokens{InputTokens: 200, OutputTokens: 40}, server.Served())
	require.Len(t, server.Requests(), 2)
	last := server.Requests()[1]
	assert.Equal(t, []string{"m", "rules", "hi"}, []string{last.Model, last.System, last.Prompt})
	assert.Equal(t, []scripted.ToolResult{{CallID: "a", Output: "no", IsError: true}}, last.ToolResults)
}

func TestGeminiRefusesUnpairedCallsAndUnknownKeys(t *testing.T) {
	server := scripted.Start(t, scripted.Turns(scripted.Turn{}))
	for _, c := range []struct{ key, history, says string }{
		{scripted.Key, geminiCall, "no responses"},
		{scripted.Key, geminiResult, "1 function responses follow 0"},
		{"wrong", "", "API_KEY_INVALID"},
	} {
		status, body := send(t, server, generate, c.key, geminiBody(c.history))
		assert.Equal(t, http.StatusBadRequest, status)
		assert.Contains(t, body, c.says)
	}
}

func TestSideRequestsCountButTakeNoTurn(t *testing.T) {
	server := scripted.Start(t, scripted.ForCLI(scripted.Sequence(scripted.Turn{Text: "first"}, scripted.Turn{Text: "second"})))
	_, body := post(t, server, "/v1beta/openai/chat/completions", scripted.Key, "")
	assert.Contains(t, body, scripted.SideAnswer)
	_, body = send(t, server, generate, scripted.Key, geminiBody(""))
	assert.Contains(t, body, "first")
	assert.Equal(t, 2*scripted.DefaultTokens.OutputTokens, server.Served().OutputTokens)
}
