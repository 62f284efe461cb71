package modelapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"rouse/domain"
)

var openAI = API{
	DefaultBaseURL: "https://api.openai.com/v1",
	endpoints:      "/v1/chat/completions",
	route: func(path string) (Route, bool) {
		return Route{Path: "/chat/completions"}, path == "/v1/chat/completions"
	},
	reach:         openAIReach,
	demandUsage:   openAIDemandUsage,
	usagePaths:    [][]string{{"usage"}},
	counts:        openAICounts,
	inputHasCache: true,
	closingLine:   "data:[DONE]",
	errorBody: func(status int, message string) object {
		kind := "invalid_request_error"
		if status >= http.StatusInternalServerError {
			kind = "server_error"
		}
		return object{"error": object{"type": kind, "message": message, "param": nil, "code": nil}}
	},
}

// openAISearchOptions are OpenAI's own switch, and those of compatible servers.
var openAISearchOptions = map[string]string{
	"websearchoptions": "web_search_options",
	"datasources":      "data_sources",
	"enablesearch":     "enable_search",
	"mcpservers":       "mcp_servers",
	"plugins":          "plugins",
	"searchparameters": "search_parameters",
}

// openAIToolKeys describe a tool that the client runs. Servers that translate for another vendor pass
// any other key on, as in {"googleSearch": {}}.
var openAIToolKeys = []string{"type", "function", "custom", "name", "description", "parameters", "strict", "cachecontrol"}

func openAIReach(at path, value json.Token) string {
	text, isText := value.(string)
	switch last := at[len(at)-1]; {
	case len(at) == 1 && openAISearchOptions[last] != "" && value != false:
		return "the option " + openAISearchOptions[last]
	case at.is("tools", "type") && text != "function" && text != "custom":
		return reachByTool(value)
	case len(at) == 2 && at[0] == "tools" && !slices.Contains(openAIToolKeys, last):
		return reachByTool(last)
	case at.is("model"), at.is("models"):
		if name := strings.ToLower(text); strings.Contains(name, "-search") || strings.Contains(name, ":online") {
			return fmt.Sprintf("the searching model %.100q", text)
		}
	case at.startsWith("messages", "content") && isText && !strings.HasPrefix(text, "data:"):
		// Bare base64 has no colon.
		if strings.HasSuffix(last, "url") || last == "filedata" && strings.Contains(text, ":") {
			return reachByURL
		}
	}
	return ""
}

func openAIDemandUsage(body []byte) ([]byte, error) {
	var request, asked map[string]json.RawMessage
	if err := json.Unmarshal(body, &request); err != nil {
		return nil, err
	}
	if raw, has := request["stream_options"]; has && json.Unmarshal(raw, &asked) != nil {
		return nil, errors.New(`"stream_options" has the wrong type`)
	}
	options := map[string]json.RawMessage{"include_usage": json.RawMessage("true")}
	maps.DeleteFunc(asked, func(key string, _ json.RawMessage) bool { return fold(key) == "includeusage" })
	maps.Copy(options, asked)

	rewritten := object{}
	for key, value := range request {
		rewritten[key] = value
	}
	rewritten["stream_options"] = options
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(rewritten)
	return out.Bytes(), err
}

func openAICounts(data []byte) domain.Tokens {
	var usage struct {
		Prompt     int64 `json:"prompt_tokens"`
		Completion int64 `json:"completion_tokens"`
		Total      int64 `json:"total_tokens"`
		Details    struct {
			CacheRead  int64 `json:"cached_tokens"`
			CacheWrite int64 `json:"cache_write_tokens"`
		} `json:"prompt_tokens_details"`
	}
	_ = json.Unmarshal(data, &usage) // what does not parse counts as not reported
	return domain.Tokens{
		InputTokens: usage.Prompt,
		// Some servers count reasoning only in the total, yet bill it as output.
		OutputTokens:     max(usage.Completion, usage.Total-usage.Prompt),
		CacheReadTokens:  usage.Details.CacheRead,
		CacheWriteTokens: usage.Details.CacheWrite,
	}
}
