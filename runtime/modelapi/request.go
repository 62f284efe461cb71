package modelapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rouse/fault"
)

const (
	maxModelBytes = 256
	maxTopKeys    = 1000
)

// Call is a request that has been inspected.
type Call struct {
	Route
	// Body is what to send.
	Body []byte
	// Reach describes the first part of the request that would make the provider use the network.
	Reach string

	api *API
}

// path leads to a value by folded keys. Arrays add nothing to it.
type path []string

func (p path) is(keys ...string) bool { return slices.Equal(p, keys) }

func (p path) startsWith(keys ...string) bool { return p[:min(len(p), len(keys))].is(keys...) }

func (p path) endsWith(keys ...string) bool { return p[max(0, len(p)-len(keys)):].is(keys...) }

// fold gives one spelling to all the keys that some server takes for the same: Go ignores case,
// and Google reads both snake_case and camelCase.
func fold(key string) string {
	return strings.ToLower(strings.ToUpper(strings.ReplaceAll(key, "_", "")))
}

// exactKeys decide how a response is metered, so the provider must read them as the gateway does.
var exactKeys = map[string]string{"model": "model", "stream": "stream", "streamoptions": "stream_options"}

// Inspect reads a request's body. Every occurrence of a key is judged, however it is spelled, so it
// does not matter which one the provider would honour. Its errors are BadInput.
func (a *API) Inspect(route Route, body []byte) (Call, error) {
	// Valid also bounds the nesting, and with it the recursion of walk.
	if !json.Valid(body) || bytes.TrimSpace(body)[0] != '{' {
		return Call{}, fault.New(fault.BadInput, "the body of a model request must be one JSON object, uncompressed")
	}
	in := newInspection(body)
	var reach string
	in.observe = func(at path, value json.Token) {
		if reach == "" {
			reach = a.reach(at, value)
		}
	}
	err := in.walk(make(path, 0, 32))
	if err == nil && in.streams && a.demandUsage != nil {
		body, err = a.demandUsage(body)
	}
	if err != nil {
		return Call{}, fault.New(fault.BadInput, "the model request cannot be metered: %w", err)
	}
	route.Model = cmp.Or(route.Model, in.model)
	if route.Model == "" || len(route.Model) > maxModelBytes {
		return Call{}, fault.New(fault.BadInput, "a model request must name its model, in at most %d bytes", maxModelBytes)
	}
	return Call{route, body, reach, a}, nil
}

type inspection struct {
	decoder *json.Decoder
	topKeys map[string]bool
	// observe is told of every value but null and arrays.
	observe func(at path, value json.Token)

	model   string
	streams bool
}

func newInspection(body []byte) *inspection {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	return &inspection{decoder: decoder, topKeys: map[string]bool{}}
}

func (in *inspection) walk(at path) error {
	value, err := in.decoder.Token()
	if err != nil {
		return err
	}
	if err := in.visit(at, value); err != nil {
		return err
	}
	opening, nests := value.(json.Delim)
	if !nests {
		return nil
	}
	for in.decoder.More() {
		inner := at
		if opening == '{' {
			key, err := in.key(len(at) == 0)
			if err != nil {
				return err
			}
			inner = append(at, key)
		}
		if err := in.walk(inner); err != nil {
			return err
		}
	}
	_, err = in.decoder.Token()
	return err
}

func (in *inspection) key(top bool) (string, error) {
	token, err := in.decoder.Token()
	key, _ := token.(string)
	folded := fold(key)
	switch exact, matters := exactKeys[folded]; {
	case err != nil || !top:
		return folded, err
	case in.topKeys[folded]:
		return "", fmt.Errorf("it has the key %.50q twice", key)
	case matters && key != exact:
		return "", fmt.Errorf("the key %.50q must be spelled %q", key, exact)
	case len(in.topKeys) == maxTopKeys:
		return "", fmt.Errorf("it has more than %d keys", maxTopKeys)
	}
	in.topKeys[folded] = true
	return folded, nil
}

func (in *inspection) visit(at path, value json.Token) error {
	wellTyped := true
	switch {
	case value == nil:
		return nil
	case at.is("model"):
		in.model, wellTyped = value.(string)
	case at.is("stream"):
		in.streams, wellTyped = value.(bool)
	}
	if !wellTyped {
		return fmt.Errorf("%q has the wrong type", at[0])
	}
	// An array is judged by its elements, so an empty one asks for nothing.
	if len(at) > 0 && value != json.Delim('[') {
		in.observe(at, value)
	}
	return nil
}

const reachByURL = "a file given by its URL"

func reachByTool(name any) string { return fmt.Sprintf("the tool %.50q", fmt.Sprint(name)) }
