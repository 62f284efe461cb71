package claudecode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestHistory(t *testing.T) {
	server := serve(t, "require", rig.Options{})
	server.Case(t, "the next run resumes it, under a fresh system prompt", resumes)
	server.Case(t, "a lost one gets a fresh start", startsAfresh)
	server.Case(t, "a message during a call joins the turn", steersDuringACall)
	server.Case(t, "a message during the last words is answered", steersDuringTheLastWords)
}

func resumes(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, bash("echo remembered-$((6*7))"), say("First."), say("Second."))
	oldRules, task := strings.Repeat("old rule. ", 20_000)+"End.", strings.Repeat("long task ", 20_000)+"End."
	c.update("Agent", c.AgentID, rig.Vars{"systemPrompt": oldRules})
	c.complete(c.Say(task), "First.")
	assert.True(t, strings.Contains(c.lastRequest().System, oldRules), "200 KB of system prompt arrive whole")
	assert.True(t, strings.Contains(c.lastRequest().Prompt, task), "200 KB of message arrive whole")

	c.update("Agent", c.AgentID, rig.Vars{"systemPrompt": "A new rule."})
	events := c.complete(c.Say("Go on."), "Second.")
	assert.Empty(t, events.Of("ToolCallEvent"))
	assert.Empty(t, notes(events, "context_lost"))
	request := c.lastRequest()
	require.Len(t, request.ToolResults, 1)
	assert.Contains(t, request.ToolResults[0].Output, "remembered-42")
	assert.True(t, strings.Contains(request.System, "A new rule.") && !strings.Contains(request.System, "old rule."))
}

func startsAfresh(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, bash("echo $HOME >home.txt"), say("First."), say("Second."), say("Third."))
	c.complete(c.Say("Go."), "First.")
	require.NoError(t, os.RemoveAll(filepath.Join(c.content("home.txt"), ".claude-history")))

	assert.Len(t, notes(c.complete(c.Say("Again."), "Second."), "context_lost"), 1)
	assert.Zero(t, c.lastRequest().Turn)
	assert.Empty(t, notes(c.complete(c.Say("Once more."), "Third."), "context_lost"))
	assert.Equal(t, 1, c.lastRequest().Turn)
}

func steersDuringACall(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, bash("until [ -e release ]; do sleep 0.05; done"), say("Done."))
	run := c.Say("Go.")
	c.RunEvents(run, 0).Until("__typename", "ToolCallEvent")
	require.Equal(t, run, c.Say("Use tabs."))
	require.NoError(t, os.WriteFile(c.file("release"), nil, 0o600))
	c.requireSteered(run, "Use tabs.")
}

func steersDuringTheLastWords(t *testing.T, owner *rig.Client) {
	release := make(chan struct{})
	c := newCrew(owner, scripted.Turn{Text: "First.", Hold: release}, say("Second."))
	run := c.Say("Go.")
	c.RunEvents(run, 0).Until("text", "First.")
	require.Equal(t, run, c.Say("Use tabs."))
	close(release)
	c.requireSteered(run, "Use tabs.")
	assert.Equal(t, "First.\n\nSecond.", c.Run(run).Get("reply.text").Str)
}

func (c crew) requireSteered(run, text string) {
	c.T.Helper()
	assert.Len(c.T, notes(c.Finish(run), "steering"), 1)
	assert.Equal(c.T, "COMPLETED", c.Run(run).Get("status").Str)
	assert.Equal(c.T, 1, strings.Count(string(c.lastRequest().Body), text))
}
