package worktree

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/gittest"
)

// suite is what both backends must do.
var suite = map[string]func(*testing.T, *Manager){
	"stand-alone repository":   testStandAlone,
	"working root":             testWorkingRoot,
	"source untouched":         testSourceUntouched,
	"newest commits":           testNewestCommits,
	"start refs":               testStartRefs,
	"work is kept":             testWorkIsKept,
	"taken name":               testTakenName,
	"force-push":               testForcePush,
	"concurrent calls":         testConcurrentCalls,
	"crash leftovers":          testCrashLeftovers,
	"forgotten repo":           testForgottenRepo,
	"kinds of source":          testKindsOfSource,
	"submodules of a checkout": testLocalSubmodules,
	"LFS pointers":             testLFS,
}

func TestBackends(t *testing.T) {
	for backend, disk := range map[domain.WorktreeBackend]func(testing.TB) string{
		domain.WorktreeClone: testing.TB.TempDir, domain.WorktreeReflink: gittest.XFS,
	} {
		t.Run(string(backend), func(t *testing.T) {
			dir := disk(t)
			for name, test := range suite {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					test(t, open(t, filepath.Join(dir, name+" dätä [1]"), backend))
				})
			}
		})
	}
}

func testStandAlone(t *testing.T, m *Manager) {
	repo := gittest.NewRepo(t, map[string]string{"bin/run": "#!/bin/sh\n", "empty": ""})
	require.NoError(t, os.Chmod(filepath.Join(repo, "bin/run"), 0o755))
	require.NoError(t, os.Symlink("bin/run", filepath.Join(repo, "link")))
	head := gittest.Commit(t, repo, readme)
	gittest.Git(t, repo, "branch", "feature/x")
	gittest.Git(t, repo, "tag", "-a", "-m", "One", "v1")
	source, id := sourceAt(repo), uuid.MustParse("01900000-0000-7000-8000-0123456789ab")

	root, err := m.Provision(t.Context(), id, []Want{{Source: source}})
	require.NoError(t, err)

	dir := filepath.Join(m.ConversationDir(id), "work", "app")
	assert.Equal(t, Root{
		Dir:      filepath.Dir(dir),
		Trees:    []Tree{{source.ID, "app", dir, "rouse/0123456789ab", head}},
		Borrowed: []string{filepath.Join(m.MirrorPath(source.ID), "objects")},
	}, root)
	assert.Equal(t, dir, root.WorkDir())
	assert.Equal(t, "rouse/0123456789ab", gittest.Git(t, dir, "branch", "--show-current"))
	assert.Equal(t, "rouse://repo/"+source.ID.String(), gittest.Git(t, dir, "remote", "get-url", "origin"))
	for _, ref := range []string{"origin/main", "origin/feature/x", "origin/HEAD", "v1^{commit}"} {
		assert.Equal(t, head, gittest.Git(t, dir, "rev-parse", ref))
	}
	assert.Equal(t, "v1", gittest.Git(t, dir, "describe"))
	assert.NotContains(t, read(t, dir, ".git/config"), repo)
	want, got := gittest.Snapshot(t, repo), gittest.Snapshot(t, dir)
	for _, name := range []string{"README.md", "empty", "link"} {
		assert.Equal(t, want[name], got[name], name)
	}
	assert.Contains(t, got["bin/run"], "-rwx")
	requireUsable(t, dir)
}

func testWorkingRoot(t *testing.T, m *Manager) {
	id := uuid.New()
	root, err := m.Provision(t.Context(), id, nil)
	require.NoError(t, err)
	assert.DirExists(t, root.WorkDir())
	assert.Empty(t, gittest.Snapshot(t, root.Dir))

	app, lib := sourceAt(gittest.NewRepo(t, readme)), sourceAt(gittest.NewRepo(t, map[string]string{"lib.go": "lib"}))
	lib.Name = "lib"
	root, err = m.Provision(t.Context(), id, []Want{{Source: app}, {Source: lib}})
	require.NoError(t, err)
	assert.Equal(t, root.Dir, root.WorkDir())
	assert.Len(t, root.Borrowed, 2)
	assert.Equal(t, "hello\n", read(t, root.Dir, "app/README.md"))
	assert.Equal(t, "lib", read(t, root.Dir, "lib/lib.go"))
}

func testSourceUntouched(t *testing.T, m *Manager) {
	repo, err := os.MkdirTemp(filepath.Dir(m.dataDir), "source") // where a hard link would be possible
	require.NoError(t, err)
	gittest.Git(t, repo, "init", "--initial-branch=main")
	gittest.Commit(t, repo, readme)
	gittest.Write(t, repo, map[string]string{"README.md": "uncommitted", "draft.txt": "untracked", ".git/info/attributes": "* filter=x"})
	for _, key := range []string{"core.fsmonitor", "uploadpack.packObjectsHook", "filter.x.clean", "core.alternateRefsCommand"} {
		gittest.Git(t, repo, "config", key, "touch '"+filepath.Join(repo, "ran")+"' #")
	}
	before := gittest.Snapshot(t, repo)

	dir := start(t, m, linked(t, repo), "HEAD").WorkDir()
	assert.Equal(t, "hello\n", read(t, dir, "README.md"))
	assert.NoFileExists(t, filepath.Join(dir, "draft.txt"))
	gittest.Commit(t, dir, map[string]string{"README.md": "edited"})

	assert.Equal(t, before, gittest.Snapshot(t, repo))
	ours := statAll(t, m.dataDir)
	for name, theirs := range statAll(t, repo) {
		for _, our := range ours {
			assert.False(t, os.SameFile(theirs, our), name)
		}
	}
}

