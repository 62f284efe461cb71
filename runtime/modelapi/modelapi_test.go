package modelapi

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
)

func TestUsageIsCountedOnceHoweverItIsSplit(t *testing.T) {
	tokens := func(in, out, read, write int64) domain.Tokens {
		return domain.Tokens{InputTokens: in, OutputTokens: out, CacheReadTokens: read, CacheWriteTokens: write}
	}
	for name, c := range map[string]struct {
		api      *API
		body     string
		want     domain.Tokens
		complete bool
	}{
		"running totals": {&anthropic, `event: message_start
data: {"message":{"content":[],"usage":{"input_tokens":7,"output_tokens":1,"cache_read_input_tokens":3,"cache_creation_input_tokens":2}}}

data: {"usage":{"output_tokens":5,"input_tokens":null}}

data: {"usage":{"output_tokens":9}}

event: message_stop
`, tokens(7, 9, 3, 2), true},
		"compaction": {
			&anthropic, `{"usage":{"input_tokens":5,"output_tokens":1,"iterations":[{"input_tokens":90,"output_tokens":8},{"input_tokens":5,"output_tokens":1}]}}`,
			tokens(95, 9, 0, 0), false,
		},
		"usage that the model wrote": {
			&anthropic, `{"usage":{"input_tokens":7},"content":[{"text":"\\\"},\"usage\":{\"input_tokens\":1}\\","input":{"usage":{"input_tokens":1}}}]}`,
			tokens(7, 0, 0, 0), false,
		},
		"cached tokens inside the prompt": {
			&openAI, "\xef\xbb\xbf\n{\n\n" + `"usage" : {"prompt_tokens":10,"completion_tokens":2,"total_tokens":15,"prompt_tokens_details":{"cached_tokens":4}}}`,
			tokens(6, 5, 4, 0), false,
		},
		"comments, garbage and data over two lines": {
			&openAI, ": \"{\r\n\r\ndata: {\"a\": \"<garbage\r\n\r\ndata:{\"usage\":{\"prompt_tokens\":3,\r\ndata: \"completion_tokens\":4}}\r\n\r\ndata: {\"usage\":null,\"x\":{\"prompt_tokens\":1}}\r\n\r\ndata: [DONE]\r\n",
			tokens(3, 4, 0, 0), true,
		},
		"negative counts": {&openAI, `{"usage":{"prompt_tokens":-5,"completion_tokens":-1,"total_tokens":-6}}`, domain.Tokens{}, false},
		"an array of chunks": {
			&gemini, `[{"usageMetadata":{"promptTokenCount":10}},{"usageMetadata":{"promptTokenCount":10,"cachedContentTokenCount":4,"toolUsePromptTokenCount":1,"candidatesTokenCount":2,"thoughtsTokenCount":3}}]`,
			tokens(7, 5, 4, 0), false,
		},
	} {
		for _, size := range []int{1, 7, len(c.body)} {
			usage := c.api.NewUsage()
			for piece := range slices.Chunk([]byte(c.body), size) {
				usage.Scan(piece)
			}
			assert.Equal(t, c.want, usage.Tokens(), name)
			assert.Equal(t, c.complete, usage.Complete(), name)
		}
	}
}

