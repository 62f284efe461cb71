// Package modelapi knows as much of each vendor's protocol as it takes to police and meter it.
package modelapi

import (
	"encoding/json"
	"net/http"

	"rouse/domain"
	"rouse/fault"
)

// API is one vendor's protocol.
type API struct {
	DefaultBaseURL string

	// route recognises the paths that are metered or free, which endpoints names for people.
	route     func(path string) (Route, bool)
	endpoints string
	// reach describes a value of a request that would make the provider use the network, or gives "".
	reach func(at path, value json.Token) string
	// demandUsage is set if a stream reports usage only on request.
	demandUsage func(body []byte) ([]byte, error)
	// bound notes what a value of a request says of its cost, and limit sets the request's output limit.
	bound func(b *bounding, at path, value json.Token)
	limit func(request members, model string, output json.RawMessage) error

	// usagePaths are the keys under which a response or an event holds usage.
	usagePaths [][]string
	counts     func(usage []byte) domain.Tokens
	// hourWrites is set if some cache writes are dearer than the rest.
	hourWrites func(usage []byte) int64
	// usageLags says that a stream's count of output is stale until its closing line.
	usageLags bool
	// inputHasCache says that the count of input tokens includes the cached ones.
	inputHasCache bool
	// closingLine ends an event stream. It is written without spaces.
	closingLine string

	errorBody func(status int, message string) object
}

type object = map[string]any

// For returns nil for a kind that has no protocol.
func For(kind domain.ProviderKind) *API {
	return map[domain.ProviderKind]*API{
		domain.ProviderAnthropic: &anthropic,
		domain.ProviderOpenAI:    &openAI,
		domain.ProviderGemini:    &gemini,
	}[kind]
}

// Route is an endpoint that may be forwarded.
type Route struct {
	// Path follows the provider's base URL.
	Path string
	// Free routes cost nothing and are not metered.
	Free bool
	// Model is empty until the path or the body has named it.
	Model string
}

// Route refuses, as Forbidden, whatever cannot be metered.
func (a *API) Route(method, path string) (Route, error) {
	route, known := a.route(path)
	if !known || method != http.MethodPost {
		return Route{}, fault.New(fault.Forbidden, "the gateway forwards only what it can meter, which is POST to %s, not %.10s %.200q", a.endpoints, method, path)
	}
	return route, nil
}

// ErrorBody is an error as the vendor's clients expect it.
func (a *API) ErrorBody(status int, message string) []byte {
	body, _ := json.Marshal(a.errorBody(status, message)) // strings and numbers cannot fail
	return body
}
