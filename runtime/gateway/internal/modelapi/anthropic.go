package modelapi

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"

	"rouse/domain"
)

var anthropic = API{
	DefaultBaseURL: "https://api.anthropic.com",
	endpoints:      "/v1/messages and /v1/messages/count_tokens",
	route: func(path string) (Route, bool) {
		free := path == "/v1/messages/count_tokens"
		return Route{Path: path, Free: free}, free || path == "/v1/messages"
	},
	reach:       anthropicReach,
	usagePaths:  [][]string{{"usage"}, {"message", "usage"}},
	counts:      anthropicCounts,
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
	case slices.Contains(at, "input"), slices.Contains(at, "inputschema"), slices.Contains(at, "inputexamples"):
		// A tool's arguments are only data.
	case at.is("tools", "type"), at.startsWith("messages") && at.endsWith("definition", "type"):
		if kind, _ := value.(string); !anthropicLocalTool.MatchString(kind) {
			return reachByTool(value)
		}
	case at.endsWith("source", "url"):
		return reachByURL
	}
	return ""
}

type anthropicUsage struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	// Iterations include the compactions, which are billed but left out of the other fields.
	Iterations []anthropicUsage `json:"iterations"`
}

func anthropicCounts(data []byte) domain.Tokens {
	var top, sum anthropicUsage
	_ = json.Unmarshal(data, &top) // what does not parse counts as not reported
	for _, step := range top.Iterations {
		sum.Input += step.Input
		sum.Output += step.Output
		sum.CacheRead += step.CacheRead
		sum.CacheWrite += step.CacheWrite
	}
	return domain.Tokens{
		InputTokens:      max(top.Input, sum.Input),
		OutputTokens:     max(top.Output, sum.Output),
		CacheReadTokens:  max(top.CacheRead, sum.CacheRead),
		CacheWriteTokens: max(top.CacheWrite, sum.CacheWrite),
	}
}
