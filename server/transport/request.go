package transport

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"rouse/fault"
)

// request is the parameters of one operation, the same on every transport.
type request struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    map[string]any `json:"extensions"`
}

var (
	errNoQuery     = fault.New(fault.BadInput, `the request has no "query"`)
	errContentType = fault.New(fault.BadInput, "the Content-Type must be application/json, in UTF-8")
	errBodySize    = fault.New(fault.LimitExceeded, "the request body is larger than %d MiB", maxMessageBytes>>20)
)

func requestFromURL(rawQuery string) (request, error) {
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return request{}, fault.New(fault.BadInput, "the URL's parameters are malformed: %w", err)
	}
	req := request{Query: values.Get("query"), OperationName: values.Get("operationName")}
	if req.Query == "" {
		return request{}, errNoQuery
	}
	if !utf8.ValidString(req.Query) {
		return request{}, fault.New(fault.BadInput, `"query" is not valid UTF-8`)
	}
	for name, into := range map[string]*map[string]any{"variables": &req.Variables, "extensions": &req.Extensions} {
		if text := values.Get(name); text != "" {
			if err := decodeJSON(`"`+name+`"`, []byte(text), into); err != nil {
				return request{}, err
			}
		}
	}
	return req, nil
}

func requestFromBody(r *http.Request) (request, error) {
	mediaType, params, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	charset := strings.ToLower(params["charset"])
	if err != nil || mediaType != mediaJSON || (charset != "" && charset != "utf-8" && charset != "utf8") {
		return request{}, errContentType
	}
	if r.ContentLength > maxMessageBytes {
		return request{}, errBodySize
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxMessageBytes+1))
	if err != nil {
		return request{}, fault.New(fault.BadInput, "the request body was cut short")
	}
	if len(body) > maxMessageBytes {
		return request{}, errBodySize
	}
	return requestFromJSON("the request body", body)
}

func requestFromJSON(what string, text []byte) (request, error) {
	var req request
	if err := decodeJSON(what, text, &req); err != nil {
		return request{}, err
	}
	if req.Query == "" {
		return request{}, errNoQuery
	}
	return req, nil
}

// decodeJSON reads exactly one object, and keeps its numbers as text so that none is rounded.
func decodeJSON(what string, text []byte, into any) error {
	// The decoder would replace the bad bytes and say nothing.
	if !utf8.Valid(text) {
		return fault.New(fault.BadInput, "%s is not valid UTF-8", what)
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
	decoder.UseNumber()
	err := decoder.Decode(into)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field != "":
		return fault.New(fault.BadInput, "%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
	case isMistyped, errors.Is(err, io.EOF):
		return fault.New(fault.BadInput, "%s must be one JSON object", what)
	case err != nil:
		return fault.New(fault.BadInput, "%s is not valid JSON: %w", what, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fault.New(fault.BadInput, "%s has text after its JSON object", what)
	}
	return nil
}
