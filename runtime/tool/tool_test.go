package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/runtime/tool"
)

type echoArguments struct {
	Text  string `json:"text" jsonschema_description:"What to say, in full."`
	Times int    `json:"times,omitempty"`
}

var echo = tool.New(tool.Spec[echoArguments]{
	Name:   "echo",
	Intent: func(a echoArguments) tool.Intent { return tool.Intent{Command: "echo " + a.Text} },
	Run: func(_ context.Context, a echoArguments, _ func(string)) tool.Result {
		return tool.Result{Output: strings.Repeat(a.Text, max(a.Times, 1))}
	},
})

func TestSchemaFollowsTheArgumentStruct(t *testing.T) {
	assert.JSONEq(t, `{"type": "object", "additionalProperties": false, "required": ["text"], "properties": {
		"text": {"type": "string", "description": "What to say, in full."}, "times": {"type": "integer"}}}`,
		string(echo.Schema))
}

func TestToolWithoutArgumentsOrIntent(t *testing.T) {
	ping := tool.New(tool.Spec[struct{}]{Run: func(context.Context, struct{}, func(string)) tool.Result {
		return tool.Result{Output: "pong"}
	}})
	assert.JSONEq(t, `{"type": "object", "additionalProperties": false, "properties": {}}`, string(ping.Schema))
	assert.Zero(t, ping.Intent(nil))
	assert.Equal(t, tool.Result{Output: "pong"}, ping.Run(t.Context(), nil, nil))
}

func TestMalformedArgumentsAreNamedAndNeverRun(t *testing.T) {
	for raw, want := range map[string]string{
		`{"text": "a`:                 "not valid JSON",
		`["a"]`:                       "must be a JSON object",
		``:                            `missing required argument "text"`,
		`null`:                        `missing required argument "text"`,
		`{"text": null}`:              `missing required argument "text"`,
		`{"text": 1}`:                 `"text" must be of type string, not number`,
		`{"text": "a", "times": "2"}`: `"times" must be of type integer, not string`,
		`{"text": "a", "TEXT": "b"}`:  `unknown argument "TEXT"; this tool takes [text, times]`,
	} {
		result := echo.Run(t.Context(), json.RawMessage(raw), nil)
		assert.True(t, result.IsError, raw)
		assert.Contains(t, result.Output, want)
		assert.Zero(t, echo.Intent(json.RawMessage(raw)), raw)
	}
}

func TestDeclaredToolOutputIsCleanAndCut(t *testing.T) {
	raw := json.RawMessage(`{"text": "a\u0000", "times": 100000}`)
	assert.Equal(t, "echo a\x00", echo.Intent(raw).Command)
	output := echo.Run(t.Context(), raw, nil).Output
	assert.LessOrEqual(t, len(output), tool.MaxOutput)
	assert.True(t, strings.HasPrefix(output, "a\uFFFDa"))
}

func TestCutKeepsBothEndsAndAccountsForEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var buffer tool.Buffer
		var whole string
		for range rapid.IntRange(0, 6).Draw(t, "pieces") {
			unit := rapid.SampledFrom([]string{"a", "é", "世", "🙂", "\x00", "\xff"}).Draw(t, "unit")
			piece := strings.Repeat(unit, rapid.SampledFrom([]int{1, 7, 9000, 25000, 50000}).Draw(t, "count"))
			buffer.Add(piece)
			whole += piece
		}
		cut, clean := tool.Cut(whole), tool.Clean(whole)
		require.True(t, cut == buffer.String() && cut == tool.Cut(cut))
		require.True(t, utf8.ValidString(cut) && !strings.Contains(cut, "\x00"))
		if len(clean) <= tool.MaxOutput {
			require.True(t, clean == cut)
			return
		}
		parts := strings.Split(cut, "\n")
		require.Len(t, parts, 3)
		require.True(t, strings.HasPrefix(clean, parts[0]) && strings.HasSuffix(clean, parts[2]))
		require.Equal(t, fmt.Sprintf("[... %d bytes cut ...]", len(clean)-len(parts[0])-len(parts[2])), parts[1])
	})
}
