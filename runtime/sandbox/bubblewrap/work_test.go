//go:build linux

package bubblewrap_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/sandboxtest"
	"rouse/runtime/tool"
	"rouse/runtime/tool/shell"
	"rouse/runtime/worktree"
	"rouse/test/gittest"
	"rouse/test/need"
)

// bashIn returns a function that calls the bash tool in a new box.
func bashIn(t *testing.T, spec sandbox.Spec, dir string, env ...string) func(command string) tool.Result {
	need.Program(t, "bash")
	box := sandboxtest.Open(t, working(t), spec)
	bash := shell.Tool(box, dir, append(box.Script("").Env, env...))
	return func(command string) tool.Result {
		arguments, err := json.Marshal(map[string]string{"command": command})
		require.NoError(t, err)
		return bash.Run(t.Context(), arguments, func(string) {})
	}
}

func TestBashToolWorks(t *testing.T) {
	bash := bashIn(t, sandbox.Spec{}, "/tmp")
	assert.Equal(t, tool.Result{Output: "/tmp\nsubstituted\nerr\n"}, bash("pwd; cat <(echo substituted); echo err >/dev/stderr"))
	assert.Equal(t, tool.Result{Output: "300001\n"}, bash("wc -c <<END\n"+strings.Repeat("x", 300_000)+"\nEND"))

	require.False(t, bash("mkfifo pipe; echo alive >pipe &").IsError)
	assert.Equal(t, tool.Result{Output: "alive\n"}, bash("cat pipe"), "a background process outlives its call")

	refused := bash("touch /usr/new")
	assert.True(t, refused.IsError)
	assert.Len(t, sandbox.DeniedWrites(refused.Output), 1)
}

func TestAgentCommitsInItsWorktreeAndNowhereElse(t *testing.T) {
	source := gittest.NewRepo(t, map[string]string{"README.md": "hello\n"})
	data := t.TempDir()
	manager, err := worktree.Open(t.Context(), data, domain.WorktreeClone)
	require.NoError(t, err)
	wants := []worktree.Want{{Source: worktree.Source{ID: uuid.New(), Name: "app", Location: source, DefaultBranch: "main"}}}
	root, err := manager.Provision(t.Context(), uuid.New(), wants)
	require.NoError(t, err)
	other, err := manager.Provision(t.Context(), uuid.New(), wants)
	require.NoError(t, err)
	require.Len(t, root.Borrowed, 1)

	bash := bashIn(t, sandbox.Spec{Writable: []string{root.Dir}, ReadOnly: root.Borrowed, Hidden: []string{data, source}}, root.WorkDir(),
		"GIT_AUTHOR_NAME=Agent", "GIT_AUTHOR_EMAIL=agent@example.com", "GIT_COMMITTER_NAME=Agent", "GIT_COMMITTER_EMAIL=agent@example.com",
		"SOURCE="+source, "OBJECTS="+root.Borrowed[0])

	// Restoring the text makes git write objects that it already borrows, and whose dates it cannot refresh.
	got := bash(`set -e; echo more >>README.md; git commit -qam Change; echo hello >README.md; git commit -qam Restore; git gc -q; git status --short`)
	require.Equal(t, tool.Result{Output: "[No output.]"}, got)
	assert.Equal(t, "Restore\nChange", gittest.Git(t, root.WorkDir(), "log", "--format=%s", root.Trees[0].BaseCommit+".."))
	gittest.Git(t, root.WorkDir(), "fsck")

	assert.Len(t, sandbox.DeniedWrites(bash(`touch "$SOURCE/new" "$OBJECTS/new"`).Output), 2)
	assert.NoFileExists(t, filepath.Join(source, "new"))
	assert.NoFileExists(t, filepath.Join(root.Borrowed[0], "new"))
	for _, path := range []string{filepath.Join(other.WorkDir(), "README.md"), filepath.Join(manager.MirrorPath(wants[0].Source.ID), "config")} {
		require.FileExists(t, path)
		assert.Contains(t, bash("cat '"+path+"'").Output, "No such file", path)
	}
}
