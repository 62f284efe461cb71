package worktree

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/test/gittest"
	"rouse/test/need"
)

func cloneOf(t *testing.T, repo, name string, options ...string) string {
	dir := filepath.Join(t.TempDir(), name)
	gittest.Git(t, repo, append(append([]string{"clone"}, options...), "--", "file://"+repo, dir)...)
	return dir
}

func testKindsOfSource(t *testing.T, m *Manager) {
	// Each kind reshapes a repository of two commits, and returns its location and default branch.
	for name, kind := range map[string]func(t *testing.T, repo string) (string, string){
		"another default branch": func(t *testing.T, repo string) (string, string) {
			gittest.Git(t, repo, "branch", "--move", "trunk")
			return repo, "trunk"
		},
		"clone on a feature branch": func(t *testing.T, repo string) (string, string) {
			dir := cloneOf(t, repo, "clone")
			gittest.Git(t, dir, "switch", "--create", "feature")
			return dir, "main"
		},
		"detached HEAD": func(t *testing.T, repo string) (string, string) {
			gittest.Git(t, repo, "switch", "--detach", "HEAD^")
			return repo, "main"
		},
		"no branch at all": func(t *testing.T, repo string) (string, string) {
			gittest.Git(t, repo, "switch", "--detach")
			gittest.Git(t, repo, "branch", "-D", "main")
			return repo, "HEAD"
		},
		"bare": func(t *testing.T, repo string) (string, string) { return cloneOf(t, repo, "b.git", "--bare"), "main" },
		"linked worktree": func(t *testing.T, repo string) (string, string) {
			dir := filepath.Join(t.TempDir(), "linked")
			gittest.Git(t, repo, "worktree", "add", "-b", "side", dir)
			return dir, "side"
		},
		"shallow": func(t *testing.T, repo string) (string, string) { return cloneOf(t, repo, "s", "--depth=1"), "main" },
		"borrowing": func(t *testing.T, repo string) (string, string) {
			return cloneOf(t, repo, "b", "--reference", repo), "main"
		},
		"odd path": func(t *testing.T, repo string) (string, string) {
			return cloneOf(t, repo, "-my 'projé' $(x):*"), "main"
		},
		"owned by another user": func(t *testing.T, repo string) (string, string) {
			need.Root(t, "give files to another user")
			require.NoError(t, filepath.WalkDir(repo, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, 65534, 65534) }))
			return repo, "main"
		},
		"SHA-256": func(t *testing.T, repo string) (string, string) {
			require.NoError(t, os.RemoveAll(filepath.Join(repo, ".git")))
			gittest.Git(t, repo, "init", "--object-format=sha256", "--initial-branch=main")
			gittest.Commit(t, repo, nil)
			return repo, "main"
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.NewRepo(t, readme)
			gittest.Commit(t, repo, map[string]string{"dör/a b.txt": "newest"})
			location, branch := kind(t, repo)
			before := gittest.Snapshot(t, location)
			source := linked(t, location)
			assert.Equal(t, branch, source.DefaultBranch)
			root := start(t, m, source, "")
			assert.Equal(t, "newest", read(t, root.WorkDir(), "dör/a b.txt"))
			assert.Empty(t, root.Notes)
			requireUsable(t, root.WorkDir())
			assert.Equal(t, before, gittest.Snapshot(t, location))
		})
	}
}

func testLFS(t *testing.T, m *Manager) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
	root := start(t, m, sourceAt(gittest.NewRepo(t, map[string]string{
		"art/.gitattributes": "*.psd filter=lfs diff=lfs merge=lfs -text\n", "art/logo.psd": pointer, "other.psd": "",
	})), "")
	assert.Equal(t, []string{`app: Git LFS content is not fetched, so 1 file(s) hold only pointers, such as "art/logo.psd"`}, root.Notes)
	assert.Equal(t, pointer, read(t, root.WorkDir(), "art/logo.psd"))
}

func TestInspectNormalisesTheLocation(t *testing.T) {
	t.Parallel()
	repo := gittest.NewRepo(t, map[string]string{"src/main.go": ""})
	gittest.Git(t, repo, "remote", "add", "origin", "https://user:token@example.com/team/app.git")
	for _, location := range []string{repo, repo + "/", repo + "/src", repo + "/.git"} {
		info, err := Inspect(t.Context(), location, Access{})
		require.NoError(t, err)
		assert.Equal(t, Info{repo, "main", "https://example.com/team/app.git"}, info)
	}
}

