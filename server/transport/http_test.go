package transport

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRefusalsHaveAStatusAndACodeAndRunNothing(t *testing.T) {
	f := serve(t, Options{})
	viewer := queryJSON("{ viewer }")
	huge := viewer + strings.Repeat(" ", maxMessageBytes+1-len(viewer))
	for name, tc := range map[string]struct {
		call          call
		status        int
		code, message string
	}{
		"unknown token":        {call{token: "bad", body: viewer}, 401, "UNAUTHENTICATED", "unknown token"},
		"unknown token, SSE":   {call{token: "bad", body: viewer, accept: mediaEvents}, 401, "UNAUTHENTICATED", "unknown token"},
		"outage":               {call{token: "outage", body: viewer}, 503, "INTERNAL", "masked"},
		"PUT":                  {call{method: "PUT", body: viewer}, 405, "BAD_INPUT", "GET and POST"},
		"mutation over GET":    {call{method: "GET", params: "query=mutation{touch}"}, 405, "BAD_INPUT", "POST"},
		"mutation, GET, SSE":   {call{method: "GET", params: "query=mutation{touch}", accept: mediaEvents}, 405, "BAD_INPUT", "POST"},
		"subscription as JSON": {call{body: queryJSON(feedQuery)}, 400, "BAD_INPUT", "text/event-stream) or a WebSocket"},
		"only HTML accepted":   {call{body: viewer, accept: "text/html"}, 406, "BAD_INPUT", "Accept"},
		"form body":            {call{body: viewer, contentType: "text/plain"}, 415, "BAD_INPUT", "Content-Type"},
		"other charset":        {call{body: viewer, contentType: "application/json; charset=utf-16"}, 415, "BAD_INPUT", "UTF-8"},
		"empty body":           {call{}, 400, "BAD_INPUT", "one JSON object"},
		"batch":                {call{body: "[" + viewer + "]"}, 400, "BAD_INPUT", "one JSON object"},
		"cut JSON":             {call{body: `{"query":`}, 400, "BAD_INPUT", "not valid JSON"},
		"two objects":          {call{body: viewer + viewer}, 400, "BAD_INPUT", "text after"},
		"invalid UTF-8":        {call{body: "{\"query\":\"\xff\"}"}, 400, "BAD_INPUT", "UTF-8"},
		"no query":             {call{body: `{}`}, 400, "BAD_INPUT", `no "query"`},
		"no query in the URL":  {call{method: "GET"}, 400, "BAD_INPUT", `no "query"`},
		"mistyped variables":   {call{body: `{"query":"{viewer}","variables":"{}"}`}, 400, "BAD_INPUT", `"variables" cannot be a JSON string`},
		"variables in the URL": {call{method: "GET", params: "query={viewer}&variables=[]"}, 400, "BAD_INPUT", `"variables" must be`},
		"bad escape":           {call{method: "GET", params: "query={viewer}&variables=%zz"}, 400, "BAD_INPUT", "malformed"},
		"large body":           {call{body: huge}, 413, "LIMIT_EXCEEDED", "8 MiB"},
		"large chunked body":   {call{body: huge, chunked: true}, 413, "LIMIT_EXCEEDED", "8 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			res := f.send(t, tc.call)
			got := res.result(t)
			require.Equal(t, tc.status, res.status)
			require.Equal(t, tc.code, got.code())
			require.Contains(t, got.Errors[0].Message, tc.message)
			require.Nil(t, got.Data)
			require.Equal(t, tc.status == 405, res.header.Get("Allow") != "")
			require.Equal(t, tc.status == 401, res.header.Get("WWW-Authenticate") != "")
			require.Zero(t, f.executed.Load())
		})
	}
}

