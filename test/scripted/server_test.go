package scripted_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/scripted"
)

const messages, chat = "/v1/messages?beta=true", "/v1/chat/completions"

func post(t *testing.T, server *scripted.Server, path, key, history string) (int, string) {
	return send(t, server, path, key, `{"model":"m","max_tokens":9,"messages":[{"role":"user","content":"hi"}`+history+`]}`)
}

func send(t *testing.T, server *scripted.Server, path, key, body string) (int, string) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	req.Header = http.Header{"Authorization": {"Bearer " + key}, "Anthropic-Version": {"2023-06-01"}}
	res, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer res.Body.Close()
	answer, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	return res.StatusCode, string(answer)
}

func TestInvalidHistoriesAreRefused(t *testing.T) {
	const (
		use    = `,{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"t","input":{}}]}`
		result = `,{"role":"user","content":[{"type":"tool_result","tool_use_id":"a"}]}`
		call   = `,{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"t"}}]}`
		user   = `,{"role":"user","content":"next"}`
		cached = `,{"role":"user","content":[{"type":"text","text":"a","cache_control":{"type":"ephemeral"}}]}`
	)
	server := scripted.Start(t, scripted.Turns(scripted.Turn{}))
	for _, c := range []struct{ path, history, says string }{
		{messages, use + user + result, "not followed by its result"},
		{messages, result, "no open call"},
		{messages, use + result + use + result, "unique id"},
		{messages, `,{"role":"user","content":[{"type":"text","text":" "}]}`, "blank"},
		{messages, `,{"role":"assistant","content":[{"type":"thinking","thinking":"a"}]}`, "signature"},
		{messages, strings.Repeat(cached, 5), "breakpoints"},
		{chat, call + user, "not followed by its result"},
		{chat, `,{"role":"tool","tool_call_id":"a","content":""}`, "no open call"},
		{chat, `,{"role":"assistant"}`, "no content"},
	} {
		status, body := post(t, server, c.path, scripted.Key, c.history)
		assert.Equal(t, http.StatusBadRequest, status, c.history)
		assert.Contains(t, body, c.says)
	}
	assert.Zero(t, server.Served())
}

func TestScriptsPickTurns(t *testing.T) {
	turns := []scripted.Turn{{Text: "first"}, {Text: "second"}}
	const later = `,{"role":"assistant","content":"a"},{"role":"user","content":"b"}`
	for _, path := range []string{messages, chat} {
		byHistory, byArrival := scripted.Start(t, scripted.Turns(turns...)), scripted.Start(t, scripted.Sequence(turns...))
		says := func(server *scripted.Server, history, want string) {
			_, body := post(t, server, path, scripted.Key, history)
			assert.Contains(t, body, want)
		}
		says(byHistory, later+later, "second")
		says(byHistory, "", "first")

		status, _ := post(t, byArrival, path, "wrong", "")
		assert.Equal(t, http.StatusUnauthorized, status)
		says(byArrival, later, "first")
		says(byArrival, "", "second")
		says(byArrival, "", "second")
		assert.Equal(t, 3*scripted.DefaultTokens.OutputTokens, byArrival.Served().OutputTokens)
	}
}
