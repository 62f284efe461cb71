package recovery

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	retryRun    = `mutation($id: ID!) { retryRun(id: $id) { id } }`
	updateAgent = `mutation($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { fallbackModels } }`
)

func TestRecoveryFromAProvidersFailure(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{Flags: []string{"--sandbox", "off", "--max-runs", "1"}})
	server.Case(t, "goes on from the last turn with its steering, as one piece of work", goesOn)
	server.Case(t, "ends after three attempts, which share one cap", givesUp)
	server.Case(t, "waits for a reset in its place, and with no slot", waitsForReset)
	server.Case(t, "ends with a stop that came too late for the attempt before", stopsLate)
	server.Case(t, "starts at the reset time", startsAtReset)
	server.Case(t, "tries each fallback model at once", fallsBack)
	server.Case(t, "does not owe a plan that was handed in", keepsThePlan)
}

func goesOn(t *testing.T, owner *rig.Client) {
	for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI, domain.ProviderGemini} {
		c := newCrew(owner, kind)
		first := c.Say("Work.")
		req := c.next()
		c.Say("Taken.")
		req.answer <- scripted.Turn{Thinking: "Hm.", Text: "Writing.", Calls: append(write("a.txt").Calls, write("b.txt").Calls...)}
		req = c.next()
		c.Say("Missed.")
		req.answer <- down

		req = c.play(done)
		assert.Equal(t, 1, req.Turn, kind)
		assert.Len(t, req.ToolResults, 2)
		for _, once := range []string{"Writing.", "Taken.", "Missed."} {
			assert.Equal(t, 1, strings.Count(string(req.Body), once), "%s on %s", once, kind)
		}
		second := c.Recovery(first)
		has(t, c.ended(first), is{"status": "ERROR", "continued": "true", "reply.text": ""})
		has(t, c.ended(second), is{"status": "COMPLETED", "liveness": "PRODUCTIVE", "wakeReason": "RECOVERY", "attempt": "1", "reply.text": "Writing.\n\nDone."})
		assert.Contains(t, c.read("Run", second, "diff { repos { files { path } } }").Raw, "b.txt")
		assert.Equal(t, []string{"true", "false"}, c.notices("AGENT_RUN_COMPLETED").Strings("data.willRecover"))
		assert.Len(t, c.notices("MESSAGE_RECEIVED"), 4, "three messages and one reply")
	}
}

func givesUp(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderAnthropic)
	first := c.Send(rig.Vars{"conversationID": c.ConversationID, "text": "Work.", "runBudgetCents": 900}).Get("runs.0.id").Str
	last, left := first, int64(9_000_000)
	for range 3 {
		c.play(write("a.txt"), down)
		next := c.Recovery(last)
		spent := c.Run(last).Get("usage.costMicros").Int()
		require.Positive(t, spent)
		last, left = next, left-spent
		assert.Equal(t, left, c.read("Run", last, "capMicros").Get("capMicros").Int())
	}
	c.play(down)
	has(t, c.ended(last), is{"status": "ERROR", "errorCode": "PROVIDER_UNAVAILABLE", "attempt": "3", "continued": "false"})

	c.Refused("CONFLICT", retryRun, rig.Vars{"id": first})
	retry := c.Do(retryRun, rig.Vars{"id": last}).Get("id").Str
	assert.Zero(t, c.play(done).Turn)
	c.Finish(retry)
	has(t, c.read("Run", retry, "wakeReason attempt capMicros"), is{"wakeReason": "USER_MESSAGE", "attempt": "0", "capMicros": "9000000"})
}

