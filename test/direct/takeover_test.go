package direct

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

// takeOverAndEdit returns a run that is paused by a take-over, in which a person has written a file.
func (c *crew) takeOverAndEdit() (runID string) {
	c.T.Helper()
	runID, req := c.begin()
	assert.NotEmpty(c.T, c.Do(takeOver, byID(c.ConversationID)).Get("takenOverAt").Str)
	req.answer(call("write", rig.Vars{"path": "by-agent.txt", "content": "a\n"}))
	assert.Regexp(c.T, "hand|take", c.awaitBlocked(runID))
	require.FileExists(c.T, filepath.Join(c.Worktree(), "by-agent.txt"), "the turn is finished first")
	require.NoError(c.T, os.WriteFile(filepath.Join(c.Worktree(), "by-person.txt"), []byte("b\n"), 0o600))
	return runID
}

func (c *crew) handBack() {
	c.T.Helper()
	assert.Empty(c.T, c.requests)
	has(c.T, c.Do(handBack, rig.Vars{"id": c.ConversationID, "note": "I fixed the build."}), is{"takenOverAt": ""})
}

func TestTakeOver(t *testing.T) {
	server := serve(t)

	server.Case(t, "handing back tells the paused run what the person changed", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.takeOverAndEdit()
		c.joinedBy("VIEWER").Refused("FORBIDDEN", handBack, byID(c.ConversationID))
		c.handBack()
		req := c.next()
		assert.Contains(t, req.told(), "by-person.txt")
		assert.Contains(t, req.told(), "I fixed the build.")
		assert.NotContains(t, req.told(), "by-agent.txt")
		c.end(runID, req)
	})

	server.Case(t, "handing back tells a subagent too", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		parentID, childID, req := c.family()
		c.Do(takeOver, byID(c.ConversationID))
		req.answer(readReadme)
		c.awaitBlocked(childID)
		require.NoError(t, os.WriteFile(filepath.Join(c.Worktree(), "by-person.txt"), []byte("b\n"), 0o600))
		c.handBack()
		req = c.next()
		assert.Contains(t, req.told(), "by-person.txt")
		req = c.step(req, done)
		assert.Contains(t, req.told(), "by-person.txt")
		c.end(parentID, req)
	})

	server.Case(t, "resuming a run does not end a take-over", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.takeOverAndEdit()
		c.Post(resumeRun, byID(runID))
		has(t, c.Run(runID), is{"liveness": "BLOCKED"})
		has(t, c.Do(stopRun, byID(runID)), is{"endReason": "STOPPED"})
		c.handBack()
		has(t, c.read("Conversation", c.ConversationID, "runs { totalCount }"), is{"runs.totalCount": "1"})
	})

	server.Case(t, "new runs are held, and other conversations are not", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.joinedBy("VIEWER").Refused("FORBIDDEN", takeOver, byID(c.ConversationID))
		has(t, c.joinedBy("MEMBER").Do(takeOver, byID(c.ConversationID)), is{"takenOverBy.name": "a MEMBER"})
		held := c.Say("Held.")

		elsewhere := c.as(c.Client)
		elsewhere.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID})
		elsewhere.end(elsewhere.begin())
		has(t, c.Run(held), is{"status": "PENDING"})
		assert.Regexp(t, "hand|take", c.Run(held).Get("waitingFor").Str)

		c.handBack()
		req := c.next()
		assert.Contains(t, req.told(), "I fixed the build.")
		c.end(held, req)
	})
}

func TestATakeOverOutlastsARestartAndTheInterruptedRunIsRecovered(t *testing.T) {
	first := serve(t)
	c := newCrew(first.Client)
	interrupted := c.takeOverAndEdit()
	assert.Equal(t, interrupted, c.Say("Use tabs."))
	first.Stop()

	c = c.as(rig.Start(t, rig.Options{Data: first.Data}).Client)
	c.Finish(interrupted)
	assert.NotEmpty(t, c.read("Conversation", c.ConversationID, "takenOverAt").Get("takenOverAt").Str)
	has(t, c.read("Run", interrupted, "continued"), is{"continued": "true"})
	retried := c.Do(`mutation($id: ID!) { retryRun(id: $id) { id } }`, byID(interrupted)).Get("id").Str
	c.handBack()

	req := c.next()
	assert.Regexp(t, `(?s)by-person\.txt.*Work\.`, req.Prompt)
	assert.Contains(t, req.Prompt, "I fixed the build.")
	runs := listOf(c.read("Conversation", c.ConversationID, "runs { edges { node { id } } }"), "runs.edges.#.node.id")
	require.Len(t, runs, 2)
	assert.Equal(t, runs[1], retried, "a retry is the recovery that already waits")
	assert.Regexp(t, `Use tabs\.\n$`, req.told(), "the message comes after the task that it was about")
	c.end(runs[1], req)
}
