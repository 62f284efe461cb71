package modelapi

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"rouse/domain"
)

var anthropic = API{
	DefaultBaseURL: "https://api.anthropic.com",
	endpoints:      "/v1/messages and /v1/messages/count_tokens",
	route: func(path string) (Route, bool) {
		free := path == "/v1/messages/count_tokens"
		return Route{Path: path, Free: free}, free || path == "/v1/messages"
	},
	reach: anthropicReach,
	bound: anthropicBound,
	limit: func(request members, _ string, output json.RawMessage) error {
		request.remove("maxtokens")
		request["max_tokens"] = output
		return nil
	},
	hourWrites:  anthropicHourWrites,
	usageLags:   true,
	usagePaths:  [][]string{{"usage"}, {"message", "usage"}},
	counts:      decodeCounts[AnthropicUsage],
	closingLine: "event:message_stop",
	errorBody: func(status int, message string) object {
		return object{"type": "error", "error": object{"type": cmp.Or(anthropicErrorTypes[status], "api_error"), "message": message}}
	},
}

var anthropicErrorTypes = map[int]string{
	http.StatusBadRequest:            "invalid_request_error",
	http.StatusUnauthorized:          "authentication_error",
	http.StatusForbidden:             "permission_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
	http.StatusTooManyRequests:       "rate_limit_error",
}

// anthropicLocalTool matches the tools that the client runs, and the search among the request's own
// tools. A type that is not known here counts as the provider's.
var anthropicLocalTool = regexp.MustCompile(`^(custom|(bash|text_editor|computer|computer_toolset|memory)_\d+|tool_search_tool_\w+)$`)

func anthropicReach(at path, value json.Token) string {
	switch {
	case at.is("mcpservers"):
		return "an MCP server"
	case at.is("container"):
		return "a container"
	case anthropicData(at):
	case anthropicToolType(at):
		if kind, _ := value.(string); !anthropicLocalTool.MatchString(kind) {
			return reachByTool(value)
		}
	case at.endsWith("source", "url"):
		return reachByURL
	}
	return ""
}

// anthropicData reports whether a value is among a tool's arguments, which are only data.
func anthropicData(at path) bool {
	return slices.Contains(at, "input") || slices.Contains(at, "inputschema") || slices.Contains(at, "inputexamples")
}

func anthropicToolType(at path) bool {
	return at.is("tools", "type") || at.startsWith("messages") && at.endsWith("definition", "type")
}

// anthropicToolTokens covers the definition of a tool that a request names only by its type.
const anthropicToolTokens = 8192

func anthropicBound(b *bounding, at path, value json.Token) {
	switch text, _ := value.(string); {
	case at.is("maxtokens"):
		b.raise(&b.Output, at, value)
	case at.is("thinking", "budgettokens"):
		b.raise(&b.Thinking, at, value)
	case at.is("speed"):
		b.refuseUnless("speed", value, "standard")
	case at.is("inferencegeo"):
		b.refuseUnless("region", value, "global")
	case at.is("fallbacks"):
		b.refuse("a fallback to other models")
	case at.is("compaction"), at.is("contextmanagement", "edits", "type") && !strings.HasPrefix(text, "clear_"):
		b.refuse("compaction by the provider")
	case at.is("thread"):
		b.Opaque = true
	case anthropicData(at):
	case anthropicToolType(at) && strings.HasPrefix(text, "tool_search"):
		// The model reads the request again after each search.
		b.refuse(reachByTool(text))
	case anthropicToolType(at) && text != "custom":
		b.Input += anthropicToolTokens
	case at.endsWith("cachecontrol"):
		b.WritesCache = true
	case at.endsWith("cachecontrol", "ttl") && text != "5m":
		b.WritesHourCache = true
	case at.endsWith("content", "source"), at.endsWith("fileid"):
		b.Opaque = true
	}
}

func anthropicHourWrites(data []byte) int64 {
	var usage struct {
		Writes struct {
			Hour int64 `json:"ephemeral_1h_input_tokens"`
		} `json:"cache_creation"`
	}
	_ = json.Unmarshal(data, &usage) // what does not parse counts as not reported
	return usage.Writes.Hour
}

// AnthropicUsage is the usage object of a message, or of one of its events.
type AnthropicUsage struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	// Iterations include the compactions, which are billed but left out of the other fields.
	Iterations []AnthropicUsage `json:"iterations"`
}

// Counts is zero for a class that was left out.
func (u AnthropicUsage) Counts() domain.Tokens {
	var sum AnthropicUsage
	for _, step := range u.Iterations {
		sum.Input += step.Input
		sum.Output += step.Output
		sum.CacheRead += step.CacheRead
		sum.CacheWrite += step.CacheWrite
	}
	return domain.Tokens{
		InputTokens:      max(u.Input, sum.Input),
		OutputTokens:     max(u.Output, sum.Output),
		CacheReadTokens:  max(u.CacheRead, sum.CacheRead),
		CacheWriteTokens: max(u.CacheWrite, sum.CacheWrite),
	}
}
