package model_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/model"
	"rouse/test/scripted"
)

func TestFailuresAreClassified(t *testing.T) {
	type turn = scripted.Turn
	cases := map[string]struct {
		turn  turn
		code  fault.Code
		retry bool
		says  string
	}{
		"bad request":      {turn{Status: 400, ErrorMessage: "no such field"}, fault.ProviderRejected, false, "no such field"},
		"forbidden":        {turn{Status: 403}, fault.ProviderAuth, false, "403"},
		"rate limit":       {turn{Status: 429}, fault.ProviderRateLimited, true, "rate limit"},
		"quota":            {turn{Status: 429, ErrorCode: "insufficient_quota"}, fault.ProviderRejected, false, "quota"},
		"spend limit":      {turn{Status: 429, ErrorCode: "enforced_spend_limit_reached"}, fault.ProviderRejected, false, "quota"},
		"overloaded":       {turn{Status: 529}, fault.ProviderUnavailable, true, "529"},
		"told not to":      {turn{Status: 503, Header: http.Header{"X-Should-Retry": {"false"}}}, fault.ProviderUnavailable, false, "503"},
		"proxy page":       {turn{Status: 502, Raw: "<html>down</html>"}, fault.ProviderUnavailable, true, "502"},
		"bare error":       {turn{Status: 404, Raw: `{"error":"model not pulled"}`}, fault.ProviderRejected, false, ": model not pulled"},
		"overflow by code": {turn{Status: 400, ErrorCode: "context_length_exceeded"}, fault.ContextOverflow, false, "too long"},
		"overflow by text": {turn{Status: 400, ErrorMessage: "prompt is too long: 9 > 8"}, fault.ContextOverflow, false, "9 > 8"},
		"long, with key":   {turn{Status: 400, ErrorMessage: strings.Repeat("\x00"+scripted.Key, 900)}, fault.ProviderRejected, false, "[REDACTED] [REDACTED]"},
		"cut":              {turn{Text: "a", Break: scripted.Cut}, fault.ProviderUnavailable, true, "lost the connection"},
		"ended early":      {turn{Text: "a", Break: scripted.EndEarly}, fault.ProviderMalformed, true, "before the answer was complete"},
		"garbage":          {turn{Text: "a", Break: scripted.Garbage}, fault.ProviderMalformed, true, "<garbage"},
		"error in stream":  {turn{Text: "a", Break: scripted.StreamError}, fault.ProviderUnavailable, true, "Overloaded"},
		"web page":         {turn{Raw: "\n<!doctype html>"}, fault.ProviderMalformed, false, "a web page"},
		"whole JSON":       {turn{Raw: `{"id":"1","choices":[]}`}, fault.ProviderMalformed, false, "plain JSON"},
		"error with a 200": {turn{Raw: `{"error":{"code":429,"message":"slow down"}}`}, fault.ProviderRateLimited, true, "slow down"},
	}
	eachVendor(t, func(t *testing.T, v vendor) {
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				server, endpoint := v.serve(t, c.turn)
				out := v.ask(t, endpoint, question())
				failure := out.failure(t, c.code)
				assert.Equal(t, c.retry, failure.Retry)
				assert.Contains(t, failure.Message, c.says)
				assert.Less(t, len(failure.Message), 1100)
				assert.Equal(t, c.turn.Text, out.text)
				assert.Len(t, server.Requests(), 1)
			})
		}
	})
}

func TestRetryAfterIsRead(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		wait := func(name, value string) time.Duration {
			return v.play(t, scripted.Turn{Status: 429, Header: http.Header{name: {value}}}).failure(t, fault.ProviderRateLimited).RetryAfter
		}
		assert.Equal(t, 7*time.Second, wait("Retry-After", "7"))
		assert.Equal(t, 250*time.Millisecond, wait("Retry-After-Ms", "250"))
		assert.InDelta(t, 60, wait("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)).Minutes(), 5)
		assert.Positive(t, wait("Retry-After", "1e300"))
		for _, nonsense := range []string{"soon", "-3", "NaN"} {
			assert.Zero(t, wait("Retry-After", nonsense))
		}
	})
}

func TestMistakesInTheEndpointAreNamed(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		server, good := v.serve(t, scripted.Turn{Text: "a"})
		otherStyle := server.URL
		if good.BaseURL == server.URL {
			otherStyle += "/v1"
		}
		ask := func(baseURL, key string) outcome {
			return v.ask(t, model.Endpoint{BaseURL: baseURL, Authorize: scripted.Authorize(v.kind, key)}, question())
		}
		assert.NoError(t, ask(" "+good.BaseURL+"/\n", scripted.Key).err)
		assert.Regexp(t, "remove /v1|end in /v1", ask(otherStyle, scripted.Key).failure(t, fault.ProviderRejected).Message)
		assert.Contains(t, ask(strings.TrimPrefix(good.BaseURL, "http://"), scripted.Key).failure(t, fault.ProviderRejected).Message, "http://")
		assert.NotContains(t, ask(good.BaseURL, "sk-mistyped").failure(t, fault.ProviderAuth).Message, "mistyped")
		assert.False(t, ask(strings.Replace(good.BaseURL, "http", "https", 1), scripted.Key).failure(t, fault.ProviderUnavailable).Retry)
	})
}

func TestKeyDoesNotFollowARedirect(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		other, _ := v.serve(t, scripted.Turn{})
		out := v.play(t, scripted.Turn{Status: 307, Header: http.Header{"Location": {other.URL + "/v1/messages"}}})
		assert.Contains(t, out.failure(t, fault.ProviderRejected).Message, other.URL)
		assert.Empty(t, other.Requests())
	})
}

func TestSilenceTimesOut(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		_, endpoint := v.serve(t, scripted.Turn{Text: "a", Hold: make(chan struct{})})
		endpoint.IdleTimeout = 50 * time.Millisecond
		failure := v.ask(t, endpoint, question()).failure(t, fault.ProviderUnavailable)
		assert.True(t, failure.Retry)
		assert.Contains(t, failure.Message, "sent nothing for 50ms")
	})
}

func TestTransportErrors(t *testing.T) {
	eachVendor(t, func(t *testing.T, v vendor) {
		failWith := func(err error) outcome {
			return v.ask(t, model.Endpoint{Client: failingClient(func(*http.Request) error { return err })}, question())
		}
		coded := fault.New(fault.Forbidden, "that address is private")
		require.Same(t, coded, failWith(coded).err)
		assert.True(t, failWith(errors.New("connection refused")).failure(t, fault.ProviderUnavailable).Retry)
	})
}
