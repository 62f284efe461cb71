package e2e

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestMessages(t *testing.T) {
	server := serve(t)

	server.Case(t, "a mention wakes its agent in any case and never from code or an address", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.AddAgent("qa-lead")
		c.AddAgent("Zoë")
		c = c.elsewhere(rig.Vars{"agentIDs": []string{}, "repoIDs": []string{}})
		// The first run never ends, so no agent has spoken.
		c.awaitText(c.Say("@coder wait"))
		for text, want := range map[string][]string{
			"@QA-Lead, look":           {"qa-lead"},
			"@ZOË and @coder and @zoë": {"Zoë", "coder"},
			"`@coder` is a name":       {},
			"```\n@coder\n```":         {},
			"write to me@coder.dev":    {},
			"@coders @nobody":          {},
		} {
			assert.Equal(t, want, listOf(c.Send(rig.Vars{"conversationID": c.ConversationID, "text": text}), "runs.#.agent.name"), text)
		}
		c.Do(mutation(`deleteConversation(id: %s)`, c.ConversationID), nil)
	})

	server.Case(t, "with no mention the last speaker answers and else the first participant", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		first := c.AddAgent("first")
		c = c.elsewhere(rig.Vars{"agentIDs": []string{first, c.AgentID}, "repoIDs": []string{}})
		answers := func(text string) string {
			runID := c.Say(text)
			c.Finish(runID)
			return read(owner, "Run", runID, "agent { name }").Get("agent.name").Str
		}
		assert.Equal(t, "first", answers("hello"))
		assert.Equal(t, "coder", answers("@coder hello"))
		assert.Equal(t, "coder", answers("go on"))
		c.Do(mutation(`archiveAgent(id: %s) { id }`, c.AgentID), nil)
		assert.Equal(t, "first", answers("@coder are you there"))
	})

	server.Case(t, "a message that cannot steer a busy agent is kept and delivered once", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		first := c.busy()
		second, third := c.queue("second-task"), c.queue("third-task")
		has(t, c.Run(second), is{"status": "PENDING", "liveness": "ALIVE", "startedAt": ""})
		assert.Contains(t, c.Run(second).Get("waitingFor").Str, first)

		c.release()
		assertOneAfterAnother(owner, first, second, third)

		requests := c.Model.Requests()
		require.Len(t, requests, 3)
		assert.True(t, strings.HasSuffix(requests[1].Prompt, "second-task"))
		assert.Equal(t, 1, strings.Count(requests[1].Prompt, "second-task"))
		assert.NotContains(t, requests[1].Prompt, "third-task")
		assert.Contains(t, requests[1].Prompt, "Working.", "the earlier reply is history")
		assert.Equal(t, 1, strings.Count(requests[2].Prompt, "third-task"))
	})

	server.Case(t, "a message that is refused stores nothing", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		for name, refusal := range map[string]struct {
			code  string
			input rig.Vars
		}{
			"blank":                {"BAD_INPUT", rig.Vars{"text": " \n"}},
			"NUL":                  {"BAD_INPUT", rig.Vars{"text": "a\x00b"}},
			"too long":             {"LIMIT_EXCEEDED", rig.Vars{"text": strings.Repeat("x", 1<<20+1)}},
			"empty key":            {"BAD_INPUT", rig.Vars{"idempotencyKey": ""}},
			"long key":             {"LIMIT_EXCEEDED", rig.Vars{"idempotencyKey": strings.Repeat("k", 257)}},
			"bad address":          {"BAD_INPUT", rig.Vars{"gitIdentity": rig.Vars{"name": "A", "email": "nope"}}},
			"name of two lines":    {"BAD_INPUT", rig.Vars{"gitIdentity": rig.Vars{"name": "A\nB", "email": "a@example.com"}}},
			"unlisted variable":    {"FORBIDDEN", rig.Vars{"environment": []rig.Vars{{"name": "PATH", "value": "x"}}}},
			"unknown conversation": {"NOT_FOUND", rig.Vars{"conversationID": unknownID}},
			"malformed id":         {"BAD_INPUT", rig.Vars{"conversationID": "7"}},
		} {
			input := rig.Vars{"conversationID": c.ConversationID, "text": "hello"}
			for field, value := range refusal.input {
				input[field] = value
			}
			response := c.Post(rig.SendMessage, rig.Vars{"input": input})
			assert.Equal(t, refusal.code, response.Get("errors.0.extensions.code").Str, "%s: %s", name, response.Raw)
		}
		assert.Empty(t, messagesOf(c.Team))
	})

	server.Case(t, "a 200 KB message and a 200 KB system prompt arrive whole", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		system, task := strings.Repeat("règle 1. ", 20_000)+"end", strings.Repeat("tâche 世界\n", 15_000)+"$ echo ran"
		c.Do(`mutation($id: ID!, $text: String) { updateAgent(id: $id, input: {systemPrompt: $text}) { id } }`, rig.Vars{"id": c.AgentID, "text": system})

		assert.Equal(t, "ran", c.outputOf(c.Say(task)))

		assert.True(t, strings.Contains(lastRequest(c.Team).System, system))
		assert.True(t, strings.HasSuffix(lastRequest(c.Team).Prompt, task))
		assert.True(t, messagesOf(c.Team)[0] == task)
	})
}

func TestAnIdempotencyKeyReturnsTheFirstResultEvenInARace(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		c := newCrew(rig.Start(t, rig.Options{Database: database}).Client)
		send := func(c *crew, text string) gjson.Result {
			return c.Post(rig.SendMessage, rig.Vars{"input": rig.Vars{"conversationID": c.ConversationID, "text": text, "idempotencyKey": "key"}})
		}
		results := make([]gjson.Result, 6)
		var racing sync.WaitGroup
		for i := range results {
			racing.Go(func() { results[i] = send(c, "hello") })
		}
		racing.Wait()
		runID := results[0].Get("data.sendMessage.runs.0.id").Str
		require.NotEmpty(t, runID, results[0].Raw)
		c.Finish(runID)
		c.Finish(c.Do(mutation(`retryRun(id: %s) { id }`, runID), nil).Get("id").Str)

		for _, result := range append(results, send(c, "another text")) {
			assert.JSONEq(t, results[0].Raw, result.Raw)
		}
		assert.Equal(t, []string{"hello", "Done.", "Done."}, messagesOf(c.Team))

		other := send(c.elsewhere(nil), "hello").Get("data.sendMessage.runs.0.id").Str
		assert.NotEqual(t, runID, other, "a key belongs to its conversation")
		c.Finish(other)
	})
}
