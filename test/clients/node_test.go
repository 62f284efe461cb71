// Package clients tests the server against the npm packages that its users connect with.
package clients

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// hangLimit turns a program that waits for ever into a failure with the server's log.
const hangLimit = 3 * time.Minute

func TestMain(m *testing.M) { rig.Main(m) }

// program prepares one of programs/, with nothing of the machine's environment.
func program(t *testing.T, name string, input rig.Vars) *exec.Cmd {
	t.Helper()
	node := need.Program(t, "node")
	if _, err := os.Stat("node_modules"); err != nil {
		need.Missing(t, "the packages that `npm ci` installs in test/clients")
	}
	argument, err := json.Marshal(input)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, node, "--import", "tsx", filepath.Join("programs", name), string(argument))
	home := t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}
	cmd.Stderr = t.Output()
	return cmd
}

// runClient runs a program against the team's conversation, and returns its report.
func runClient(t *testing.T, name string, team *rig.Team) gjson.Result {
	t.Helper()
	output, err := program(t, name, rig.Vars{
		"url": team.URL, "token": team.Token, "conversationID": team.ConversationID, "eventFields": rig.EventFields,
	}).Output()
	require.NoError(t, err, name)
	require.True(t, gjson.ValidBytes(output), "%s printed %q", name, output)
	return gjson.ParseBytes(output)
}

// startAimock plays the turns until the test ends, and returns a provider's base URL.
func startAimock(t *testing.T, kind domain.ProviderKind, turns []scripted.Turn) string {
	t.Helper()
	var playable []rig.Vars
	for _, turn := range turns {
		playable = append(playable, rig.Vars{"Thinking": turn.Thinking, "Text": turn.Text, "Calls": turn.Calls})
	}
	cmd := program(t, "aimock.ts", rig.Vars{
		"key": scripted.Key, "turns": playable, "input": scripted.DefaultTokens.InputTokens, "output": scripted.DefaultTokens.OutputTokens,
	})
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		assert.NoError(t, stdin.Close())
		assert.NoError(t, cmd.Wait(), "aimock")
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err, "aimock did not start")
	url := gjson.Get(line, "url").Str
	require.True(t, strings.HasPrefix(url, "http://127.0.0.1:"), line)
	if kind == domain.ProviderOpenAI {
		return url + "/v1"
	}
	return url
}
