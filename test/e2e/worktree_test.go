package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/rig"
)

func backendOf(c *rig.Client) string {
	c.T.Helper()
	return c.Do(`{ serverInfo { worktrees } }`, nil).Get("worktrees").Str
}

func filesBelow(t testing.TB, dir string) (files []fs.FileInfo) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		files = append(files, info)
		return err
	}))
	return files
}

// assertKeepsWorkApart has an agent leave work of every kind, and looks for it after provisioning again.
func assertKeepsWorkApart(c *crew) {
	t := c.T
	t.Helper()
	before := gittest.Snapshot(t, c.Source)
	const state = "git log --format=%s; git status --porcelain; cat README.md"
	work := c.shell("echo one >>README.md; git commit -qam unpushed; echo two >>README.md; touch staged untracked; git add staged; " + state)
	require.Equal(t, "unpushed\nAdd files\n M README.md\nA  staged\n?? untracked\nhello\none\ntwo", work)
	assert.Equal(t, before, gittest.Snapshot(t, c.Source))
	originals := filesBelow(t, c.Source)
	for _, file := range filesBelow(t, c.Worktree()) {
		for _, original := range originals {
			assert.False(t, os.SameFile(file, original), file.Name())
		}
	}

	gittest.Commit(t, c.Source, map[string]string{"README.md": "newer\n"})
	c.Do(mutation(`updateRepo(id: %s, input: {name: "renamed"}) { id }`, c.RepoID), nil)
	assert.Equal(t, work, c.shell(state))
	assert.Equal(t, "newer", c.elsewhere(nil).shell("cat README.md"))
}

func TestWorktrees(t *testing.T) {
	server := serve(t, "--worktrees", "clone")
	assert.Equal(t, "CLONE", backendOf(server.Client))
	assert.NotContains(t, server.Log(), "reflink", "a backend that was asked for needs no warning")

	server.Case(t, "provisioning again keeps work and the source never changes", func(_ *testing.T, owner *rig.Client) {
		assertKeepsWorkApart(newCrew(owner))
	})

	server.Case(t, "a run starts in its one worktree or else in the working root", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		assert.Equal(t, c.shell("pwd"), c.Worktree())
		libID := c.Create("Repo", rig.Vars{"workspaceID": c.WorkspaceID, "name": "lib", "source": gittest.NewRepo(t, map[string]string{"lib.txt": ""})})

		assert.Equal(t, filepath.Dir(c.Worktree())+"\napp/README.md\nlib/lib.txt", c.shell("pwd; ls -1 */*"))
		selected := c.elsewhere(rig.Vars{"repoIDs": []string{libID}})
		assert.Equal(t, "lib", selected.shell("ls .."))
		assert.Equal(t, "0", strings.TrimSpace(c.elsewhere(rig.Vars{"repoIDs": []string{}}).shell("ls | wc -l")))

		const fields = "worktrees { path branch repo { name } }"
		both, one := read(owner, "Conversation", c.ConversationID, fields), read(owner, "Conversation", selected.ConversationID, fields)
		assert.ElementsMatch(t, []string{"app", "lib"}, listOf(both, "worktrees.#.repo.name"))
		branch := one.Get("worktrees.0.branch").Str
		assert.Equal(t, branch, gittest.Git(t, selected.Worktree(), "branch", "--show-current"))
		assert.NotContains(t, append(listOf(both, "worktrees.#.branch"), "main"), branch)
	})

	server.Case(t, "a conversation starts from the branch or tag or commit that it names", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		gittest.Git(t, c.Source, "switch", "--quiet", "--create", "feature/x")
		tagged := gittest.Commit(t, c.Source, nil)
		gittest.Git(t, c.Source, "tag", "--annotate", "--message=v1", "v1")
		middle, tip := gittest.Commit(t, c.Source, nil), gittest.Commit(t, c.Source, nil)
		for ref, commit := range map[string]string{"feature/x": tip, "v1": tagged, middle: middle} {
			started := c.elsewhere(rig.Vars{"startRef": ref})
			started.Finish(started.Say("hello"))
			assert.Equal(t, commit, gittest.Git(t, started.Worktree(), "rev-parse", "HEAD"), ref)
			has(t, read(owner, "Conversation", started.ConversationID, "worktrees { baseCommit }"), is{"worktrees.0.baseCommit": commit})
		}
	})

	server.Case(t, "a shallow checkout on another branch with a submodule and uncommitted work is usable", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		gittest.Git(t, c.Source, "branch", "--move", "trunk")
		gittest.Git(t, c.Source, "-c", "protocol.file.allow=always", "submodule", "add", gittest.NewRepo(t, map[string]string{"part.txt": "part\n"}), "part")
		gittest.Commit(t, c.Source, nil)
		shallow := t.TempDir()
		gittest.Git(t, shallow, "-c", "protocol.file.allow=always", "clone", "--quiet", "--depth=1", "--recurse-submodules", "file://"+c.Source, ".")
		gittest.Write(t, shallow, map[string]string{"README.md": "uncommitted\n"})
		repoID := c.Create("Repo", rig.Vars{"workspaceID": c.WorkspaceID, "name": "shallow", "source": shallow})
		has(t, read(owner, "Repo", repoID, "defaultBranch"), is{"defaultBranch": "trunk"})

		output := c.elsewhere(rig.Vars{"repoIDs": []string{repoID}}).shell("git commit -q --allow-empty -m new && git log --format=%s && cat README.md part/part.txt")

		assert.Equal(t, "new\nAdd files\nhello\npart", output)
	})
}

func TestReflinkWorktreesAndAReflinkThatFailsLater(t *testing.T) {
	t.Parallel()
	data := filepath.Join(gittest.XFS(t), "data")
	server := rig.Start(t, rig.Options{Data: data})
	require.Equal(t, "REFLINK", backendOf(server.Client))
	assert.Contains(t, server.Log(), "worktrees=reflink")
	assertKeepsWorkApart(newCrew(server.Client))

	conversations := filepath.Join(data, "conversations")
	require.NoError(t, os.RemoveAll(conversations))
	require.NoError(t, os.Symlink(t.TempDir(), conversations))
	assert.Regexp(t, "cannot reflink.*--worktrees clone", assertFails(newCrew(server.Client).Team, "WORKTREE_FAILED", "SANDBOX_INFRASTRUCTURE"))
}

func TestWithoutReflinkTheProbeIsRecordedAndWarnedOfAndNothingFallsBack(t *testing.T) {
	first := serve(t)
	if backendOf(first.Client) != "CLONE" {
		t.Skip("the temporary directory can reflink")
	}
	assert.Contains(t, first.Log(), "worktrees=clone")
	assert.Contains(t, first.Log(), "could not reflink")
	first.Stop()

	_, err := rig.TryStart(t, rig.Options{Data: first.Data, Flags: []string{"--worktrees", "reflink"}})
	require.Error(t, err)
	assert.Regexp(t, "cannot reflink.*--worktrees clone", err.Error())

	moved := filepath.Join(gittest.XFS(t), "data")
	require.NoError(t, os.CopyFS(moved, os.DirFS(first.Data)))
	second := rig.Start(t, rig.Options{Data: moved})
	assert.Equal(t, "CLONE", backendOf(second.Client))
	assert.Contains(t, second.Log(), "could not reflink")
}
