package modelapi

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"

	"rouse/domain"
)

var gemini = API{
	DefaultBaseURL: "https://generativelanguage.googleapis.com",
	endpoints:      "/v1beta/models/MODEL:generateContent, :streamGenerateContent and :countTokens",
	route: func(path string) (Route, bool) {
		match := geminiPath.FindStringSubmatch(path)
		if match == nil {
			return Route{}, false
		}
		return Route{Path: path, Model: match[1], Free: match[2] == "countTokens"}, true
	},
	reach:         geminiReach,
	bound:         geminiBound,
	limit:         geminiLimit,
	usagePaths:    [][]string{{"usageMetadata"}},
	counts:        decodeCounts[geminiUsage],
	inputHasCache: true,
	errorBody: func(status int, message string) object {
		return object{"error": object{"code": status, "message": message, "status": cmp.Or(geminiStatuses[status], "UNAVAILABLE")}}
	},
}

var geminiPath = regexp.MustCompile(`^/v1(?:alpha|beta)?/models/(\w[\w.-]*):(generateContent|streamGenerateContent|countTokens)$`)

var geminiStatuses = map[int]string{
	http.StatusBadRequest:            "INVALID_ARGUMENT",
	http.StatusUnauthorized:          "UNAUTHENTICATED",
	http.StatusForbidden:             "PERMISSION_DENIED",
	http.StatusRequestEntityTooLarge: "INVALID_ARGUMENT",
	http.StatusTooManyRequests:       "RESOURCE_EXHAUSTED",
}

func geminiReach(at path, _ json.Token) string {
	if at.startsWith("generatecontentrequest") { // countTokens can wrap a whole request
		at = at[1:]
	}
	switch {
	case at.is("cachedcontent"):
		return "cached content, which can hold tools,"
	case len(at) == 2 && at[0] == "tools" && at[1] != "functiondeclarations" && at[1] != "computeruse":
		return reachByTool(at[1])
	case at.endsWith("filedata", "fileuri") && !slices.Contains(at, "args") && !slices.Contains(at, "response"):
		return reachByURL
	}
	return ""
}

func geminiBound(b *bounding, at path, value json.Token) {
	switch {
	case at.is("generationconfig", "maxoutputtokens"):
		b.raise(&b.Output, at, value)
	case at.is("generationconfig", "candidatecount"):
		b.raise(&b.Choices, at, value)
	case at.is("generationconfig", "thinkingconfig", "thinkingbudget"):
		b.raise(&b.Thinking, at, value)
	case at.is("generationconfig", "responsemodalities"):
		b.refuseUnless("modality", value, "TEXT", "text")
	case at.is("servicetier"):
		b.refuseUnless("service tier", value, "standard", "flex", "STANDARD", "FLEX")
	case at.endsWith("parts", "inlinedata"), at.is("tools", "computeruse"):
		b.Opaque = true
	}
}

func geminiLimit(request members, _ string, output json.RawMessage) (err error) {
	request["generationConfig"], err = edit(request.remove("generationconfig"), func(config members) error {
		config.remove("maxoutputtokens")
		config["maxOutputTokens"] = output
		return nil
	})
	return err
}

type geminiUsage struct {
	Prompt     int64 `json:"promptTokenCount"`
	ToolPrompt int64 `json:"toolUsePromptTokenCount"`
	Cached     int64 `json:"cachedContentTokenCount"`
	Candidates int64 `json:"candidatesTokenCount"`
	Thoughts   int64 `json:"thoughtsTokenCount"`
}

func (u geminiUsage) Counts() domain.Tokens {
	return domain.Tokens{InputTokens: u.Prompt + u.ToolPrompt, OutputTokens: u.Candidates + u.Thoughts, CacheReadTokens: u.Cached}
}
