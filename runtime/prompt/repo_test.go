//go:build unix

package prompt_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/prompt"
	"rouse/test/gittest"
)

func TestRepoInstructionsComeFromAgentsOrElseClaude(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":               {"README.md": "no"},
		"agents":         {"AGENTS.md": "agents\n", "CLAUDE.md": "claude"},
		"claude":         {"CLAUDE.md": "claude"},
		"after blank":    {"AGENTS.md": " \n", "CLAUDE.md": "after blank"},
		"one\ntwo":       {"AGENTS.md": "\uFEFFone\r\ntwo\r\n"},
		"hi":             {"AGENTS.md": "\xff\xfeh\x00i\x00"},
		"a\uFFFD\uFFFDb": {"AGENTS.md": "a\xe9\x00b"},

		strings.Repeat("a", 64<<10): {"AGENTS.md": strings.Repeat("a", 64<<10)},
		strings.Repeat("世", 64<<10/3) + "\n[Cut at 64 KiB. The rest is in CLAUDE.md.]": {"CLAUDE.md": strings.Repeat("世", 1<<20)},
	} {
		dir := t.TempDir()
		gittest.Write(t, dir, files)
		got, err := prompt.RepoInstructions(dir)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestRepoInstructionsFollowALinkInsideTheTree(t *testing.T) {
	dir := t.TempDir()
	gittest.Write(t, dir, map[string]string{"docs/rules.md": "rules"})
	require.NoError(t, os.Symlink("docs/rules.md", filepath.Join(dir, "AGENTS.md")))
	got, err := prompt.RepoInstructions(dir)
	require.NoError(t, err)
	assert.Equal(t, "rules", got)
}

func TestRepoInstructionsMustBeARegularFileInsideTheTree(t *testing.T) {
	parent := t.TempDir()
	gittest.Write(t, parent, map[string]string{"outside.md": "private"})
	for name, plant := range map[string]func(path string) error{
		"relative":  func(path string) error { return os.Symlink("../outside.md", path) },
		"absolute":  func(path string) error { return os.Symlink(filepath.Join(parent, "outside.md"), path) },
		"fifo":      func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"directory": func(path string) error { return os.Mkdir(path, 0o700) },
	} {
		dir := filepath.Join(parent, name)
		require.NoError(t, os.Mkdir(dir, 0o700))
		require.NoError(t, plant(filepath.Join(dir, "AGENTS.md")))
		got, err := prompt.RepoInstructions(dir)
		assert.Empty(t, got, name)
		assert.ErrorContains(t, err, "AGENTS.md", name)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), name)
	}
}
