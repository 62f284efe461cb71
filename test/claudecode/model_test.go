package claudecode

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestModelRequests(t *testing.T) {
	server := serve(t, "require", rig.Options{})
	server.Case(t, "the gateway adds a key or a bearer token", eitherCredentialWorks)
	server.Case(t, "effort takes the form that the model knows", effortFitsTheModel)
	server.Case(t, "a broken stream is discarded", brokenStreamsAreDiscarded)
	server.Case(t, "a refused key ends the run at the second try", refusedKey)
	server.Case(t, "a 429 for every call is transient", rateLimited)
	server.Case(t, "a refused request does not change the model", rejected)
	server.Case(t, "a safety stop is explained", safetyStop)
}

func eitherCredentialWorks(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, scripted.Turn{Thinking: "Hm.", Text: "Done."})
	assert.Equal(t, []string{"Hm."}, c.complete(c.Say("Go."), "Done.").Of("ThinkingEvent").Strings("text"))
	request := c.lastRequest()
	assert.Equal(t, []string{scripted.Key, ""}, []string{request.Header.Get("X-Api-Key"), request.Header.Get("Authorization")})

	c.update("Provider", c.ProviderID, rig.Vars{"oauth": rig.Vars{"accessToken": scripted.Key}})
	c.complete(c.Say("Again."), "Done.")
	request = c.lastRequest()
	assert.Equal(t, []string{"", "Bearer " + scripted.Key}, []string{request.Header.Get("X-Api-Key"), request.Header.Get("Authorization")})
}

func effortFitsTheModel(t *testing.T, owner *rig.Client) {
	for _, test := range []struct{ model, effort, want string }{
		{"claude-opus-4-6", "HIGH", `[{"type":"adaptive","display":"summarized"},"high"]`},
		{"claude-sonnet-4-5", "LOW", `[{"type":"enabled","display":"summarized","budget_tokens":2048}]`},
		{"claude-sonnet-4-5", "NONE", `[{"type":"disabled"}]`},
	} {
		c := newCrew(owner, say("Done."))
		c.update("Agent", c.AgentID, rig.Vars{"model": test.model, "effort": test.effort})
		c.complete(c.Say("Go."), "Done.")
		assert.JSONEq(t, test.want, gjson.GetBytes(c.lastRequest().Body, "[thinking,output_config.effort]").Raw)
	}
}

func brokenStreamsAreDiscarded(t *testing.T, owner *rig.Client) {
	for _, how := range []scripted.Break{scripted.Cut, scripted.EndEarly, scripted.Garbage, scripted.StreamError} {
		release := make(chan struct{})
		c := newCrew(owner, scripted.Turn{Text: "Lost.", Hold: release, Break: how}, say("Whole."))
		run := c.Say("Go.")
		lost := c.RunEvents(run, 0).Until("text", "Lost.").Of("TextEvent")[0].Get("seq").String()
		close(release)
		assert.Len(t, notes(c.complete(run, "Whole."), "attempt_abandoned").Where("discard.from", lost), 1, how)
	}
}

func (c crew) fail(code, family string) gjson.Result {
	c.T.Helper()
	id := c.Say("Go.")
	assert.Empty(c.T, c.Finish(id).Of("TextEvent"))
	run := c.Run(id)
	assert.Equal(c.T, []string{"ERROR", code, family}, []string{run.Get("status").Str, run.Get("errorCode").Str, run.Get("errorFamily").Str}, run.Raw)
	return run
}

func refusedKey(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, say("Unreached."))
	c.update("Provider", c.ProviderID, rig.Vars{"apiKey": "sk-wrong-0123456789"})
	assert.NotContains(t, c.fail("PROVIDER_AUTH", "UNKNOWN").Raw, "sk-wrong")
	assert.LessOrEqual(t, len(c.Model.Requests()), 2)
}

func rateLimited(t *testing.T, owner *rig.Client) {
	limitedBy := func(header http.Header) (c crew, recovery string) {
		c = newCrew(owner, scripted.Turn{Status: http.StatusTooManyRequests, Header: header}, say("After the reset."))
		return c, c.Recovery(c.fail("PROVIDER_RATE_LIMITED", "TRANSIENT_UPSTREAM").Get("id").Str)
	}
	c, waiting := limitedBy(http.Header{"Retry-After": {"3600"}})
	assert.Equal(t, "BLOCKED", c.Run(waiting).Get("liveness").Str)

	c, recovery := limitedBy(http.Header{"X-Should-Retry": {"false"}, "Retry-After": {"1"}})
	c.complete(recovery, "After the reset.")
	assert.Len(t, c.Model.Requests(), 2)
}

func rejected(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, scripted.Turn{Status: http.StatusBadRequest, ErrorMessage: "not like that"})
	run := c.fail("PROVIDER_REJECTED", "UNKNOWN")
	assert.Contains(t, run.Get("summary").Str, "not like that")
	for _, request := range c.Model.Requests() {
		assert.Equal(t, run.Get("model").Str, request.Model)
	}
}

func safetyStop(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, scripted.Turn{Text: "I", Stop: scripted.Refused})
	run := c.Say("Go.")
	assert.NotEmpty(t, notes(c.Finish(run), "model_stop"))
	for _, request := range c.Model.Requests() {
		assert.Equal(t, c.Run(run).Get("model").Str, request.Model)
	}
}

func TestAnOwnLoginBypassesTheMeterAndIsCountedOnce(t *testing.T) {
	held := make(chan struct{})
	vendor := scripted.Start(t, scripted.Sequence(bash("true"), say("First."), say("Second."), scripted.Turn{Text: "Third.", Hold: held}))
	server := serve(t, "require", rig.Options{
		Flags: []string{
			"--own-login", "claude-code",
			"--agent-env", "claude-code:ANTHROPIC_BASE_URL=http://vendor.test", "--agent-env", "claude-code:CLAUDE_CODE_OAUTH_TOKEN=" + scripted.Key,
		},
		Hosts:  map[string]string{"vendor.test": "203.0.113.1"},
		Routes: map[string]string{"203.0.113.1:80": strings.TrimPrefix(vendor.URL, "http://")},
	})
	c := newCrew(server.Client, say("Unreached."))
	c.set("WorkspacePolicy", rig.Vars{"allowedHosts": []string{"vendor.test"}})

	first := c.Say("Go.")
	c.complete(first, "First.")
	second := c.Say("Again.")
	c.complete(second, "Second.")
	stopped := c.Say("Once more.")
	c.RunEvents(stopped, 0).Until("text", "Third.")
	c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": stopped})
	c.Finish(stopped)

	for run, requests := range map[string]int64{first: 2, second: 1, stopped: 1} {
		assert.Equal(t, requests*scripted.DefaultTokens.InputTokens, c.Run(run).Get("usage.inputTokens").Int())
	}
	cost := c.Run(second).Get("usage.costMicros").Int()
	require.Positive(t, cost)
	assert.Equal(t, 2*cost, c.Run(first).Get("usage.costMicros").Int())
	assert.Equal(t, "Bearer "+scripted.Key, vendor.Requests()[0].Header.Get("Authorization"))
	assert.Empty(t, c.Model.Requests())
}
