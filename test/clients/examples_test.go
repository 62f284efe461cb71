package clients

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/rig/outage"
	"rouse/test/scripted"
)

const exampleTranscript = "Looking.\n[bash]\nNothing [2Jfails.\n[COMPLETED]\n"

// newExampleTeam has a model that waits for hold after its first words.
func newExampleTeam(t *testing.T, hold <-chan struct{}) *rig.Team {
	return rig.Start(t, rig.Options{}).NewTeam(domain.ProviderAnthropic, scripted.Turns(
		scripted.Turn{Text: "Looking.", Hold: hold, Calls: bash("cat README.md")}, scripted.Turn{Text: "Nothing \x1b[2Jfails."}))
}

func exampleCommand(t *testing.T, dir, url, token string, words ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	home := t.TempDir()
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "ROUSE_SERVER=" + url, "ROUSE_TOKEN=" + token}
	return cmd
}

func assertRefused(t *testing.T, cmd *exec.Cmd, why string) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(output), why)
}

func TestTheTypeScriptExampleResumesAcrossADroppedConnection(t *testing.T) {
	t.Parallel()
	node, dir := need.Program(t, "node"), filepath.Join(need.Checkout(t), "examples", "typescript")
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		need.Missing(t, "the packages that `npm ci` installs in examples/typescript")
	}
	generated, err := exampleCommand(t, dir, "", "", need.Program(t, "npm"), "run", "generate").CombinedOutput()
	require.NoError(t, err, "%s", generated)
	hold := make(chan struct{})
	team := newExampleTeam(t, hold)
	link := outage.NewLink(t, team.URL)
	words := []string{node, "--import", "tsx", "src/main.ts", team.ConversationID, "fix the failing test"}
	example := exampleCommand(t, dir, link.URL, team.Token, words...)
	var notes strings.Builder
	example.Stderr = &notes
	pipe, err := example.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, example.Start())

	stdout := bufio.NewReader(pipe)
	before, _ := stdout.ReadString('.')
	link.Cut()
	close(hold)
	if assert.Equal(t, "Looking.", before) {
		team.Finish(team.Do(`{ runs { edges { node { id } } } }`, nil).Get("edges.0.node.id").Str)
	}
	link.Mend()
	after, _ := io.ReadAll(stdout)

	require.NoError(t, example.Wait(), notes.String())
	assert.Equal(t, exampleTranscript, before+string(after))
	assert.Contains(t, notes.String(), "Resuming after event")
	assertRefused(t, exampleCommand(t, dir, team.URL, "wrong", words...), "the token is unknown")
}

func TestTheGoExampleFollowsARun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	words := []string{filepath.Join(dir, "example")}
	build := exec.Command(need.Program(t, "go"), "build", "-o", words[0], "rouse/examples/go")
	// The race run turns cgo on, which would compile the standard library once more.
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	built, err := build.CombinedOutput()
	require.NoError(t, err, "%s", built)
	team := newExampleTeam(t, nil)
	words = append(words, team.ConversationID, "fix the failing test")

	output, err := exampleCommand(t, dir, team.URL, team.Token, words...).CombinedOutput()

	assert.NoError(t, err)
	assert.Equal(t, exampleTranscript, string(output))
	assertRefused(t, exampleCommand(t, dir, team.URL, "wrong", words...), "the token is unknown")
}
