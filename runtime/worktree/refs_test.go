package worktree

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/gittest"
)

func TestAMirrorFollowsEveryChangeToACheckoutsRefs(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, readme)
	m, source := open(t, t.TempDir(), domain.WorktreeClone), sourceAt(repo)
	for _, change := range [][]string{
		{"status"}, {"status"},
		{"tag", "v1"}, {"branch", "side"}, {"commit", "--allow-empty", "-m", "more"},
		{"tag", "--force", "v1"}, {"pack-refs", "--all"}, {"branch", "--move", "side", "other"}, {"tag", "--delete", "v1"},
	} {
		gittest.Git(t, repo, change...)
		require.NoError(t, m.Refresh(t.Context(), source))
		assert.Equal(t, gittest.Git(t, repo, "show-ref"), gittest.Git(t, m.MirrorPath(source.ID), "show-ref"), change)
	}
}

func TestALockThatACrashLeftDoesNotKeepAMirrorFromItsDefaultBranch(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, readme)
	gittest.Git(t, repo, "branch", "next")
	m, source := open(t, t.TempDir(), domain.WorktreeClone), sourceAt(repo)
	require.NoError(t, m.Refresh(t.Context(), source))
	gittest.Write(t, m.MirrorPath(source.ID), map[string]string{"HEAD.lock": ""})

	source.DefaultBranch = "next"
	require.NoError(t, m.Refresh(t.Context(), source))

	assert.Equal(t, "refs/heads/next", gittest.Git(t, m.MirrorPath(source.ID), "symbolic-ref", "HEAD"))
}

func TestABranchIsFoundByItsWholeName(t *testing.T) {
	t.Parallel()
	refs := refList("a refs/heads/main-2\nb refs/heads/x/refs/heads/main\nc refs/tags/v1\nd refs/heads/main")
	for name, commit := range map[string]string{"main": "d", "main-2": "a", "x/refs/heads/main": "b", "v1": "", "x": ""} {
		assert.Equal(t, commit, refs.branch(name), name)
	}
}