func waitsForReset(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderAnthropic)
	reset := time.Now().Add(time.Hour).UTC()
	for _, header := range []http.Header{
		{"Retry-After": {reset.Format(http.TimeFormat)}},
		{"Anthropic-Ratelimit-Tokens-Remaining": {"0"}, "Anthropic-Ratelimit-Tokens-Reset": {reset.Format(time.RFC3339)}},
		{"X-Ratelimit-Remaining-Requests": {"0"}, "X-Ratelimit-Reset-Requests": {"1h0m0s"}},
	} {
		first := c.Say("Work.")
		c.play(limited(header))
		waiting := c.Recovery(first)
		has(t, c.Run(waiting), is{"status": "PENDING", "liveness": "BLOCKED"})
		assert.Contains(t, c.Run(waiting).Get("waitingFor").Str, "limit to reset")
		assert.WithinDuration(t, reset, c.read("Run", waiting, "notBefore").Get("notBefore").Time(), 5*time.Minute)

		later := c.Say("Meanwhile.")
		elsewhere := c.Send(rig.Vars{"conversationID": c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID}), "text": "Elsewhere."})
		assert.True(t, strings.HasSuffix(c.play(done).Prompt, "Elsewhere."))
		c.Finish(elsewhere.Get("runs.0.id").Str)
		assert.Contains(t, c.Run(later).Get("waitingFor").Str, waiting)

		c.StopRun(waiting)
		has(t, c.ended(waiting), is{"endReason": "STOPPED", "continued": "false"})
		assert.True(t, strings.HasSuffix(c.play(done).Prompt, "Meanwhile."))
		c.Finish(later)
	}

	tooFar := c.Say("Work.")
	c.play(limited(http.Header{"Retry-After": {"90000"}}))
	has(t, c.ended(tooFar), is{"errorCode": "PROVIDER_RATE_LIMITED", "continued": "false"})
}

func stopsLate(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderAnthropic)
	first := c.Say("Work.")
	c.play(limited(http.Header{"Retry-After": {"3600"}}))
	waiting := c.Recovery(first)
	c.StopRun(first)
	has(t, c.Run(first), is{"errorCode": "PROVIDER_RATE_LIMITED"})
	has(t, c.Run(waiting), is{"endReason": "STOPPED"})
}

func startsAtReset(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderOpenAI)
	first := c.Say("Work.")
	c.play(limited(http.Header{"Retry-After-Ms": {"300"}, "X-Should-Retry": {"false"}}), done)
	second := c.Recovery(first)
	has(t, c.ended(second), is{"status": "COMPLETED", "liveness": "COMPLETED"})
	times := c.read("Run", second, "notBefore startedAt parentRun { startedAt }")
	assert.False(t, times.Get("startedAt").Time().Before(times.Get("notBefore").Time()))
	assert.GreaterOrEqual(t, times.Get("notBefore").Time().Sub(times.Get("parentRun.startedAt").Time()), 300*time.Millisecond)
}

func fallsBack(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderOpenAI)
	with := func(models ...string) rig.Vars {
		return rig.Vars{"id": c.AgentID, "input": rig.Vars{"fallbackModels": models}}
	}
	c.Refused("LIMIT_EXCEEDED", updateAgent, with("a", "b", "c", "d"))
	c.Refused("BAD_INPUT", updateAgent, with(" "))
	has(t, c.Do(updateAgent, with("second", "third")), is{"fallbackModels": `["second","third"]`})

	first := c.Say("Work.")
	own := c.play(limited(http.Header{"Retry-After": {"50"}})).Model
	assert.Equal(t, "second", c.play(down).Model)
	assert.Equal(t, "third", c.play(done).Model)
	has(t, c.ended(c.Recovery(c.Recovery(first))), is{"status": "COMPLETED", "model": "third"})

	next := c.Say("Again.")
	assert.Equal(t, own, c.play(done).Model)
	c.Finish(next)
}

func keepsThePlan(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, domain.ProviderAnthropic)
	first := c.Say("/plan Work.")
	plan := rig.Vars{"goal": "Work", "steps": []rig.Vars{{"key": "a", "title": "Begin"}}}
	c.play(scripted.Turn{Calls: []scripted.Call{{Name: "submit_plan", Args: plan}}}, down, done)
	has(t, c.ended(c.Recovery(first)), is{"status": "COMPLETED", "liveness": "PRODUCTIVE"})
}
