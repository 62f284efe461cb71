package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// assertFails sends a message whose run must end in that error, and returns the error's message.
func assertFails(team *rig.Team, code, family string) string {
	t := team.T
	t.Helper()
	runID := team.Say("keep this")
	events := team.Finish(runID)
	require.Equal(t, []string{code}, events.Of("ErrorEvent").Strings("code"), events)
	message := events.Of("ErrorEvent")[0].Get("message").Str
	assert.Equal(t, "ERROR", events[len(events)-1].Get("status").Str)
	has(t, team.Run(runID), is{"status": "ERROR", "liveness": "FAILED", "endReason": "FAILED", "errorCode": code, "errorFamily": family, "summary": message})
	for attempt := 0; attempt < 3 && family == "TRANSIENT_UPSTREAM"; attempt++ {
		runID = team.Recovery(runID)
	}
	team.Finish(runID)
	assert.Contains(t, messagesOf(team), "keep this")
	return message
}

func TestLivenessComesFromWhatHappened(t *testing.T) {
	server := serve(t)
	write := scripted.Turn{Calls: []scripted.Call{{Name: "write", Args: rig.Vars{"path": "new.txt", "content": "x"}}}}

	for name, test := range map[string]struct {
		liveness string
		turns    []scripted.Turn
	}{
		"an answer that boasts of changes":  {"COMPLETED", []scripted.Turn{{Text: "I fixed and committed everything."}}},
		"a change that is called a failure": {"PRODUCTIVE", []scripted.Turn{write, {Text: "I am blocked and failed."}}},
		"a commit alone":                    {"PRODUCTIVE", []scripted.Turn{rig.Shell("git commit -q --allow-empty -m x"), {}}},
		"only thinking":                     {"EMPTY", []scripted.Turn{{Thinking: "Hmm."}}},
		"bad tool calls and then an answer": {"COMPLETED", []scripted.Turn{
			{Calls: []scripted.Call{{Name: "nonsense"}, {Name: "read", RawArgs: `{"path": `}, {Name: "read", Args: rig.Vars{"path": "missing"}}}}, {Text: "Sorry."},
		}},
	} {
		server.Case(t, name+" is "+test.liveness, func(t *testing.T, owner *rig.Client) {
			team := owner.NewTeam(domain.ProviderAnthropic, scripted.Turns(test.turns...))
			runID := team.Say("go")
			team.Finish(runID)
			run := team.Run(runID)
			has(t, run, is{"status": "COMPLETED", "liveness": test.liveness, "endReason": "FINISHED", "errorFamily": "", "errorCode": ""})
			has(t, run, is{"reply.text": test.turns[len(test.turns)-1].Text})
		})
	}

	server.Case(t, "a run is PRODUCTIVE while it goes on and a later one is not credited", func(t *testing.T, owner *rig.Client) {
		hold := make(chan struct{})
		c := &crew{Team: owner.NewTeam(domain.ProviderAnthropic, scripted.Sequence(write, scripted.Turn{Text: "Working.", Hold: hold}))}
		first := c.busy()
		has(t, c.Run(first), is{"status": "RUNNING", "liveness": "PRODUCTIVE", "endedAt": ""})
		close(hold)
		c.Finish(first)
		second := c.Say("again")
		c.Finish(second)
		has(t, c.Run(second), is{"liveness": "COMPLETED"})
	})

	server.Case(t, "the run log and its route hold the whole run", func(t *testing.T, owner *rig.Client) {
		team := owner.NewTeam(domain.ProviderAnthropic, scripted.Turns(scripted.Turn{Thinking: "Hmm.", Text: "Writing.", Calls: write.Calls}, scripted.Turn{Text: "Done."}))
		runID := team.Say("go")
		events := team.Finish(runID)

		run := read(owner, "Run", runID, `adapter model pid wakeReason attempt parentRun { id } conversation { id } caller { serverOwner }
			message { text } reply { agent { name } } startedAt endedAt lastSeq logPath transcript { kind toolName finished }`)
		has(t, run, is{
			"adapter": "HARNESS", "model": lastRequest(team).Model, "pid": "", "wakeReason": "USER_MESSAGE", "attempt": "0", "parentRun": "",
			"conversation.id": team.ConversationID, "caller.serverOwner": "true", "message.text": "go", "reply.agent.name": "coder",
			"lastSeq": events[len(events)-1].Get("seq").Raw, "transcript.#.kind": `["THINKING","TEXT","TOOL","TEXT"]`,
			"transcript.2.toolName": "write", "transcript.2.finished": "true",
		})
		assert.True(t, run.Get("endedAt").Time().After(run.Get("startedAt").Time()))

		log := owner.Fetch(http.MethodGet, run.Get("logPath").Str, nil, "")
		lines := strings.Split(strings.TrimSuffix(log.Body, "\n"), "\n")
		require.Len(t, lines, len(events))
		for i, line := range lines {
			require.True(t, gjson.Valid(line), line)
			assert.Equal(t, strings.ToLower(events[i].Get("__typename").Str), strings.ToLower(gjson.Get(line, "type").Str)+"event")
			for field, value := range events[i].Map() {
				if field != "__typename" && !value.IsObject() {
					assert.Equal(t, value.String(), gjson.Get(line, field).String(), "%s of %s", field, line)
				}
			}
		}
		assert.Equal(t, http.StatusBadRequest, owner.Fetch(http.MethodGet, "/runs/7/log.jsonl", nil, "").Status)
	})
}