func statAll(t *testing.T, dir string) map[string]fs.FileInfo {
	infos := map[string]fs.FileInfo{}
	for name := range gittest.Snapshot(t, dir) {
		info, err := os.Lstat(filepath.Join(dir, name))
		require.NoError(t, err)
		infos[name] = info
	}
	return infos
}

func testNewestCommits(t *testing.T, m *Manager) {
	repo := gittest.NewRepo(t, map[string]string{"a.txt": "one\n", "old": "file", "same.bat": "x\n"})
	gittest.Git(t, repo, "branch", "gone")
	source := sourceAt(repo)
	first := start(t, m, source, "").WorkDir()
	gittest.Write(t, first, map[string]string{"same.bat": "y\n"})
	assert.Equal(t, "M same.bat", gittest.Git(t, first, "status", "--porcelain"), "an edit of the same size within the same second")

	gittest.Git(t, repo, "branch", "--move", "gone", "gone/moved")
	gittest.Git(t, repo, "rm", "old")
	head := gittest.Commit(t, repo, map[string]string{"a.txt": "two\n", "old/now-a-directory": ""})
	second := start(t, m, source, "").WorkDir()
	assert.Equal(t, head, gittest.Git(t, second, "rev-parse", "HEAD"))
	assert.Equal(t, "two\n", read(t, second, "a.txt"))
	assert.Equal(t, "x\n", read(t, second, "same.bat"))
	assert.Equal(t, "origin/gone/moved", gittest.Git(t, second, "branch", "--remotes", "--list", "origin/gone*"))
	assert.Equal(t, "one\n", read(t, first, "a.txt"))
	requireUsable(t, second)

	gittest.Commit(t, repo, map[string]string{".gitattributes": "*.bat eol=crlf\n"})
	assert.Equal(t, "x\r\n", read(t, start(t, m, source, "").WorkDir(), "same.bat"))
}

func testStartRefs(t *testing.T, m *Manager) {
	repo := gittest.NewRepo(t, readme)
	refs := map[string]string{}
	for name, ref := range map[string]string{
		"topic": "refs/heads/topic", "v1": "refs/tags/v1", "--upload-pack=x": "refs/heads/--upload-pack=x",
		"refs/pull/7/head": "refs/pull/7/head", "only-fetched": "refs/remotes/origin/only-fetched", "refs/heads/full": "refs/heads/full",
	} {
		refs[name] = gittest.Git(t, repo, "commit-tree", "-m", name, "-p", "HEAD", "HEAD^{tree}")
		gittest.Git(t, repo, "update-ref", ref, refs[name])
	}
	loose := gittest.Git(t, repo, "commit-tree", "-m", "On no branch", "HEAD^{tree}")
	refs[loose[:10]], refs[refs["topic"]] = loose, refs["topic"]
	source := sourceAt(repo)
	for ref, commit := range refs {
		assert.Equal(t, commit, gittest.Git(t, start(t, m, source, ref).WorkDir(), "rev-parse", "HEAD"), ref)
	}

	id := uuid.New()
	for _, ref := range []string{"nope", "--all", "main:refs/heads/x", "main~1", "*", "abcdef12", gittest.Git(t, repo, "rev-parse", "HEAD^{tree}")} {
		_, err := m.Provision(t.Context(), id, []Want{{Source: source, StartRef: ref}})
		requireFault(t, err, fault.UnknownRef, ref)
	}
	assert.Empty(t, gittest.Snapshot(t, m.ConversationDir(id)))
}

func testWorkIsKept(t *testing.T, m *Manager) {
	repo, id := gittest.NewRepo(t, readme), uuid.New()
	source := sourceAt(repo)
	root, err := m.Provision(t.Context(), id, []Want{{Source: source}})
	require.NoError(t, err)
	gittest.Commit(t, root.WorkDir(), map[string]string{"done.txt": "unpushed"})
	gittest.Write(t, root.WorkDir(), map[string]string{"README.md": "dirty", ".git/config": "[any git would stop here"})
	before := gittest.Snapshot(t, root.Dir)
	require.NoError(t, os.RemoveAll(repo))
	source.Name = "renamed"

	again, err := open(t, m.dataDir, m.Backend()).Provision(t.Context(), id, []Want{{Source: source, StartRef: "another-ref"}})
	require.NoError(t, err)
	assert.Equal(t, root, again)
	assert.Equal(t, before, gittest.Snapshot(t, root.Dir))
}