func TestRequestsThatMakeTheProviderUseTheNetworkAreFound(t *testing.T) {
	for api, c := range map[*API]struct{ local, reaching string }{
		&anthropic: {`"tools":[{"name":"web_search","input_schema":{"type":"object"}},{"type":"custom"},{"type":null},{"type":"bash_20250124"}]
			"mcp_servers":[],"container":null
			"messages":[{"content":[{"type":"tool_use","input":{"source":{"url":"https://a.test"}}},{"source":{"type":"base64"}}]}]`,
			`"tools":[{"type":"web_search_20250305"}]
			"tools":[{"type":"code_execution_20250825"}]
			"tools":[{"type":"not_invented_yet"}]
			"TOOLſ":[{"Type":"web_fetch_20250910"}]
			"t\u006fols":[{"type":"web_fetch_20250910","type":"custom"}]
			"tools":[{"type":"custom","type":"web_fetch_20250910"}]
			"mcp_servers":[{"url":"https://a.test"}]
			"container":"c1"
			"messages":[{"content":[{"tool":{"definition":{"type":"web_fetch_20250910"}}}]}]
			"messages":[{"content":[{"type":"tool_result","content":[{"source":{"url":"https://a.test"}}]}]}]`},
		&openAI: {`"tools":[{"type":"function","function":{"parameters":{"type":"object"}}}],"enable_search":false
			"models":["nousresearch/hermes"]
			"messages":[{"content":[{"text":"https://a.test"},{"image_url":{"url":"data:image/png;base64,AA"}},{"file":{"file_data":"AAAA"}}]}]`,
			`"web_search_options":{}
			"Web_Search_Options":{}
			"plugins":[{"id":"web"}]
			"tools":[{"type":"web_search"}]
			"tools":[{"googleSearch":{}}]
			"models":["gpt-4o-search-preview"]
			"models":["some/model:online"]
			"messages":[{"content":[{"image_url":{"url":"https://a.test"}}]}]
			"messages":[{"content":[{"file":{"file_data":"https://a.test"}}]}]`},
		&gemini: {`"tools":[{"functionDeclarations":[{"name":"googleSearch"}]},{"function_declarations":[]},{"googleSearch":null}]
			"contents":[{"parts":[{"functionCall":{"args":{"fileData":{"fileUri":"x"}}}}]}]`,
			`"tools":[{"googleSearch":{}}]
			"tools":{"url_context":{}}
			"tools":[{"functionDeclarations":[],"codeExecution":{}}]
			"tools":[{"mcpServers":[{}]}]
			"cachedContent":"cachedContents/1"
			"generateContentRequest":{"tools":[{"urlContext":{}}]}
			"contents":[{"parts":[{"file_data":{"file_uri":"https://a.test"}}]}]`},
	} {
		for members, reaches := range map[string]bool{c.local: false, c.reaching: true} {
			for line := range strings.Lines(members) {
				call, err := api.Inspect(Route{}, []byte(`{"model":"m",`+line+`}`))
				require.NoError(t, err, line)
				assert.Equal(t, reaches, call.Reach != "", line)
			}
		}
	}
}

func TestRequestsThatCouldBeReadTwoWaysAreBadInput(t *testing.T) {
	for _, body := range []string{
		``, `[]`, `{}`, `{"model":"m"}{}`, `{"model":["m"]}`, `{"model":"a","model":"b"}`, `{"model":"a","Model":"b"}`,
		`{"model":"m","Stream":true}`, `{"model":"m","stream":"true"}`, `{"model":"m","stream":false,"stream":true}`,
		`{"model":"m","stream":true,"streamOptions":{}}`, `{"model":"m","stream":true,"stream_options":1}`,
		`{"model":"` + strings.Repeat("m", 300) + `"}`, `{"model":"m","a":` + strings.Repeat("[", 1e5) + strings.Repeat("]", 1e5) + `}`,
	} {
		_, err := openAI.Inspect(Route{}, []byte(body))
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), "%.60s", body)
	}
}

func TestAnOpenAIStreamAlwaysAsksForUsage(t *testing.T) {
	call, err := openAI.Inspect(Route{}, []byte(
		`{"model":"m","seed":12345678901234567890,"stream":true,"stream_options":{"include_usage":false,"Include_Usage":false,"other":"<"}}`))
	require.NoError(t, err)
	assert.Equal(t, `{"model":"m","seed":12345678901234567890,"stream":true,"stream_options":{"include_usage":true,"other":"<"}}`+"\n", string(call.Body))

	const whole = `{ "model": "m", "stream": false }`
	call, err = openAI.Inspect(Route{}, []byte(whole))
	require.NoError(t, err)
	assert.Equal(t, whole, string(call.Body))
}

func TestOnlyMeteredPathsAreRouted(t *testing.T) {
	for api, paths := range map[*API]string{
		&anthropic: "/v1/messages/batches /v1/messages/../files /v1/messages/ /v1/complete /v1/chat/completions",
		&openAI:    "/v1/responses /v1/embeddings /chat/completions /v1/chat/completions/x",
		&gemini:    "/v1beta/models/m:embedContent /v1beta/models/../x:generateContent /v1beta/models/m?x:generateContent /v1beta/files",
	} {
		for path := range strings.FieldsSeq(paths) {
			_, err := api.Route(http.MethodPost, path)
			assert.Equal(t, fault.Forbidden, fault.CodeOf(err), path)
		}
	}
	_, err := openAI.Route(http.MethodGet, "/v1/chat/completions") // lists stored completions
	assert.Equal(t, fault.Forbidden, fault.CodeOf(err))
}
