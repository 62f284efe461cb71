package modelapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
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
	bound:         openAIBound,
	limit:         openAILimit,
	usagePaths:    [][]string{{"usage"}},
	counts:        decodeCounts[OpenAIUsage],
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
	return edit(body, func(request members) (err error) {
		request["stream_options"], err = edit(request["stream_options"], func(options members) error {
			options.remove("includeusage")
			options["include_usage"] = json.RawMessage("true")
			return nil
		})
		if err != nil {
			return errors.New(`"stream_options" has the wrong type`)
		}
		return nil
	})
}

func openAIBound(b *bounding, at path, value json.Token) {
	// The vendor decides by itself what to cache.
	b.WritesCache = true
	switch text, _ := value.(string); {
	case at.is("maxtokens"), at.is("maxcompletiontokens"):
		b.raise(&b.Output, at, value)
	case at.is("n"), at.is("bestof"):
		b.raise(&b.Choices, at, value)
	case at.is("thinking", "budgettokens"), at.is("reasoning", "maxtokens"), at.startsWith("extrabody") && at.endsWith("thinkingbudget"):
		b.raise(&b.Thinking, at, value)
	case at.is("servicetier"):
		b.refuseUnless("service tier", value, "auto", "default", "flex")
	case at.is("modalities"):
		b.refuseUnless("modality", value, "text")
	case at.is("models"):
		b.refuse("a fallback to other models")
	case at.is("prediction"):
		b.refuse("a predicted output")
	case at.is("audio"), at.is("messages", "audio"), at.is("messages", "content", "inputaudio"):
		b.refuse("audio")
	case at.endsWith("cachecontrol", "ttl") && text != "5m":
		b.WritesHourCache = true
	case at.is("messages", "content", "type") && text != "text" && text != "refusal", at.startsWith("extrabody") && at.endsWith("cachedcontent"):
		b.Opaque = true
	}
}

// openAIOwnModel matches the models that know the limit's new name. Some of them refuse the old
// one, which is the only one that many compatible servers read.
var openAIOwnModel = regexp.MustCompile(`^(ft:)?(gpt-\d|o\d)`)

// openAILimit keeps the names that the request uses.
func openAILimit(request members, model string, output json.RawMessage) error {
	names := slices.DeleteFunc([]string{"max_tokens", "max_completion_tokens"}, func(name string) bool {
		return request[name] == nil || string(request[name]) == "null"
	})
	if len(names) == 0 {
		names = []string{"max_tokens"}
		if openAIOwnModel.MatchString(model) {
			names = []string{"max_completion_tokens"}
		}
	}
	request.remove("maxtokens")
	request.remove("maxcompletiontokens")
	for _, name := range names {
		request[name] = output
	}
	return nil
}

// OpenAIUsage is the usage object of a chat completion.
type OpenAIUsage struct {
	Prompt     int64 `json:"prompt_tokens"`
	Completion int64 `json:"completion_tokens"`
	Total      int64 `json:"total_tokens"`
	Details    struct {
		CacheRead  int64 `json:"cached_tokens"`
		CacheWrite int64 `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
}

// Counts has the cached tokens in its input too.
func (u OpenAIUsage) Counts() domain.Tokens {
	return domain.Tokens{
		InputTokens: u.Prompt,
		// Some servers count reasoning only in the total, yet bill it as output.
		OutputTokens:     max(u.Completion, u.Total-u.Prompt),
		CacheReadTokens:  u.Details.CacheRead,
		CacheWriteTokens: u.Details.CacheWrite,
	}
}