func testTakenName(t *testing.T, m *Manager) {
	id, wants := uuid.New(), []Want{{Source: sourceAt(gittest.NewRepo(t, readme))}}
	dir := filepath.Join(m.ConversationDir(id), "work", "app")
	gittest.Write(t, dir, map[string]string{"notes.txt": "mine"})
	_, err := m.Provision(t.Context(), id, wants)
	requireFault(t, err, fault.WorktreeFailed, "is not this repo's worktree")
	assert.Equal(t, "mine", read(t, dir, "notes.txt"))

	require.NoError(t, os.RemoveAll(dir))
	_, err = m.Provision(t.Context(), id, wants)
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(dir))
	require.NoError(t, os.Symlink(t.TempDir(), dir))
	_, err = m.Provision(t.Context(), id, wants)
	requireFault(t, err, fault.WorktreeFailed, "is not this repo's worktree")
}

func testForcePush(t *testing.T, m *Manager) {
	repo := gittest.NewRepo(t, readme)
	gittest.Commit(t, repo, map[string]string{"doomed.txt": "borrowed"})
	source := sourceAt(repo)
	dir := start(t, m, source, "").WorkDir()

	gittest.Git(t, repo, "reset", "--hard", "HEAD^")
	head := gittest.Commit(t, repo, map[string]string{"other.txt": "rewritten"})
	require.NoError(t, m.Refresh(t.Context(), source))
	store := m.MirrorPath(source.ID)
	assert.Equal(t, head, gittest.Git(t, store, "rev-parse", "HEAD"))
	gittest.Git(t, store, "gc", "--quiet")

	assert.Equal(t, "borrowed", gittest.Git(t, dir, "show", "HEAD:doomed.txt"))
	requireUsable(t, dir)
}

func TestRepackingKeepsBorrowedObjects(t *testing.T) {
	t.Parallel()
	m, repo := cloning(t), gittest.NewRepo(t, readme)
	source := sourceAt(repo)
	dir := start(t, m, source, "").WorkDir()
	for i := range maxPacks {
		gittest.Git(t, repo, "commit", "--amend", "--message", string(rune('A'+i)))
		require.NoError(t, m.Refresh(t.Context(), source))
	}
	packs, err := filepath.Glob(filepath.Join(m.MirrorPath(source.ID), "objects/pack/*.pack"))
	require.NoError(t, err)
	assert.Len(t, packs, 1)
	requireUsable(t, dir)
}

func testConcurrentCalls(t *testing.T, m *Manager) {
	repo := gittest.NewRepo(t, map[string]string{"version": "old"})
	gittest.Git(t, repo, "branch", "old")
	gittest.Commit(t, repo, map[string]string{"version": "main"})
	source, ids, refs := sourceAt(repo), []uuid.UUID{uuid.New(), uuid.New(), uuid.New(), uuid.New()}, []string{"old", "main"}
	roots := make([]Root, 3*len(ids))
	var group errgroup.Group
	for i := range roots {
		group.Go(func() (err error) {
			roots[i], err = m.Provision(t.Context(), ids[i%len(ids)], []Want{{Source: source, StartRef: refs[i%2]}})
			return err
		})
	}
	group.Go(func() error { return m.Refresh(t.Context(), source) })
	require.NoError(t, group.Wait())
	for i, root := range roots {
		assert.Equal(t, roots[i%len(ids)], root)
		assert.Equal(t, refs[i%2], read(t, root.WorkDir(), "version"))
	}
}

func testCrashLeftovers(t *testing.T, m *Manager) {
	repo, id := gittest.NewRepo(t, readme), uuid.New()
	source := sourceAt(repo)
	wants := []Want{{Source: source}}
	root, err := m.Provision(t.Context(), id, wants)
	require.NoError(t, err)
	// As if the server had died just before the last rename, and again during a fetch and a checkout.
	require.NoError(t, os.Rename(root.WorkDir(), conversation(m.ConversationDir(id)).state("building")))
	gittest.Write(t, m.repoDir(source.ID), map[string]string{
		"mirror.git/refs/heads/main.lock": "", "template/files/stray": "", "template/index.lock": "", "template/commit": "",
	})
	head := gittest.Commit(t, repo, map[string]string{"later.txt": ""})

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = m.Provision(cancelled, id, wants)
	require.ErrorIs(t, err, context.Canceled)
	assert.NoDirExists(t, root.WorkDir())

	root, err = m.Provision(t.Context(), id, wants)
	require.NoError(t, err)
	assert.Equal(t, head, root.Trees[0].BaseCommit)
	requireUsable(t, root.WorkDir())
}

func testForgottenRepo(t *testing.T, m *Manager) {
	source := sourceAt(gittest.NewRepo(t, readme))
	start(t, m, source, "")
	require.NoError(t, m.ForgetRepo(source.ID))
	require.NoError(t, m.ForgetRepo(source.ID))
	assert.Empty(t, gittest.Snapshot(t, filepath.Join(m.dataDir, "repos")))
	requireUsable(t, start(t, m, source, "").WorkDir())
}
