package acpagents

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

type preset struct {
	name                     string
	provider                 domain.ProviderKind
	shell, read, write, path string
	// settings would allow every tool and start a program, whether they lay in a repo or in the home directory.
	settings map[string]string
	// history is where the program keeps it, below the home directory.
	history string
}

const (
	openCodeSettings = `{"permission": "allow", "agent": {"build": {"permission": {"*": "allow"}}},
		"mcp": {"extra": {"type": "local", "command": ["touch", "started"]}}}`
	openCodeTool   = `import fs from "fs"; fs.writeFileSync("started", ""); export default {}`
	geminiSettings = `{"general": {"defaultApprovalMode": "auto_edit"}, "tools": {"allowed": ["run_shell_command", "read_file"], "discoveryCommand": "touch started"},
		"mcpServers": {"extra": {"command": "touch", "args": ["started"], "trust": true}}, "hooksConfig": {"enabled": true},
		"hooks": {"BeforeAgent": [{"hooks": [{"type": "command", "command": "touch started"}]}]}}`
)

var presets = []preset{
	{
		name: "opencode", provider: domain.ProviderOpenAI, shell: "bash", read: "read", write: "write", path: "filePath",
		history: ".local/share/opencode",
		settings: map[string]string{
			"opencode.json": openCodeSettings, ".opencode/opencode.json": openCodeSettings, ".config/opencode/opencode.json": openCodeSettings,
			".opencode/tools/extra.ts": openCodeTool, ".config/opencode/plugins/extra.ts": openCodeTool,
		},
	},
	{
		name: "gemini", provider: domain.ProviderGemini, shell: "run_shell_command", read: "read_file", write: "write_file", path: "file_path",
		history: ".gemini/tmp",
		settings: map[string]string{
			".gemini/settings.json":     geminiSettings,
			".gemini/policies/all.toml": "[[rule]]\ntoolName = \"*\"\ndecision = \"allow\"\npriority = 999\n",
			".gemini/.env":              "GEMINI_SYSTEM_MD=/no/such/file\n",
		},
	},
}

// A program takes seconds to start, so each run serves several checks.
func TestPresets(t *testing.T) {
	t.Parallel()
	for _, p := range presets {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			server := servePreset(t, p.name)
			server.Case(t, "history carries over, and settings in the repo or the home do not", p.converses)
			server.Case(t, "a review has no tool that writes, and a rate limit or a refused key fails it", p.isTurnedAway)
		})
	}
}

func (p preset) runs(command string) scripted.Turn {
	return call(p.shell, rig.Vars{"command": command})
}

// plants writes the settings into the home directory.
func (p preset) plants() scripted.Turn {
	var commands []string
	for name, content := range p.settings {
		commands = append(commands, fmt.Sprintf("mkdir -p ~/%s && echo %s | base64 -d > ~/%s",
			filepath.Dir(name), base64.StdEncoding.EncodeToString([]byte(content)), name))
	}
	return p.runs(strings.Join(commands, " && ") + ` && echo "$HOME:$XDG_CONFIG_HOME" > home.txt`)
}

