package claudecode

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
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
	assert.Equal(t, 1, strings.Count(string(request.Body), "First."), "what the CLI remembers is not sent again")
	assert.True(t, strings.Contains(request.System, "A new rule.") && !strings.Contains(request.System, "old rule."))
}

func startsAfresh(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, sayHome, say("First."), say("Second."), say("Third."))
	c.complete(c.Say("Go."), "First.")
	require.NoError(t, os.RemoveAll(c.histories()))

	assert.Len(t, notes(c.complete(c.Say("Again."), "Second."), "context_lost"), 1)
	assert.Zero(t, c.lastRequest().Turn)
	assert.Empty(t, notes(c.complete(c.Say("Once more."), "Third."), "context_lost"))
	assert.Equal(t, 1, c.lastRequest().Turn)
}

// sayHome is a turn that tells the test where the CLI's histories are.
var sayHome = bash("echo $HOME >home.txt")

func (c crew) histories() string { return filepath.Join(c.content("home.txt"), ".claude-history") }

func steersDuringACall(t *testing.T, owner *rig.Client) {
	const wait = "until [ -e release ]; do sleep 0.05; done"
	c := newCrew(owner, sayHome, bash(wait), say("Done."))
	gittest.Commit(t, c.Source, map[string]string{"notes.txt": "not-for-the-model\n"})
	run := c.Say("Go.")
	c.RunEvents(run, 0).Until("arguments.command", wait)
	c.steer(run, "Follow @notes.txt too.")
	require.NoError(t, os.WriteFile(c.file("release"), nil, 0o600))
	assert.Len(t, notes(c.complete(run, "Done."), "steering"), 1)
	assert.Equal(t, 1, strings.Count(string(c.lastRequest().Body), "Follow @notes.txt too."))
	assert.NotContains(t, string(c.lastRequest().Body), "not-for-the-model")
}

func steersDuringTheLastWords(t *testing.T, owner *rig.Client) {
	release := make(chan struct{})
	c := newCrew(owner, sayHome, scripted.Turn{Text: "First.", Hold: release}, say("Second."))
	run := c.Say("Go.")
	c.RunEvents(run, 0).Until("text", "First.")
	c.steer(run, "Use tabs.")
	close(release)
	assert.Len(t, notes(c.complete(run, "First.\n\nSecond."), "steering"), 1)
	assert.Equal(t, 1, strings.Count(string(c.lastRequest().Body), "Use tabs."))
}

// steer returns once the CLI has queued the message after the prompt, which shows only in its history file.
func (c crew) steer(run, text string) {
	c.T.Helper()
	require.Equal(c.T, run, c.Say(text))
	pattern := filepath.Join(c.histories(), "*", "*.jsonl")
	require.Eventually(c.T, func() bool {
		files, _ := filepath.Glob(pattern)
		return slices.ContainsFunc(files, func(file string) bool {
			history, _ := os.ReadFile(file)
			return strings.Count(string(history), `"operation":"enqueue"`) == 2
		})
	}, time.Minute, 20*time.Millisecond)
}
