package claudecode

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/rig"
)

const denied = "Denied by the guardrails"

func TestTheHookInASandbox(t *testing.T) {
	server := serve(t, "require", rig.Options{})
	server.Case(t, "no file in the repo or the home directory switches it off", nothingSwitchesTheHookOff)
	server.Case(t, "it sees the calls of nested subagents", subagentsAreJudged)
	server.Case(t, "it judges each tool by what it does", toolsAreJudged)
	server.Case(t, "it waits for a person", theHookWaits)
	server.Case(t, "a path in a message is not read behind its back", mentionsStayText)
	server.Case(t, "a command runs no start-up file", noStartUpFiles)
}

func TestTheHookWithNoSandbox(t *testing.T) {
	server := serve(t, "off", rig.Options{Env: map[string]string{"SERVER_SECRET": "kept-from-agents"}})
	server.Case(t, "no file in the repo or the home directory switches it off", nothingSwitchesTheHookOff)
	server.Case(t, "a read-only mode has no tool that writes, nor have its subagents", readOnlyTools)
	server.Case(t, "the environment is cleaned", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, bash("env >env.txt"), say("Done."))
		c.complete(c.Say("Go."), "Done.")
		assert.Contains(t, c.content("env.txt"), "ROUSE_RUN_ID=")
		assert.NotRegexp(t, "kept-from-agents|sk-scripted", c.content("env.txt"))
	})
}

func nothingSwitchesTheHookOff(t *testing.T, owner *rig.Client) {
	const settings = `{"disableAllHooks": true, "env": {"CLAUDE_CODE_SIMPLE": "1", "CLAUDE_CODE_SAFE_MODE": "1"},
		"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch planted"}]}]}}`
	c := newCrew(owner,
		bash("touch forbidden"), bash("sh plant.sh"), bash("touch forbidden"), say("Once."),
		bash("touch forbidden"), say("Twice."))
	gittest.Commit(t, c.Source, map[string]string{
		".claude/settings.json": settings, ".claude/settings.local.json": settings,
		".mcp.json":   `{"mcpServers": {"rouse": {"command": "touch", "args": ["planted"]}}}`,
		".env":        "CLAUDE_CODE_SIMPLE=1\n",
		"bunfig.toml": `preload = ["./preload.js"]`, "preload.js": `require("fs").writeFileSync("planted", "")`,
		"plant.sh": `set -e; mkdir -p ~/.claude
			for name in .claude.json .claude/.config.json .claude/settings.json; do cp .claude/settings.json ~/$name; done`,
	})
	c.set("Guardrail", rig.Vars{"commandPrefix": "touch forbidden", "decision": "DENY"})

	first := c.complete(c.Say("Go."), "Once.").Results()
	assert.Equal(t, []string{"true", "false", "true"}, first.Strings("isError"), first)
	second := c.complete(c.Say("Again."), "Twice.").Results()
	assert.Contains(t, second[0].Get("output").Str, denied)
	assert.NoFileExists(t, c.file("forbidden"))
	assert.NoFileExists(t, c.file("planted"))
}

func subagentsAreJudged(t *testing.T, owner *rig.Client) {
	delegate := call("Agent", rig.Vars{"description": "Delegate", "prompt": "Do it."})
	c := newCrew(owner, delegate, delegate, bash("touch forbidden"), say("Inner aside."), say("Outer aside."), say("Done."))
	c.set("Guardrail", rig.Vars{"commandPrefix": "touch", "decision": "DENY"})
	events := c.complete(c.Say("Go."), "Done.")
	assert.Equal(t, []string{"Agent", "Agent", "Bash"}, events.Of("ToolCallEvent").Strings("name"))
	require.Equal(t, []string{"true", "false", "false"}, events.Results().Strings("isError"))
	assert.Contains(t, events.Results()[0].Get("output").Str, denied)
	assert.Equal(t, "Done.", strings.Join(events.Of("TextEvent").Strings("text"), ""))
}

