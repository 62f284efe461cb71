package worktree

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/gittest"
)

// stocking returns a manager whose spares are made only by the test's own calls of restock.
func stocking(t testing.TB, dataDir string, backend domain.WorktreeBackend, limit int) *Manager {
	m := open(t, dataDir, backend)
	m.KeepSpares(limit, func(err error) { t.Error(err) })()
	return m
}

// restocked returns the top directory of each spare that is on disk afterwards.
func restocked(t testing.TB, m *Manager) (spares []os.FileInfo) {
	t.Helper()
	require.NoError(t, m.restock(t.Context()))
	paths, err := filepath.Glob(filepath.Join(m.dataDir, "spares", "*", workDirName, "*"))
	require.NoError(t, err)
	for _, path := range paths {
		spares = append(spares, stat(t, path))
	}
	return spares
}

func stat(t testing.TB, path string) os.FileInfo {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info
}

// markSpare makes the one spare, and returns a test of whether a worktree was it.
func markSpare(t testing.TB, m *Manager) func(Root) bool {
	t.Helper()
	require.Len(t, restocked(t, m), 1)
	gittest.Write(t, m.stock.spares[0].checkout(), map[string]string{".git/mark": ""})
	return func(root Root) bool { return exists(filepath.Join(root.WorkDir(), ".git", "mark")) }
}

func TestASpareBecomesTheWorktreeThatWasAskedFor(t *testing.T) {
	t.Parallel()
	for _, backend := range []domain.WorktreeBackend{domain.WorktreeClone, domain.WorktreeReflink} {
		t.Run(string(backend), func(t *testing.T) {
			dataDir := t.TempDir()
			if backend == domain.WorktreeReflink {
				dataDir = gittest.XFS(t)
			}
			repo := gittest.NewRepo(t, map[string]string{"README.md": "hello\n", "old/file.txt": "old\n", "same.txt": "same\n"})
			gittest.Git(t, repo, "tag", "first")
			m, source := stocking(t, dataDir, backend, 1), sourceAt(repo)
			start(t, m, source, "")

			for _, step := range []struct {
				name, ref string
				change    func()
				usable    bool
			}{
				{"nothing has changed", "", func() {}, true},
				{"the source has moved", "", func() {
					gittest.Git(t, repo, "rm", "-r", "old")
					gittest.Commit(t, repo, map[string]string{"README.md": "jello\n", "old": "now a file\n"})
					gittest.Git(t, repo, "branch", "newer")
				}, true},
				{"another start ref", "first", func() {}, true},
				{"other line endings", "", func() { gittest.Commit(t, repo, map[string]string{".gitattributes": "*.txt eol=crlf\n"}) }, false},
			} {
				wasSpare := markSpare(t, m)
				step.change()
				root, plain := start(t, m, source, step.ref), start(t, cloning(t), source, step.ref)
				dir := root.WorkDir()
				assert.Equal(t, step.usable, wasSpare(root), step.name)
				assert.Equal(t, plain.Trees[0].BaseCommit, root.Trees[0].BaseCommit, step.name)
				assert.Equal(t, root.Trees[0].Branch, gittest.Git(t, dir, "branch", "--show-current"), step.name)
				assert.Equal(t, read(t, plain.WorkDir(), "same.txt"), read(t, dir, "same.txt"), step.name)
				for _, question := range [][]string{{"rev-parse", "HEAD"}, {"show-ref", "--tags"}, {"branch", "--remotes", "-v"}, {"remote", "-v"}} {
					assert.Equal(t, gittest.Git(t, plain.WorkDir(), question...), gittest.Git(t, dir, question...), step.name)
				}
				requireUsable(t, dir)
			}
		})
	}
}

func TestASpareIsHandedOutOnce(t *testing.T) {
	t.Parallel()
	m, source := stocking(t, t.TempDir(), domain.WorktreeClone, 1), sourceAt(gittest.NewRepo(t, readme))
	start(t, m, source, "")
	wasSpare := markSpare(t, m)

	var group errgroup.Group
	roots := make([]Root, 4)
	for i := range roots {
		group.Go(func() (err error) {
			roots[i], err = m.Provision(t.Context(), uuid.New(), []Want{{Source: source}})
			return err
		})
	}
	require.NoError(t, group.Wait())
	spares := 0
	for _, root := range roots {
		if requireUsable(t, root.WorkDir()); wasSpare(root) {
			spares++
		}
	}
	assert.Equal(t, 1, spares)
}

