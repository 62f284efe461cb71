package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

func TestWhatRunsSideBySide(t *testing.T) {
	server := serve(t)

	server.Case(t, "a conversation has one writer while other conversations go on", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.AddAgent("other")
		first := c.busy()
		second := c.Say("@other hello")

		apart := c.elsewhere(nil)
		apart.Finish(apart.Say("@coder hello"))

		assert.NotEqual(t, c.Worktree(), apart.Worktree())
		has(t, c.Run(first), is{"status": "RUNNING", "liveness": "ALIVE", "waitingFor": ""})
		has(t, c.Run(second), is{"status": "PENDING"})
		assert.Contains(t, c.Run(second).Get("waitingFor").Str, first)
		c.release()
		assertOneAfterAnother(owner, first, second)
	})

	server.Case(t, "reviews by different agents run at once and can only read", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.AddAgent("other")
		c = c.elsewhere(rig.Vars{"mode": "REVIEW"})
		runs := listOf(c.Send(rig.Vars{"conversationID": c.ConversationID, "text": "@coder @other wait"}), "runs.#.id")
		require.Len(t, runs, 2)
		again := c.queue("@coder once more")

		c.awaitText(runs[0])
		c.awaitText(runs[1])

		assert.Contains(t, c.Run(again).Get("waitingFor").Str, runs[0])
		tools := lastRequest(c.Team).Tools
		assert.Contains(t, tools, "read")
		for _, writing := range []string{"write", "edit", "apply_patch"} {
			assert.NotContains(t, tools, writing)
		}
		c.release()
		assertOneAfterAnother(owner, runs[0], again)
		c.Finish(runs[1])
	})

	server.Case(t, "a change of mode applies to later runs", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.AddAgent("other")
		writer := c.busy()
		c.Do(mutation(`updateSpace(id: %s, input: {mode: REVIEW}) { id }`, c.spaceID()), nil)

		reader := c.Say("@other look")
		c.Finish(reader)

		has(t, read(owner, "Run", reader, "mode status"), is{"mode": "REVIEW", "status": "COMPLETED"})
		has(t, read(owner, "Run", writer, "mode status"), is{"mode": "CHAT", "status": "RUNNING"})
		c.release()
		c.Finish(writer)
	})
}

func TestRunsBeyondMaxRunsWaitOldestFirstAndNoWorkspaceStarvesAnother(t *testing.T) {
	owner := serve(t, "--max-runs", "1").Client
	greedy, modest := newCrew(owner), newCrew(owner)
	queue := func(c *crew) string { return c.elsewhere(rig.Vars{"repoIDs": []string{}}).Say("hello") }
	running := greedy.busy()
	greedy1, greedy2, greedy3 := queue(greedy), queue(greedy), queue(greedy)
	modest1, modest2 := queue(modest), queue(modest)

	waiting := owner.Run(modest1)
	assert.Equal(t, "PENDING", waiting.Get("status").Str)
	assert.Contains(t, waiting.Get("waitingFor").Str, "slot")

	greedy.release()
	assertOneAfterAnother(owner, running, modest1, greedy1, modest2, greedy2, greedy3)
}