func TestInspectNamesTheCause(t *testing.T) {
	t.Parallel()
	repo, unborn := gittest.NewRepo(t, readme), t.TempDir()
	gittest.Git(t, unborn, "init")
	gittest.Git(t, repo, "config", "uploadpack.allowFilter", "true")
	for location, cause := range map[string]string{
		"":                              "empty",
		repo + "/missing":               "does not exist",
		repo + "/README.md":             "is a file",
		t.TempDir():                     "not a git repository",
		unborn:                          "no commits yet",
		"../app":                        "relative path",
		"--upload-pack=true":            "relative path",
		"-oProxyCommand=true:x":         "unsupported address",
		"ext::true":                     "unsupported address",
		"file://" + repo:                "unsupported scheme file",
		"ssh://-oProxyCommand=true/x":   "no valid host",
		"https:///x":                    "no valid host",
		repo + "\n":                     "control character",
		"/" + strings.Repeat("a", 5000): "longer than",
		cloneOf(t, repo, "partial", "--filter=blob:none", "--no-checkout"): "partial clone",
	} {
		_, err := Inspect(t.Context(), location, Access{})
		requireFault(t, err, fault.NotARepository, cause)
	}
}

func TestURLForms(t *testing.T) {
	for location, protocol := range map[string]string{
		"git@example.com:team/app.git": "ssh", "example.com:app": "ssh", "ssh://git@example.com:2222/app": "ssh", "HTTPS://example.com/app": "https",
	} {
		from, err := parseRemote(location, Access{})
		require.NoError(t, err)
		assert.Equal(t, protocol, from.protocol, location)
	}
	_, err := parseRemote("https://user:hunter2@example.com/app", Access{})
	requireFault(t, err, fault.NotARepository, "contains a credential")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestSourceThatHasGone(t *testing.T) {
	t.Parallel()
	m, source := cloning(t), sourceAt(gittest.NewRepo(t, readme))
	start(t, m, source, "")
	require.NoError(t, os.RemoveAll(source.Location))
	_, err := m.Provision(t.Context(), uuid.New(), []Want{{Source: source}})
	requireFault(t, err, fault.NotARepository, "does not exist")
}

func TestSourceByURL(t *testing.T) {
	t.Parallel()
	const header = "Bearer dummy-token-123"
	f := newForge(t, func(w http.ResponseWriter, r *http.Request) bool {
		given := r.Header.Get("Authorization")
		if given != header {
			http.Error(w, "refused "+strings.TrimPrefix(given, "Bearer "), http.StatusForbidden)
		}
		return given != header
	})
	f.access.Config["http.extraHeader"] = "Authorization: " + header
	m, repo := cloning(t), gittest.NewRepo(t, readme)
	gittest.Git(t, repo, "branch", "trunk")
	gittest.Git(t, repo, "switch", "trunk")
	pull := gittest.Git(t, repo, "commit-tree", "-m", "Proposed", "-p", "HEAD", "HEAD^{tree}")
	gittest.Git(t, repo, "update-ref", "refs/pull/7/head", pull)
	source := f.source(repo)

	info, err := Inspect(t.Context(), source.Location, source.Access)
	require.NoError(t, err)
	assert.Equal(t, Info{source.Location, "trunk", source.Location}, info)
	root := start(t, m, source, "refs/pull/7/head")
	assert.Equal(t, pull, root.Trees[0].BaseCommit)
	requireUsable(t, root.WorkDir())
	for name := range gittest.Snapshot(t, m.dataDir) {
		assert.NotContains(t, read(t, m.dataDir, name), "dummy-token", name)
	}
	_, err = m.Provision(t.Context(), uuid.New(), []Want{{Source: source, StartRef: "refs/pull/8/head"}})
	requireFault(t, err, fault.UnknownRef, "refs/pull/8/head")

	source.Access.Config["http.extraHeader"] = "Authorization: Bearer expired-token-456"
	err = m.Refresh(t.Context(), source)
	requireFault(t, err, fault.RepoUnreachable, "refused [redacted]")
	assert.NotContains(t, err.Error(), "expired-token")
}

func TestCancellingEndsAStalledFetch(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	f := newForge(t, func(_ http.ResponseWriter, r *http.Request) bool {
		cancel()
		<-r.Context().Done()
		close(hungUp)
		return true
	})
	_, err := Inspect(ctx, f.URL+"/app", f.access)
	require.ErrorIs(t, err, context.Canceled)
	<-hungUp
}

func TestServerUsersGitSetupIsIgnored(t *testing.T) {
	home := t.TempDir()
	gittest.Write(t, home, map[string]string{
		".gitconfig": fmt.Sprintf("[core]\nautocrlf = true\n[credential]\nhelper = !touch %s/ran\n", home),
		".netrc":     "default login someone password dummy\n",
	})
	repo := gittest.NewRepo(t, readme)
	t.Setenv("HOME", home)
	t.Setenv("GIT_DIR", t.TempDir())
	f := newForge(t, func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		w.WriteHeader(http.StatusUnauthorized)
		return true
	})

	assert.Equal(t, "hello\n", read(t, start(t, cloning(t), sourceAt(repo), "").WorkDir(), "README.md"))
	_, err := Inspect(t.Context(), f.URL+repo, f.access)
	requireFault(t, err, fault.RepoUnreachable, "could not read Username")
	assert.Equal(t, []string{""}, f.visits(repo))
	assert.NoFileExists(t, filepath.Join(home, "ran"))
}
