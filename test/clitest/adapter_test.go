package clitest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func withClaude(t *testing.T, flags ...string) []string {
	return append(flags, "--agent-command", "claude-code="+agentcli.Path(t, "claude"))
}

func TestAnAdapterThatCannotRunIsRefusedWithItsRemedyAndMakesNothing(t *testing.T) {
	u := newUser(t, say("Hello."), "--agent-command", "gemini=true", "--agent-command", "own=true", "--agent-command", "opencode=true", "--own-login", "own")
	for _, test := range [][]string{
		{"The server has: claude-code, gemini, harness, opencode, own\n.*--agent-command NAME=COMMAND", "nobody"},
		{"cannot run claude-code.*install it", "claude-code"},
		{"kind GEMINI.*GEMINI_API_KEY", "gemini"},
		{"own login.*leave out --provider", "own", "--provider", "first"},
	} {
		require.Regexp(t, test[0], u.rouse(2, append([]string{"run", "hi", "--adapter"}, test[1:]...)...).stderr.String())
	}
	u.addProvider("google", domain.ProviderGemini, say("Hello."))
	require.Contains(t, u.rouse(2, "run", "--adapter", "gemini", "--provider", "first", "hi").stderr.String(), "--provider: google")
	require.Equal(t, "[]", u.query(catalog, "workspaces.edges"))

	workspace := u.server.Create("Workspace", rig.Vars{"name": "default"})
	u.server.Create("Agent", rig.Vars{"workspaceID": workspace, "name": "coder", "adapter": "CLAUDE_CODE"})
	require.Contains(t, u.rouse(2, "run", "hi").stderr.String(), "cannot run claude-code")
	require.Contains(t, u.rouse(0, "run", "--adapter", "harness", "hi").stdout.String(), "@coder-harness")

	listed := u.rouse(0, "adapters").stdout.String()
	require.Regexp(t, `claude-code · cannot be used\n  Problem .*install it`, listed)
	require.Regexp(t, `own · .*\n  Providers none: it uses its own login\n(  .*\n)*  Not true  Every model request is metered`, listed)
	require.Regexp(t, `For all of them\n  True +A push`, listed)
	require.Equal(t, []string{"false", "true", "true", "true", "true"}, u.rouse(0, "adapters", "--json").objects().Strings("installed"))
}

func TestASecondMessageJoinsARunningAgentAndCtrlCStopsWhatTakesItOver(t *testing.T) {
	u := newUser(t, holding(make(chan struct{})), withClaude(t)...)
	first := u.startHeld("--adapter", "claude-code", "go")
	conversation := u.rouse(0, "runs", "--json").objects().Strings("conversationID")[0]

	second := u.start("run", "--conversation", conversation, "and more")
	second.await(second.stdout, "@coder-claude-code · run "+first.runID())
	second.interrupt()

	require.Contains(t, second.exits(130).stderr.String(), "is working already")
	require.Contains(t, second.stderr.String(), "ended before it read your message")
	before, _, _ := strings.Cut(second.stdout.String(), "Stopped")
	require.NotContains(t, before, "Working")
	first.exits(130)
	require.Equal(t, []string{"STOPPED", "STOPPED"}, u.rouse(0, "runs", "--json").objects().Strings("endReason"))
}

func TestAnAgentWithItsOwnLoginNeedsNoProviderAndItsCostIsMarked(t *testing.T) {
	model := scripted.Start(t, say("Hello."))
	u := newUserOf(t, rig.Options{
		Flags: withClaude(t, "--own-login", "claude-code", "--allow-host", "vendor.test", "--allow-private", "vendor.test",
			"--agent-env", "claude-code:ANTHROPIC_BASE_URL=http://vendor.test", "--agent-env", "claude-code:ANTHROPIC_API_KEY="+scripted.Key),
		Hosts: map[string]string{"vendor.test": "127.0.0.1"}, Routes: map[string]string{"127.0.0.1:80": strings.TrimPrefix(model.URL, "http://")},
	})

	for range 2 {
		require.Regexp(t, `^\$.* \(self-reported\)$`, u.rouse(0, "run", "--adapter", "claude-code", "hi").fact("Cost"))
	}

	require.Contains(t, u.rouse(0, "runs").stdout.String(), "(self-reported)")
	require.Equal(t, `["coder-claude-code"]`, u.names("agents"))
}
