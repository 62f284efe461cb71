package direct

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

var delegate = call("task", rig.Vars{"prompt": "Count the files."})

// spawn has a run start its first subagent, and returns that with its first request.
func (c *crew) spawn(parentID string, req request) (childID string, first request) {
	c.T.Helper()
	first = c.step(req, delegate)
	children := listOf(c.read("Run", parentID, "subagents { edges { node { id } } }"), "subagents.edges.#.node.id")
	require.Len(c.T, children, 1)
	return children[0], first
}

// family returns a run and its subagent, whose request is open.
func (c *crew) family() (parentID, childID string, req request) {
	c.T.Helper()
	parentID, req = c.begin()
	childID, req = c.spawn(parentID, req)
	return parentID, childID, req
}

func TestSubagent(t *testing.T) {
	t.Parallel()
	// One slot shows that a subagent uses its parent's.
	server := rig.Start(t, rig.Options{Flags: []string{"--max-runs", "1"}})

	server.Case(t, "it is a run of its own whose answer goes only to its parent", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		parentID, childID, req := c.family()
		assert.Regexp(t, `Count the files\.$`, req.Prompt)
		assert.Contains(t, c.awaitNote(parentID, "subagent"), childID)
		assert.Equal(t, parentID, c.Say("Use tabs."), "a message steers the parent")
		req = c.step(req, call("write", rig.Vars{"path": "count.txt", "content": "1\n"}))
		assert.Empty(t, req.told())
		req = c.step(req, scripted.Turn{Text: "One file."})
		assert.Contains(t, req.result().Output, "One file.")
		assert.Contains(t, req.told(), "Use tabs.")
		assert.Equal(t, []string{"task"}, c.end(parentID, req).Of("ToolCallEvent").Strings("name"))

		assert.Equal(t, []string{"write"}, c.Finish(childID).Of("ToolCallEvent").Strings("name"))
		const fields = "status liveness task spawnedBy { id } reply { text } usage { inputTokens } totalUsage { inputTokens }"
		has(t, c.read("Run", childID, fields), is{"status": "COMPLETED", "spawnedBy.id": parentID, "task": "Count the files.", "reply": "", "totalUsage.inputTokens": "200"})
		has(t, c.read("Run", parentID, fields), is{"liveness": "PRODUCTIVE", "reply.text": "Done.", "usage.inputTokens": "200", "totalUsage.inputTokens": "400"})
		assert.FileExists(t, c.Worktree()+"/count.txt")
		assert.Equal(t, []string{parentID}, c.notices("AGENT_RUN_COMPLETED"))
		has(t, c.read("Conversation", c.ConversationID, "messages { totalCount }"), is{"messages.totalCount": "3"})
	})

	server.Case(t, "they go two deep, in the parent's mode", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		spaceID := c.read("Conversation", c.ConversationID, "spaceID").Get("spaceID").Str
		c.Do(`mutation($id: ID!) { updateSpace(id: $id, input: {mode: REVIEW}) { id } }`, byID(spaceID))
		parentID, childID, req := c.family()
		grandchildID, req := c.spawn(childID, req)
		assert.Contains(t, req.Tools, "read")
		assert.NotContains(t, req.Tools, "write")
		assert.NotContains(t, req.Tools, "task")
		req = c.step(req, delegate)
		assert.True(t, req.result().IsError)

		c.end(parentID, c.step(c.step(req, done), done))
		has(t, c.read("Run", grandchildID, "mode spawnedBy { id }"), is{"mode": "REVIEW", "spawnedBy.id": childID})
		has(t, c.read("Run", parentID, "totalUsage { inputTokens }"), is{"totalUsage.inputTokens": "600"})
	})

	server.Case(t, "stopping the parent stops it", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		parentID, childID, _ := c.family()
		has(t, c.Do(stopRun, byID(parentID)), is{"endReason": "STOPPED"})
		has(t, c.Run(childID), is{"endReason": "STOPPED"})
		c.Finish(childID)
	})

	server.Case(t, "its stop or failure is an error result for the parent", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		parentID, childID, _ := c.family()
		has(t, c.Do(stopRun, byID(childID)), is{"endReason": "STOPPED"})
		req := c.next()
		assert.True(t, req.result().IsError)

		req = c.step(c.step(req, delegate), scripted.Turn{Status: 400, ErrorMessage: "no such model"})
		assert.True(t, req.result().IsError)
		assert.Contains(t, req.result().Output, "no such model")
		c.end(parentID, req)
	})

	server.Case(t, "pausing the parent holds it", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		parentID, childID, req := c.family()
		c.Do(pauseRun, byID(parentID))
		req.answer(readReadme)
		c.awaitBlocked(childID)
		assert.Empty(t, c.requests)
		c.Do(resumeRun, byID(parentID))
		c.end(parentID, c.step(c.next(), done))
	})

	server.Case(t, "an approval that it needs is shown, and expires as denied", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.Do(`mutation($id: ID!) {
			setGuardrail(input: {workspaceID: $id, commandPrefix: "touch", decision: PROMPT}) { id }
			setWorkspacePolicy(input: {workspaceID: $id, approvalTimeoutSeconds: 1}) { id } }`, byID(c.WorkspaceID))
		approvals := c.Subscribe(`subscription($id: ID!, $only: ID) { approvals(workspaceID: $id, conversationID: $only) { runID summary status } }`,
			rig.Vars{"id": c.WorkspaceID, "only": c.ConversationID})
		parentID, childID, req := c.family()
		req = c.step(req, rig.Shell("touch made"))
		shown := approvals.Take(2)
		has(t, shown[0], is{"runID": childID, "summary": "Run touch made", "status": "PENDING"})
		has(t, shown[1], is{"status": "EXPIRED"})
		assert.True(t, req.result().IsError)
		c.end(parentID, c.step(req, done))
		assert.NoFileExists(t, c.Worktree()+"/made")
	})
}

func TestACrashClosesSubagentsAndExpiresQuestions(t *testing.T) {
	t.Parallel()
	crashing := rig.StartProcess(t, rig.Options{})
	c := newCrew(crashing.Client)
	parentID, childID, req := c.family()
	c.step(req, readReadme)
	asker := newCrew(crashing.Client)
	askerID, questionID := asker.asking()
	crashing.Kill()

	c = c.as(rig.Start(t, rig.Options{Data: crashing.Data}).Client)
	for _, id := range []string{parentID, childID, askerID} {
		c.Finish(id)
		has(t, c.Run(id), is{"status": "ERROR", "endReason": "LOST"})
	}
	has(t, c.read("Run", parentID, "totalUsage { inputTokens }"), is{"totalUsage.inputTokens": "200"})
	has(t, c.read("Question", questionID, "status"), is{"status": "EXPIRED"})
}
