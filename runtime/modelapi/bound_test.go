package modelapi

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
)

func inspected(t *testing.T, api *API, model, members string) Call {
	t.Helper()
	call, err := api.Inspect(Route{Model: model}, []byte(`{`+members+`}`))
	require.NoError(t, err, members)
	return call
}

func TestABoundTakesTheDearestReadingOfARequest(t *testing.T) {
	for api, cases := range map[*API]map[string]Bound{
		&anthropic: {
			`"max_tokens":9e3,"thinking":{"budget_tokens":2000,"Budget_Tokens":1}`: {Output: 9000, Thinking: 2000},
			`"max_tokens":1e300`: {Output: maxCount},
			`"system":[{"cache_control":{"type":"ephemeral"}}]`:                                      {WritesCache: true},
			`"cache_control":{"ttl":"5m","ttl":"1h"}`:                                                {WritesCache: true, WritesHourCache: true},
			`"messages":[{"content":[{"type":"tool_result","content":[{"source":{"data":"AA"}}]}]}]`: {Opaque: true},
			`"messages":[{"content":[{"source":{"url":"https://a.test"}}]}]`:                         {Opaque: true},
			`"messages":[{"content":[{"input":{"file_id":"f","cache_control":{}}}]}]`:                {},
			`"thread":{"type":"continue"}`:                                                           {Opaque: true},
			`"tools":[{"type":"bash_20250124"},{"type":"custom"}]`:                                   {Input: anthropicToolTokens},
			`"speed":"standard","context_management":{"edits":[{"type":"clear_thinking_20251015"}]}`: {},
		},
		&openAI: {
			`"n":3,"max_tokens":5,"max_completion_tokens":7,"service_tier":"flex"`: {Output: 7, Choices: 3, WritesCache: true},
			`"N":2,"max_tokens":-1`: {Choices: 2, WritesCache: true},
			`"messages":[{"content":[{"type":"file","file":{"file_id":"f"}}]}]`: {Opaque: true, WritesCache: true},
		},
		&gemini: {
			`"generation_config":{"candidateCount":4,"candidate_count":1,"max_output_tokens":9,"thinkingConfig":{"thinkingBudget":-1}}`: {Output: 9, Choices: 4},
			`"contents":[{"parts":[{"inline_data":{"data":"AA"}}]}]`:                                                                    {Opaque: true},
		},
	} {
		for members, want := range cases {
			call := inspected(t, api, "m", members)
			want.Input, want.Choices = want.Input+int64(len(call.Body))+vendorTokens, max(want.Choices, 1)
			got, err := call.Bound()
			require.NoError(t, err, members)
			assert.Equal(t, want, got, members)
		}
	}
}

func TestWhatCostsMoreThanItsTokensIsUnbounded(t *testing.T) {
	for api, cases := range map[*API][]string{
		&anthropic: {
			`"messages":[{"content":[{"source":{"url":"https://a.test"}}]}],"tools":[{"type":"web_search_20250305"}]`,
			`"tools":[{"type":"tool_search_tool_regex"}]`, `"Speed":"fast"`, `"inference_geo":"us"`, `"fallbacks":"default"`,
			`"context_management":{"edits":[{"type":"compact_20260112"}]}`,
		},
		&openAI: {`"service_tier":"priority"`, `"web_search_options":{}`, `"modalities":["text","audio"]`, `"prediction":{}`, `"models":["other"]`},
		&gemini: {`"tools":[{"googleSearch":{}}]`, `"generationConfig":{"responseModalities":["IMAGE"]}`, `"service_tier":"priority"`},
	} {
		for _, members := range cases {
			bound, err := inspected(t, api, "m", members).Bound()
			require.NoError(t, err, members)
			assert.NotEmpty(t, bound.Unbounded, members)
		}
	}
	_, err := inspected(t, &openAI, "m", `"n":"100"`).Bound()
	assert.Equal(t, fault.BadInput, fault.CodeOf(err))
}

func TestAnOutputLimitIsLeftInOneSpelling(t *testing.T) {
	for _, c := range []struct {
		api                  *API
		model, members, want string
	}{
		{&anthropic, "m", `"MaxTokens":1,"system":"<"`, `{"max_tokens":7,"system":"<"}`},
		{&openAI, "gpt-5.2", `"max_tokens":null`, `{"max_completion_tokens":7}`},
		{&openAI, "gpt-oss", `"Max_Completion_Tokens":1`, `{"max_tokens":7}`},
		{&openAI, "m", `"max_tokens":99,"max_completion_tokens":1`, `{"max_completion_tokens":7,"max_tokens":7}`},
		{&gemini, "m", `"generationConfig":null`, `{"generationConfig":{"maxOutputTokens":7}}`},
		{&gemini, "m", `"generation_config":{"maxOutputTokens":1,"maxOutputTokens":99,"max_output_tokens":99,"seed":1}`, `{"generationConfig":{"maxOutputTokens":7,"seed":1}}`},
	} {
		body, err := inspected(t, c.api, c.model, c.members).Limited(7)
		require.NoError(t, err, c.members)
		assert.Equal(t, c.want+"\n", string(body))
	}
	_, err := inspected(t, &gemini, "m", `"generationConfig":[{"maxOutputTokens":99}]`).Limited(7)
	assert.Equal(t, fault.BadInput, fault.CodeOf(err))
}

func TestAStreamIsWholeOnlyOnceItsUsageIsFinal(t *testing.T) {
	const start = `data: {"message":{"usage":{"cache_creation_input_tokens":5,"cache_creation":{"ephemeral_1h_input_tokens":3}}}}` + "\n\n"
	usage := anthropic.NewUsage()
	usage.Scan([]byte(start))
	assert.Equal(t, Outcome{Stage: Cut, Tokens: domain.Tokens{CacheWriteTokens: 5}, HourWrites: 3}, usage.Outcome(true))
	usage.Scan([]byte("event: message_stop\n"))
	assert.Equal(t, Whole, usage.Outcome(false).Stage)

	usage = gemini.NewUsage()
	usage.Scan([]byte(`data: {"usageMetadata":{"promptTokenCount":1}}` + "\n\n"))
	assert.Equal(t, Cut, usage.Outcome(false).Stage)
	assert.Equal(t, Whole, usage.Outcome(true).Stage)
}
