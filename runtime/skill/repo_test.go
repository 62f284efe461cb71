//go:build unix

package skill

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/worktree"
	"rouse/test/gittest"
)

func shelfOf(dir string) *Shelf { return readRepos([]worktree.Tree{{Name: "app", Path: dir}}) }

func TestRepoSkillsComeFromThreePlacesAndThroughLinks(t *testing.T) {
	dir := t.TempDir()
	gittest.Write(t, dir, map[string]string{
		".rouse/skills/wide/SKILL.md":   "\xff\xfeH\x00i\x00",
		".rouse/skills/README.md":       "Not a skill.",
		".rouse/skills/empty/notes.md":  "Not a skill.",
		".agents/skills/Plain/SKILL.md": "# Be plain\nPlease.",
		".agents/skills/dir/SKILL.md":   "---\nname: Named\ndescription: d\n---\nb",
		"docs/titled/SKILL.md":          "---\nname: A Title\n---\nb",
		".claude/skills/wide/SKILL.md":  "Another.",
	})
	require.NoError(t, os.Symlink("../../docs/titled", filepath.Join(dir, ".claude/skills/linked")))
	require.NoError(t, os.Symlink("../../.agents/skills/dir", filepath.Join(dir, ".claude/skills/dir")))
	shelf := shelfOf(dir)
	listed, missing := shelf.Listed([]string{"PLAIN", "gone"})
	assert.Equal(t, []Entry{
		{"linked", "b", "b", dir + "/.claude/skills/linked"},
		{"named", "d", "b", dir + "/.agents/skills/dir"},
		{"plain", "Be plain", "# Be plain\nPlease.", dir + "/.agents/skills/Plain"},
		{"wide", "Hi", "Hi", dir + "/.rouse/skills/wide"},
	}, listed)
	assert.Equal(t, []string{"gone"}, missing)
	assert.Equal(t, []string{`repo app: .claude/skills/wide/SKILL.md is left out, since an earlier skill is also named "wide"`}, shelf.Problems)
}

func TestUnusableRepoSkillCostsNoOther(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "tree")
	gittest.Write(t, parent, map[string]string{
		"outside/SKILL.md":                      "Private.",
		"tree/.claude/skills/good/SKILL.md":     "Good.",
		"tree/.claude/skills/huge/SKILL.md":     strings.Repeat("a", maxFileBytes+1),
		"tree/.claude/skills/no name/SKILL.md":  "Nameless.",
		"tree/.claude/skills/folder/SKILL.md/a": "",
		"tree/.claude/skills/fifo/a":            "",
		"tree/.agents/a":                        "",
	})
	require.NoError(t, os.Symlink("../../../outside", filepath.Join(dir, ".claude/skills/out")))
	require.NoError(t, os.Symlink("loop", filepath.Join(dir, ".claude/skills/loop")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, ".claude/skills/fifo/SKILL.md"), 0o600))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, ".agents/skills"), 0o600))
	shelf := shelfOf(dir)
	assert.Equal(t, []string{"good"}, shelf.inRepos)
	require.Len(t, shelf.Problems, 6, shelf.Problems)
	for i, name := range []string{"fifo", "folder", "huge", "loop", "no name", "out"} {
		assert.Contains(t, shelf.Problems[i], ".claude/skills/"+name+"/SKILL.md")
	}
}

func TestRepoSkillsAndTheirProblemsAreBounded(t *testing.T) {
	files := map[string]string{}
	for i := range maxSkills + 1 {
		files[fmt.Sprintf(".rouse/skills/%d", i)] = ""
	}
	for i := range maxProblems + 4 {
		files[fmt.Sprintf(".agents/skills/%d/SKILL.md", i)] = ""
	}
	dir := t.TempDir()
	gittest.Write(t, dir, files)
	problems := shelfOf(dir).Problems
	require.Len(t, problems, maxProblems+1)
	assert.Contains(t, problems[0], "more than 500 entries")
	assert.Equal(t, "5 more skills could not be used", problems[maxProblems])
}
