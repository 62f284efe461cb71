package modelapi

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

var fuzzedPaths = map[*API]string{&anthropic: "/v1/messages", &openAI: "/v1/chat/completions", &gemini: "/v1beta/models/m:generateContent"}

func FuzzInspect(f *testing.F) {
	f.Add([]byte(`{"model":"m","stream":true,"max_tokens":9,"messages":[{"role":"user","content":"hi"}]}`))
	f.Add([]byte(`{"model":"m","n":2,"generationConfig":{"maxOutputTokens":9},"tools":[{"type":"web_search","googleSearch":{}}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		for api, path := range fuzzedPaths {
			route, err := api.Route(http.MethodPost, path)
			require.NoError(t, err)
			call, err := api.Inspect(route, body)
			if err != nil {
				require.Equal(t, fault.BadInput, fault.CodeOf(err))
				continue
			}
			require.True(t, json.Valid(call.Body))
			if _, err := call.Bound(); err != nil {
				continue
			}
			if limited, err := call.Limited(5000); err == nil {
				call, err = api.Inspect(route, limited)
				require.NoError(t, err)
				bound, err := call.Bound()
				require.NoError(t, err)
				require.EqualValues(t, 5000, bound.Output, "no spelling outlives the limit in %s", limited)
			}
		}
	})
}

func FuzzUsage(f *testing.F) {
	f.Add([]byte("data: {\"message\":{\"usage\":{\"input_tokens\":3}}}\n\ndata: {\"usage\":{\"output_tokens\":4,\"prompt_tokens\":5}}\n\ndata: [DONE]\n"), uint8(3))
	f.Add([]byte(`[{"text":"\"usage\"","usageMetadata":{"promptTokenCount":3,"cachedContentTokenCount":9}}]`), uint8(0))
	f.Fuzz(func(t *testing.T, response []byte, size uint8) {
		for api := range fuzzedPaths {
			whole, pieces := api.NewUsage(), api.NewUsage()
			whole.Scan(response)
			for piece := range slices.Chunk(response, int(size)+1) {
				pieces.Scan(piece)
			}
			require.Equal(t, whole.Outcome(true), pieces.Outcome(true))
		}
	})
}