func TestTheStatusOfAnErrorWithoutDataFollowsTheMediaType(t *testing.T) {
	f := serve(t, Options{})
	for _, tc := range []struct {
		body, code string
		status     int
	}{
		{queryJSON("{"), "GRAPHQL_PARSE_FAILED", 400},
		{queryJSON("{ nothing }"), "GRAPHQL_VALIDATION_FAILED", 400},
		{queryJSON("# a comment"), "GRAPHQL_VALIDATION_FAILED", 400},
		{queryJSON("query A { viewer } query B { viewer }"), "GRAPHQL_VALIDATION_FAILED", 400},
		{`{"query":"query A { viewer }","operationName":"B"}`, "GRAPHQL_VALIDATION_FAILED", 400},
		{queryJSON("query($v: Any!) { echo(value: $v) }"), "GRAPHQL_VALIDATION_FAILED", 400},
		{queryJSON(nested(maxDepth + 1)), "LIMIT_EXCEEDED", 400},
		{queryJSON("{ panics }"), "INTERNAL", 500},
	} {
		for accept, status := range map[string]int{mediaResponse: tc.status, mediaJSON: 200} {
			res := f.send(t, call{body: tc.body, accept: accept})
			got := res.result(t)
			require.Equal(t, status, res.status, tc.body)
			require.Equal(t, tc.code, got.code(), tc.body)
			require.Nil(t, got.Data, tc.body)
		}
	}
}

func TestAcceptChoosesTheMediaType(t *testing.T) {
	f := serve(t, Options{})
	const all = mediaResponse + ", " + mediaJSON + ", " + mediaEvents
	for _, tc := range []struct{ accept, query, want string }{
		{"", "{ viewer }", mediaJSON},
		{"text/html, */*;q=0.8", "{ viewer }", mediaJSON},
		{mediaJSON + ";q=0.9, " + mediaResponse, "{ viewer }", mediaResponse},
		{mediaResponse + ";q=0, " + mediaJSON + ";q=0.1", "{ viewer }", mediaJSON},
		{all, "{ viewer }", mediaResponse},
		{all, feedQuery, mediaEvents},
		{mediaEvents, "{ viewer }", mediaEvents},
	} {
		res := f.send(t, call{body: queryJSON(tc.query), accept: tc.accept})
		require.Equal(t, http.StatusOK, res.status, tc.accept)
		require.Equal(t, tc.want+"; charset=utf-8", res.header.Get("Content-Type"), tc.accept)
	}
}

func TestRequestsArriveWhole(t *testing.T) {
	f := serve(t, Options{})
	const echo, big = "query($v: Any) { echo(value: $v) }", `{"v":[9223372036854775807]}`
	viewer := queryJSON("{ viewer }")
	for name, tc := range map[string]struct {
		call call
		data string
	}{
		"mutation":          {call{body: queryJSON("mutation { touch }")}, `{"touch":"ada"}`},
		"64 bits over POST": {call{body: `{"query":"` + echo + `","variables":` + big + `}`}, `{"echo":[9223372036854775807]}`},
		"64 bits over GET":  {call{method: "GET", params: url.Values{"query": {echo}, "variables": {big}}.Encode()}, `{"echo":[9223372036854775807]}`},
		"named operation":   {call{method: "GET", params: "query=mutation+A{touch}query+B{viewer}&operationName=B"}, `{"viewer":"ada"}`},
		"byte-order mark":   {call{body: "\uFEFF" + viewer}, `{"viewer":"ada"}`},
		"largest body":      {call{body: viewer + strings.Repeat(" ", maxMessageBytes-len(viewer))}, `{"viewer":"ada"}`},
		"deferred fields":   {call{body: queryJSON("{ ... @defer { viewer } ...F @defer } fragment F on Query { echo }")}, `{"echo":null,"viewer":"ada"}`},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, tc.data, string(f.send(t, tc.call).result(t).Data))
		})
	}
}

func TestAFieldErrorIsPresentedBesideTheData(t *testing.T) {
	res := serve(t, Options{}).send(t, call{body: queryJSON("{ viewer broken }"), accept: mediaResponse})
	got := res.result(t)
	require.Equal(t, http.StatusOK, res.status)
	require.JSONEq(t, `{"viewer":"ada","broken":null}`, string(got.Data))
	require.Equal(t, "INTERNAL", got.code())
	require.Equal(t, "masked", got.Errors[0].Message)
}

func TestBearerTokenNeedsTheBearerScheme(t *testing.T) {
	for header, want := range map[string]string{"Bearer abc": "abc", "bearer  abc ": "abc", "Basic abc": "", "abc": "", "Bearer": "", "": ""} {
		require.Equal(t, want, BearerToken(&http.Request{Header: http.Header{"Authorization": {header}}}), header)
	}
}
