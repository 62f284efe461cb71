package undo

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
)

// slowGit stands before the real git. While the file "hold" exists, it keeps a conversation's first checkpoint from reading any file.
// Each try at one adds a byte to the file "tries".
const slowGit = `#!/bin/sh
case "$PWD" in */worktrees/*.git.new) echo >>%[1]q/tries; while [ -e %[1]q/hold ]; do sleep 0.02; done;; esac
exec %[2]q "$@"
`

func TestTheStartOfARun(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(bin, "git"), fmt.Appendf(nil, slowGit, bin, need.Program(t, "git")), 0o755))
	server := rig.StartProcess(t, rig.Options{Env: map[string]string{"PATH": bin + ":" + os.Getenv("PATH")}})
	hold := func() (release func()) {
		gittest.Write(t, bin, map[string]string{"hold": ""})
		return func() { require.NoError(t, os.Remove(filepath.Join(bin, "hold"))) }
	}
	awaitTries := func(count int) {
		require.Eventually(t, func() bool {
			tries, _ := os.ReadFile(filepath.Join(bin, "tries"))
			return len(tries) == count
		}, time.Minute, 10*time.Millisecond)
	}
	changesOf := func(runID string) []string {
		return changes(read(server.Client, "run", runID, diffFields).Get("diff.repos.0"))
	}
	c := newTeam(server.Client)

	// The model answers while the first checkpoint is held, and its tool waits.
	release := hold()
	runID := c.Say("$ echo new >new.txt")
	events := c.RunEvents(runID, 0)
	defer events.Close()
	events.Until("__typename", "ToolCallEvent")
	written := filepath.Join(c.Worktree(), "new.txt")
	assert.Never(t, func() bool {
		_, err := os.Stat(written)
		return err == nil
	}, 500*time.Millisecond, 50*time.Millisecond)
	release()
	c.Finish(runID)
	assert.Equal(t, []string{"ADDED new.txt +1 -0"}, changesOf(runID))

	// The next conversation takes a spare, and is brought to the source's present commit.
	var spares []string
	require.Eventually(t, func() bool {
		spares, _ = filepath.Glob(filepath.Join(server.Data, "spares", "*", "worktrees", "hashes"))
		return len(spares) == 1
	}, time.Minute, 10*time.Millisecond)
	gittest.Write(t, filepath.Join(spares[0], "..", "..", "work", "app"), map[string]string{".git/mark": ""})
	newest := gittest.Commit(t, c.Source, map[string]string{"README.md": "newer\n"})
	c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID})
	release = hold()
	runID = c.Say("wait")
	events = c.RunEvents(runID, 0)
	defer events.Close()
	events.Until("__typename", "TextEvent")
	assert.FileExists(t, filepath.Join(c.Worktree(), ".git", "mark"))
	assert.Equal(t, newest, gittest.Git(t, c.Worktree(), "rev-parse", "HEAD"))

	// A run that is stopped before its first checkpoint still gets one, and is not blamed for what it found.
	gittest.Write(t, c.Worktree(), map[string]string{"by-hand.txt": "mine\n"})
	awaitTries(2)
	var stopping sync.WaitGroup
	stopping.Go(func() { c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": runID}) })
	awaitTries(3)
	release()
	stopping.Wait()
	c.Finish(runID)
	assert.True(t, read(server.Client, "run", runID, diffFields).Get("diff").IsObject())
	assert.Empty(t, changesOf(runID))
}
