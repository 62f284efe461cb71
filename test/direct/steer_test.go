package direct

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestSteering(t *testing.T) {
	server := serve(t)

	server.Case(t, "any member's message reaches the next request of the same run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		assert.Equal(t, runID, c.Say("Use tabs."))
		assert.Equal(t, runID, c.joinedBy("MEMBER").Say("Keep it short."))
		req = c.step(req, readReadme)
		assert.Regexp(t, `(?s)Use tabs\..*a MEMBER.*Keep it short\.`, req.told())

		req = c.step(req, call("find", rig.Vars{"pattern": "*"}))
		assert.Empty(t, req.told(), "each is delivered once")
		assert.Len(t, c.end(runID, req).Where("kind", "steering"), 2)
		has(t, c.read("Conversation", c.ConversationID, "runs { totalCount }"), is{"runs.totalCount": "1"})
	})

	server.Case(t, "a message during the last answer keeps the run going", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		c.Say("One more thing.")
		req = c.step(req, scripted.Turn{Text: "That is all."})
		assert.Contains(t, req.told(), "One more thing.")
		c.end(runID, req)
		assert.Regexp(t, `That is all\.\s+Done\.`, c.Run(runID).Get("reply.text").Str)
	})

	server.Case(t, "a message that the run never takes starts the next", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		assert.Equal(t, runID, c.Say("Use tabs."))
		req = c.step(req, scripted.Turn{Status: 400})
		assert.Regexp(t, `Use tabs\.$`, req.Prompt)
		runs := listOf(c.read("Conversation", c.ConversationID, "runs { edges { node { id } } }"), "runs.edges.#.node.id")
		require.Len(t, runs, 2)
		has(t, c.Run(runID), is{"status": "ERROR"})
		c.end(runs[1], req)
	})

	server.Case(t, "three identical calls steer the agent and never end the run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		req = c.step(req, readReadme)
		req = c.step(req, scripted.Turn{Calls: []scripted.Call{{Name: "read", RawArgs: `{ "path" : "README.md" }`}}})
		assert.Empty(t, req.told())
		has(t, c.Run(runID), is{"liveness": "ALIVE"})

		req = c.step(req, readReadme)
		assert.NotEmpty(t, req.told())
		assert.Contains(t, c.awaitNote(runID, "repetition"), "3 times")
		for range 7 {
			has(t, c.Run(runID), is{"status": "RUNNING", "liveness": "LOOPING"})
			req = c.step(req, readReadme)
			assert.Contains(t, req.result().Output, "hello")
		}

		req = c.step(req, call("read", rig.Vars{"path": "other"}))
		has(t, c.Run(runID), is{"liveness": "ALIVE"})
		c.end(runID, req)
	})

	server.Case(t, "a paused run waits at its boundary until it is resumed", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		c.joinedBy("VIEWER").Refused("FORBIDDEN", pauseRun, byID(runID))
		has(t, c.Do(pauseRun, byID(runID)), is{"paused": "true"})
		req.answer(readReadme)
		assert.NotEmpty(t, c.awaitBlocked(runID))
		assert.Equal(t, runID, c.Say("Use tabs."))
		assert.Empty(t, c.requests)

		has(t, c.Do(resumeRun, byID(runID)), is{"paused": "false"})
		req = c.next()
		assert.Contains(t, req.result().Output, "hello")
		assert.Contains(t, req.told(), "Use tabs.")
		has(t, c.Run(runID), is{"liveness": "ALIVE", "waitingFor": ""})
		assert.Len(t, c.end(runID, req).Where("kind", "pause"), 2)
		c.Refused("CONFLICT", pauseRun, byID(runID))
	})

	server.Case(t, "a paused run can be stopped", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID, req := c.begin()
		c.Do(pauseRun, byID(runID))
		req.answer(readReadme)
		c.awaitBlocked(runID)
		has(t, c.Do(stopRun, byID(runID)), is{"endReason": "STOPPED"})
		assert.Empty(t, c.requests)
	})
}
