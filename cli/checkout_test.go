package cli

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/test/gittest"
)

func TestEveryWayToNameACheckoutFindsItOnceAndLeavesItByteIdentical(t *testing.T) {
	repo := gittest.NewRepo(t, map[string]string{"sub/a.txt": "a"})
	gittest.Git(t, repo, "switch", "--create", "topic/x")
	gittest.Git(t, repo, "tag", "topic/x")
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(repo, link))
	// A plain `git status` would now rewrite the index.
	require.NoError(t, os.Chtimes(filepath.Join(repo, "sub/a.txt"), time.Time{}, time.Now().Add(-time.Hour)))
	before := gittest.Snapshot(t, repo)
	t.Chdir(filepath.Join(repo, "sub"))
	t.Setenv("GIT_DIR", filepath.Join(gittest.NewRepo(t, nil), ".git"))

	sources, err := findSources(t.Context(), []string{".", "..", repo + "/", link, "../.git/refs"})

	require.NoError(t, err)
	require.Equal(t, []source{{location: repo, head: "topic/x"}}, sources)
	require.Equal(t, before, gittest.Snapshot(t, repo))
}

func TestADetachedCheckoutNamesItsCommitAndAnUntrackedFileIsAChange(t *testing.T) {
	repo := gittest.NewRepo(t, nil)
	gittest.Git(t, repo, "switch", "--detach")
	gittest.Write(t, repo, map[string]string{"new.txt": ""})

	found, err := findSource(t.Context(), repo)

	require.NoError(t, err)
	require.Equal(t, source{repo, gittest.Git(t, repo, "rev-parse", "HEAD"), true}, found)
}

func TestWhatIsNotACheckoutHereIsLeftToTheServer(t *testing.T) {
	bare := filepath.Join(gittest.NewRepo(t, nil), "bare.git")
	gittest.Git(t, filepath.Dir(bare), "clone", "--bare", ".", bare)
	for _, location := range []string{"https://forge.example/a/b.git", "git@forge.example:a/b", "/only/on/the/server", bare} {
		found, err := findSource(t.Context(), location)
		require.NoError(t, err)
		require.Equal(t, source{location: location}, found)
	}
}

func TestWhatCannotBeARepoIsRefused(t *testing.T) {
	unborn := t.TempDir()
	gittest.Git(t, unborn, "init")
	for location, reason := range map[string]string{"missing": "does not exist", t.TempDir(): "not in a git repository", unborn: "no commits"} {
		_, err := findSource(t.Context(), location)
		require.ErrorContains(t, err, reason)
		require.Equal(t, fault.NotARepository, fault.CodeOf(err))
	}
}
