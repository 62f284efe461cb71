package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const commitAndShowIdentity = `git commit -q --allow-empty -m x && git log -1 --format='%an <%ae>|%cn <%ce>|'"$ROUSE_CO_AUTHORED_BY"`

func TestWhoARunActsAs(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{
		Flags: []string{"--caller-env", "TICKET", "--agent-env", "GIVEN=yes", "--agent-env", "PASSED"},
		Env:   map[string]string{"PASSED": "on", "PRIVATE": "server-only"},
	})

	server.Case(t, "the wake's reason and ids are in the environment and the prompt", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		sent := c.Send(rig.Vars{"conversationID": c.ConversationID, "text": "$ env"})
		runID := sent.Get("runs.0.id").Str

		variables := strings.Split(c.outputOf(runID), "\n")

		request := lastRequest(c.Team)
		for name, value := range map[string]string{
			"ROUSE_WAKE_REASON": "USER_MESSAGE", "ROUSE_RUN_ID": runID, "ROUSE_AGENT_ID": c.AgentID,
			"ROUSE_WORKSPACE_ID": c.WorkspaceID, "ROUSE_SPACE_ID": c.spaceID(), "ROUSE_MESSAGE_ID": sent.Get("message.id").Str,
		} {
			assert.Contains(t, variables, name+"="+value)
			assert.Contains(t, request.System+request.Prompt, value, name)
		}
		assert.Subset(t, variables, []string{"GIVEN=yes", "PASSED=on"})
		assert.NotContains(t, strings.Join(variables, "\n"), "server-only")
	})

	server.Case(t, "commits are by the agent and credit the caller", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		member, userID := owner.Join(c.WorkspaceID, "MEMBER")
		member.Do(mutation(`updateUser(id: %s, input: {name: "Test Caller", email: "caller@example.com"}) { id }`, userID), nil)
		agent := "coder (agent) <" + c.AgentID + "@agents.control-center.local>"

		assert.Equal(t, agent+"|"+agent+"|Test Caller <caller@example.com>", c.as(member).shell(commitAndShowIdentity))
		assert.Contains(t, lastRequest(c.Team).System, "Co-Authored-By")
	})

	server.Case(t, "a caller's identity and variables apply to their own run and their own retry only", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.Send(rig.Vars{
			"conversationID": c.ConversationID, "text": "$ " + commitAndShowIdentity + `"|${#TICKET}"`,
			"gitIdentity": rig.Vars{"name": "Test Caller", "email": "own@example.com"},
			"environment": []rig.Vars{{"name": "TICKET", "value": "T-1"}},
		}).Get("runs.0.id").Str
		retriedBy := func(client *rig.Client) string {
			return c.outputOf(client.Do(mutation(`retryRun(id: %s) { id }`, runID), nil).Get("id").Str)
		}
		const own = "Test Caller <own@example.com>|Test Caller <own@example.com>||3"

		assert.Equal(t, own, c.outputOf(runID))
		assert.Equal(t, own, retriedBy(owner))
		member, _ := owner.Join(c.WorkspaceID, "MEMBER")
		assert.Regexp(t, `^coder \(agent\) .*\|a MEMBER <.*>\|0$`, retriedBy(member))
	})
}

func TestKeysTokensAndCallersVariablesAreNeverStoredOrLoggedInClear(t *testing.T) {
	server := serve(t, "--log-level", "debug", "--caller-env", "DEPLOY_KEY", "--agent-email-domain", "bots.example.com")
	c := newCrew(server.Client)
	member, _ := server.Join(c.WorkspaceID, "MEMBER")
	const variable, task = "deploy-0123456789abcdef", "$ echo $GIT_AUTHOR_EMAIL"
	runID := member.Send(rig.Vars{
		"conversationID": c.ConversationID, "text": task, "environment": []rig.Vars{{"name": "DEPLOY_KEY", "value": variable}},
	}).Get("runs.0.id").Str
	assert.Equal(t, c.AgentID+"@bots.example.com", c.outputOf(runID))
	server.Stop()

	everything := server.Log()
	require.NoError(t, filepath.WalkDir(server.Data, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || entry.Name() == "owner.token" {
			return err
		}
		content, err := os.ReadFile(path)
		everything += string(content)
		return err
	}))
	require.True(t, strings.Contains(everything, task), "the database was not searched")
	for name, secret := range map[string]string{"key": scripted.Key, "owner's token": server.Token, "member's token": member.Token, "variable": variable} {
		assert.False(t, strings.Contains(everything, secret), name)
	}
	for _, name := range []string{"owner.token", "secret.key", "rouse.db"} {
		info, err := os.Stat(filepath.Join(server.Data, name))
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o600), info.Mode(), name)
	}
}