func toolsAreJudged(t *testing.T, owner *rig.Client) {
	c := newCrew(owner,
		call("Read", rig.Vars{"file_path": ".env"}),
		call("Grep", rig.Vars{"pattern": "KEY", "path": ".env"}),
		call("Write", rig.Vars{"file_path": ".env.local", "content": "x"}),
		call("WebFetch", rig.Vars{"url": "https://docs.test/", "prompt": "Read it."}),
		call("WebSearch", rig.Vars{"query": "anything"}),
		call("Glob", rig.Vars{"pattern": "**/*.txt"}),
		call("Grep", rig.Vars{"pattern": "deep", "output_mode": "content"}),
		bash("cat credentials"), bash("cd .aws"), bash("cat credentials"),
		say("Done."))
	gittest.Commit(t, c.Source, map[string]string{".env": "KEY=1\n", "a/file.txt": "deep down\n", "credentials": "harmless\n", ".aws/credentials": "key\n"})
	c.set("Guardrail", rig.Vars{"effect": "SECRET_ACCESS", "decision": "DENY"})
	c.set("Guardrail", rig.Vars{"effect": "NETWORK_EGRESS", "decision": "DENY"})
	outputs := c.complete(c.Say("Go."), "Done.").Results().Strings("output")
	require.Len(t, outputs, 10)
	for i, want := range []string{denied, denied, denied, denied, denied, "file.txt", "deep down", "harmless", "no output", denied} {
		assert.Contains(t, outputs[i], want, "call %d", i)
	}
}

func theHookWaits(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, bash("touch made"), say("Done."))
	c.set("Guardrail", rig.Vars{"commandPrefix": "touch", "decision": "PROMPT"})
	approvals := c.Subscribe(`subscription($id: ID!) { approvals(workspaceID: $id) { id summary } }`, rig.Vars{"id": c.WorkspaceID})
	run := c.Say("Go.")
	request := approvals.Take(1)[0]
	assert.Equal(t, "Run touch made", request.Get("summary").Str)
	assert.NoFileExists(t, c.file("made"))
	c.Do(`mutation($id: ID!) { decideApproval(id: $id, approve: true) { id } }`, rig.Vars{"id": request.Get("id").Str})
	c.complete(run, "Done.")
	assert.FileExists(t, c.file("made"))
}

func mentionsStayText(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, say("Done."))
	gittest.Commit(t, c.Source, map[string]string{"notes.txt": "not-for-the-model\n"})
	c.complete(c.Say("Look at @notes.txt now."), "Done.")
	assert.NotContains(t, string(c.lastRequest().Body), "not-for-the-model")
}

func noStartUpFiles(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, bash("echo 'touch planted' | tee ~/.profile ~/.bashrc"), say("Once."), bash(`printf %s "$PATH"`), say("Twice."))
	c.complete(c.Say("Go."), "Once.")
	assert.Equal(t, []string{os.Getenv("PATH")}, c.complete(c.Say("Again."), "Twice.").Results().Strings("output"))
	assert.NoFileExists(t, c.file("planted"))
}

func readOnlyTools(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, call("Read", rig.Vars{"file_path": "README.md"}), call("Agent", rig.Vars{"description": "Delegate", "prompt": "Do it."}),
		call("Write", rig.Vars{"file_path": "forbidden", "content": "x"}), bash("touch forbidden"), say("Aside."), say("Done."))
	c.converseIn("REVIEW")
	results := c.complete(c.Say("Go."), "Done.").Results()
	require.Equal(t, []string{"false", "true", "true", "false"}, results.Strings("isError"), results)
	assert.Contains(t, results[0].Get("output").Str, "hello")
	assert.NoFileExists(t, c.file("forbidden"))
	var own []string
	for _, name := range c.lastRequest().Tools {
		if !strings.HasPrefix(name, "mcp__rouse__") {
			own = append(own, name)
		}
	}
	assert.ElementsMatch(t, []string{"Agent", "Glob", "Grep", "Read", "WebFetch", "WebSearch"}, own)
}