func TestAFailureHasACodeAndAFamilyAndKeepsTheMessage(t *testing.T) {
	server := serve(t)

	for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI} {
		for name, test := range map[string]struct {
			turn         scripted.Turn
			code, family string
		}{
			"a rate limit":       {scripted.Turn{Status: http.StatusTooManyRequests}, "PROVIDER_RATE_LIMITED", "TRANSIENT_UPSTREAM"},
			"a malformed stream": {scripted.Turn{Text: "Half", Break: scripted.Garbage}, "PROVIDER_MALFORMED_STREAM", "TRANSIENT_UPSTREAM"},
			"a refused request":  {scripted.Turn{Status: http.StatusNotFound, ErrorMessage: "no such model\x00"}, "PROVIDER_REJECTED", "UNKNOWN"},
		} {
			server.Case(t, name+" from "+string(kind), func(t *testing.T, owner *rig.Client) {
				team := owner.NewTeam(kind, scripted.Turns(test.turn))
				assert.Contains(t, assertFails(team, test.code, test.family), strings.TrimSuffix(test.turn.ErrorMessage, "\x00"))
				assert.Equal(t, []string{"keep this"}, messagesOf(team), "there is no reply")
			})
		}

		server.Case(t, "a wrong key and a dead provider on "+string(kind), func(t *testing.T, owner *rig.Client) {
			team := owner.NewTeam(kind, scripted.Turns(scripted.Turn{Text: "Done."}))
			const wrong = "sk-wrong-0123456789abcdef"
			owner.Do(mutation(`updateProvider(id: %s, input: {apiKey: %s}) { id }`, team.ProviderID, wrong), nil)
			assert.NotContains(t, assertFails(team, "PROVIDER_AUTH", "UNKNOWN"), wrong)
			assert.Len(t, team.Model.Requests(), 1, "a wrong key is not tried again")
			assert.NotContains(t, server.Log(), wrong)

			dead := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
			defer dead.Close()
			owner.Do(mutation(`updateProvider(id: %s, input: {baseURL: %s, apiKey: %s}) { id }`, team.ProviderID, dead.URL, scripted.Key), nil)
			assertFails(team, "PROVIDER_UNAVAILABLE", "TRANSIENT_UPSTREAM")
		})
	}

	server.Case(t, "a provider with no key", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		owner.Do(mutation(`updateProvider(id: %s, input: {baseURL: "", apiKey: ""}) { id }`, c.ProviderID), nil)
		assert.Contains(t, assertFails(c.Team, "NO_PROVIDER", "UNKNOWN"), "ANTHROPIC_API_KEY")
	})

	server.Case(t, "a source that has gone", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		require.NoError(t, os.RemoveAll(filepath.Join(c.Source, ".git")))
		assert.Contains(t, assertFails(c.Team, "NOT_A_REPOSITORY", "SANDBOX_INFRASTRUCTURE"), "repo app")
		assert.Empty(t, c.Model.Requests())
	})

	server.Case(t, "an unknown start ref until it is corrected", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner).elsewhere(rig.Vars{"startRef": "no-such-branch"})
		assert.Contains(t, assertFails(c.Team, "UNKNOWN_REF", "SANDBOX_INFRASTRUCTURE"), "no-such-branch")
		owner.Do(mutation(`updateConversation(id: %s, input: {startRef: "main"}) { id }`, c.ConversationID), nil)
		assert.Equal(t, "hello", c.shell("cat README.md"))
	})
}