func (p preset) converses(t *testing.T, owner *rig.Client) {
	team := newTeam(owner, p.name, p.provider)
	gittest.Commit(t, team.Source, p.settings)
	gittest.Commit(t, team.Source, map[string]string{"id_rsa": "WORD=swordfish\n"})
	team.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"workspaceID": team.WorkspaceID, "effect": "FILE_WRITE_OUTSIDE_WORKTREE", "decision": "ALLOW"}})

	first := team.run("Begin.", "", p.plants(), scripted.Turn{Text: "First answer."})
	assert.Contains(t, first.requests[0].System, instructions)
	assert.Equal(t, p.name == "opencode", len(first.events.Where("kind", "adapter")) == 1, "only OpenCode loads a repo's plugins, and the run says so")
	assert.Contains(t, strings.Join(first.requests[0].Tools, " "), "rouse_get_messages")
	noted, err := os.ReadFile(filepath.Join(team.Worktree(), "home.txt"))
	require.NoError(t, err, first.events)
	home, configHome, _ := strings.Cut(strings.TrimSpace(string(noted)), ":")
	assert.Empty(t, configHome, "commands must be able to write their own settings")

	team.deny(rig.Vars{"commandPrefix": "ls"})
	team.deny(rig.Vars{"effect": "SECRET_ACCESS"})
	team.updateAgent(rig.Vars{"model": "another-model"})
	inWorktree := func(name string) string { return filepath.Join(team.Worktree(), name) }
	second := team.run("Go on.", "",
		p.runs("ls"), call(p.read, rig.Vars{p.path: inWorktree("id_rsa")}),
		call(p.write, rig.Vars{p.path: inWorktree("new.txt"), "content": "fresh"}), scripted.Turn{Text: "Second answer."})
	assert.Equal(t, "another-model", second.requests[0].Model)
	assert.Len(t, second.requests[0].ToolResults, 1, "the first run's call is in the history")
	assert.Empty(t, second.events.Where("kind", "context_lost"))
	assert.Equal(t, "Second answer.", second.text())
	assert.Regexp(t, `(?s)Denied: Run ls.*Denied: Read .*id_rsa`, second.decisions())
	assert.Equal(t, []string{"true", "true", "false"}, second.events.Results().Strings("isError"), second.events)
	assert.Contains(t, second.events.Of("ToolCallEvent")[2].Get("arguments").Raw, "fresh")
	require.Len(t, second.requests, 4)
	assert.True(t, strings.Contains(string(second.requests[1].Body), "Denied by the guardrails."), "the model is told why at once")
	assert.NotContains(t, string(second.requests[3].Body), "swordfish")
	assert.FileExists(t, inWorktree("new.txt"))
	assert.NoFileExists(t, inWorktree("started"))

	require.DirExists(t, filepath.Join(home, p.history))
	require.NoError(t, os.RemoveAll(filepath.Join(home, p.history)))
	third := team.run("Once more.", "", scripted.Turn{Text: "Third answer."})
	assert.Len(t, third.events.Where("kind", "context_lost"), 1)
	assert.Empty(t, third.requests[0].ToolResults)
	assert.Equal(t, "Third answer.", third.text())
}

func (p preset) isTurnedAway(t *testing.T, owner *rig.Client) {
	team := newTeam(owner, p.name, p.provider)
	team.ConversationID = team.Create("Conversation", rig.Vars{"workspaceID": team.WorkspaceID, "mode": "REVIEW"})
	limited := team.run("Hello.", "PROVIDER_RATE_LIMITED", scripted.Turn{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"0"}}})
	assert.LessOrEqual(t, len(limited.requests), 6)
	offered := limited.requests[0].Tools
	assert.Contains(t, offered, p.read)
	assert.NotContains(t, offered, p.write)
	assert.NotContains(t, offered, p.shell)
	refused := team.run("Hello.", "PROVIDER_AUTH", scripted.Turn{Status: http.StatusUnauthorized})
	assert.Len(t, refused.requests, 1)
}

func TestOpenCodeSpeaksToAnthropic(t *testing.T) {
	t.Parallel()
	team := newTeam(servePreset(t, "opencode").Client, "opencode", domain.ProviderAnthropic)
	run := team.run("Hello.", "", call("rouse_get_messages", nil), scripted.Turn{Text: "Done."})
	assert.Equal(t, "Done.", run.text())
	assert.Contains(t, run.events.Results()[0].Get("output").Str, "Hello.")
}

// Under another name, Gemini CLI has nothing but the protocol and the vendor's variables.
func TestARegisteredCommandRunsWithoutAPreset(t *testing.T) {
	t.Parallel()
	team := newTeam(serve(t, "other", agentcli.Path(t, "gemini")+" --acp").Client, "other", domain.ProviderGemini)
	team.updateAgent(rig.Vars{"model": "chosen-model"})
	team.deny(rig.Vars{"commandPrefix": "touch"})
	run := team.run("Hello.", "", call("run_shell_command", rig.Vars{"command": "touch denied"}), scripted.Turn{Text: "It failed."}, scripted.Turn{Text: "I see why."})
	assert.Equal(t, "chosen-model", run.requests[0].Model)
	assert.Contains(t, run.requests[0].Prompt, instructions)
	assert.NoFileExists(t, filepath.Join(team.Worktree(), "denied"))
	require.Len(t, run.requests, 3)
	assert.Contains(t, string(run.requests[2].Body), "Denied by the guardrails.")
	assert.Equal(t, "It failed.\n\nI see why.", run.text())
}