func TestASpareThatCannotBeTrustedIsNotUsed(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, readme)
	m, source := stocking(t, t.TempDir(), domain.WorktreeClone, 1), sourceAt(repo)
	start(t, m, source, "")

	wasSpare := markSpare(t, m)
	m = stocking(t, m.dataDir, domain.WorktreeClone, 1)
	assert.Empty(t, restocked(t, m), "after a restart")
	assert.False(t, wasSpare(start(t, m, source, "")))

	require.NoError(t, m.buildSpare(t.Context(), m.stock.unfinished()))
	assert.Empty(t, m.stock.take(source.ID, filepath.Join(m.dataDir, "taken"), ""), "before it is known to be whole")
	m.DropSpares()
	assert.Empty(t, restocked(t, m))

	start(t, m, source, "")
	markSpare(t, m)
	require.NoError(t, os.RemoveAll(m.stock.dir))
	requireUsable(t, start(t, m, source, "").WorkDir())

	markSpare(t, m)
	require.NoError(t, os.RemoveAll(repo))
	_, err := m.Provision(t.Context(), uuid.New(), []Want{{Source: source}})
	requireFault(t, err, fault.NotARepository, "does not exist")
	require.NoError(t, m.ForgetRepo(source.ID))
	assert.Empty(t, restocked(t, m), "of a repo that was deleted")
}

func TestSparesAreBounded(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, readme)
	use := func(m *Manager, names ...string) (kept []string) {
		for _, name := range names {
			start(t, m, Source{ID: uuid.NewSHA1(uuid.Nil, []byte(name)), Name: name, Location: repo, DefaultBranch: "main"}, "")
			kept = nil
			for _, spare := range restocked(t, m) {
				kept = append(kept, spare.Name())
			}
		}
		return kept
	}
	assert.ElementsMatch(t, []string{"a", "c"}, use(stocking(t, t.TempDir(), domain.WorktreeClone, 2), "a", "b", "a", "c"))
	assert.Empty(t, use(stocking(t, t.TempDir(), domain.WorktreeClone, 0), "a"))

	m := stocking(t, t.TempDir(), domain.WorktreeClone, 1)
	m.stock.maxBytes = 64 << 10
	assert.Len(t, use(m, "a"), 1)
	gittest.Commit(t, repo, map[string]string{"large": string(make([]byte, m.stock.maxBytes))})
	assert.Empty(t, use(m, "a"))
}

func TestTheFirstCheckpointOfASpareReadsOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	m := stocking(t, t.TempDir(), domain.WorktreeClone, 1)
	source := sourceAt(gittest.NewRepo(t, map[string]string{"a": "one\n", "b": "two\n", "c": "six\n"}))
	start(t, m, source, "")
	restocked(t, m)
	m.stock.spares[0].finished = time.Now().Add(time.Hour)
	young := conversation(filepath.Dir(start(t, m, source, "").Dir))
	assert.NoFileExists(t, young.spareHashesPath(source.ID))

	restocked(t, m)
	ready := m.stock.spares[0]
	ready.finished = time.Now().Add(-2 * settleTime)
	// A scan that believes this has not read a.
	known := loadHashes(ready.dir.hashesPath())
	known["app/a"] = hashed{known["app/a"].Stamp, known["app/c"].Blob}
	require.NoError(t, saveCache(ready.dir.hashesPath(), known))

	root := start(t, m, source, "")
	gittest.Write(t, root.WorkDir(), map[string]string{"b": "edited\n"})
	dir := conversation(filepath.Dir(root.Dir))
	top, err := os.OpenRoot(root.Dir)
	require.NoError(t, err)
	defer top.Close()
	found, err := scanRoot(t.Context(), dir, top, root.Trees, nil, time.Time{})
	require.NoError(t, err)
	ids := map[string]string{}
	for _, f := range found {
		ids[f.path] = f.id
	}
	assert.Equal(t, blobID(sha1HexLength, []byte("six\n")), ids["app/a"])
	assert.Equal(t, blobID(sha1HexLength, []byte("edited\n")), ids["app/b"])
	assert.NoFileExists(t, dir.spareHashesPath(source.ID))
}
