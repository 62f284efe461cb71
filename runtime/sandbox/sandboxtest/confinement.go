//go:build unix

package sandboxtest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/test/need"
)

func confinementCases() []testCase {
	return []testCase{
		{"ProbePasses", func(t *testing.T, backend sandbox.Backend) { require.NoError(t, sandbox.Probe(t.Context(), backend)) }},
		{"HostLoopbackIsUnreachable", hostLoopbackIsUnreachable},
		{"LongestPathDecides", longestPathDecides},
		{"SymlinksLeadNowhereNew", symlinksLeadNowhereNew},
		{"SymlinkedSpecPaths", symlinkedSpecPaths},
		{"UnusablePaths", unusablePaths},
		{"OwnBinaryMayBeHidden", ownBinaryMayBeHidden},
		{"GitCommitsWithBorrowedObjects", gitCommitsWithBorrowedObjects},
	}
}

// tree makes directories that each hold a file "f", and returns a function that gives their paths.
func tree(t *testing.T, dirs ...string) func(string) string {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	for _, dir := range dirs {
		require.NoError(t, os.MkdirAll(at(dir), 0o700))
		require.NoError(t, os.WriteFile(at(dir+"/f"), []byte("original"), 0o600))
	}
	return at
}

// assertAccess checks dir from inside, and on the machine. Access is "rw", "r" or "".
func assertAccess(t *testing.T, box Box, dir, access string) {
	t.Helper()
	assert.Equal(t, access != "", box.Sh(`cat "$1/f"`, dir).Stdout == "original", "read in %s", dir)
	assert.Equal(t, access == "rw", box.Sh(`echo >"$1/new"`, dir).Code == 0, "create in %s", dir)
	box.Sh(`printf changed >"$1/f"`, dir)
	content, err := os.ReadFile(filepath.Join(dir, "f"))
	require.NoError(t, err)
	assert.Equal(t, access == "rw", string(content) == "changed", "overwrite in %s", dir)
}

func hostLoopbackIsUnreachable(t *testing.T, backend sandbox.Backend) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	go func() { _ = greet(listener, "host") }()
	got := Open(t, backend, sandbox.Spec{}).Sh(`"$HELPER" fetch $1`, listener.Addr().String())
	assert.Empty(t, got.Stdout)
	assert.Contains(t, got.Stderr, "dial tcp")
}

func longestPathDecides(t *testing.T, backend sandbox.Backend) {
	const odd = `opt/data/a "b" (c) $d`
	want := map[string]string{
		"opt": "r", "opt/data": "", "opt/data/other": "", "opt/data/objects": "r", "opt/data-2": "r", odd: "rw",
		"opt/data/mine": "rw", "opt/data/mine/locked": "r", "opt/data/mine/secret": "",
		"both": "r", "all": "", "home": "", "unnamed": "",
	}
	var dirs []string
	for dir := range want {
		dirs = append(dirs, dir)
	}
	at := tree(t, append(dirs, "opt/keys")...)
	box := Open(t, backend, sandbox.Spec{
		Writable: []string{at("opt/data/mine") + "/", at(odd), at("both"), at("all")},
		ReadOnly: []string{at("opt/data/mine/locked"), at("opt/data/objects"), at("opt"), at("both"), at("all"), at("missing")},
		Hidden:   []string{at("opt/data"), at("opt/data/mine/secret"), at("opt/keys/f"), at("all"), at("home"), at("missing"), "/"},
	})
	for dir, access := range want {
		assertAccess(t, box, at(dir), access)
	}
	assertAccess(t, box, at("opt/keys"), "")
	assert.NotContains(t, box.Sh(`ls "$1"`, at("opt/data")).Stdout, "other")
	assert.Len(t, sandbox.DeniedWrites(box.Sh(`touch "$1/new"; mkdir "$1/dir"; echo >"$1/f"`, at("opt")).Stderr), 3)
}

func symlinksLeadNowhereNew(t *testing.T, backend sandbox.Backend) {
	at := tree(t, "source", "private")
	box := Open(t, backend, sandbox.Spec{ReadOnly: []string{at("source")}})
	require.Zero(t, box.Sh(`ln -s "$1" "$2" .`, at("source"), at("private")).Code)
	assert.NotZero(t, box.Sh("ln source/f hard").Code)
	assertAccess(t, box, filepath.Join(box.Dir, "source"), "r")
	assertAccess(t, box, filepath.Join(box.Dir, "private"), "")
}

func symlinkedSpecPaths(t *testing.T, backend sandbox.Backend) {
	at := tree(t, "disk", "disk/data", "disk/data/mine", "tools/v1")
	for link, target := range map[string]string{"data": "disk/data", "current": at("tools/latest"), "tools/latest": "../tools/v1"} {
		require.NoError(t, os.Symlink(target, at(link)))
	}
	box := Open(t, backend, sandbox.Spec{
		Writable: []string{at("data/mine")}, ReadOnly: []string{at("disk"), at("current")}, Hidden: []string{at("data")},
	})
	for dir, access := range map[string]string{"data/mine": "rw", "data": "", "disk/data": "", "current": "r"} {
		assertAccess(t, box, at(dir), access)
	}
}

func unusablePaths(t *testing.T, backend sandbox.Backend) {
	at := tree(t, "work", "private")
	require.NoError(t, os.Symlink(at("private"), at("work/planted")))
	require.NoError(t, os.Symlink("loop", at("loop")))
	for text, spec := range map[string]sandbox.Spec{
		"no such file":          {Writable: []string{at("missing")}},
		"whole file system":     {ReadOnly: []string{"/"}},
		"symbolic links":        {ReadOnly: []string{at("loop")}},
		"that agents can write": {Writable: []string{at("work")}, ReadOnly: []string{at("work/planted")}},
	} {
		_, err := backend.Open(t.Context(), spec)
		assert.ErrorContains(t, err, text)
		assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
	}
}

func ownBinaryMayBeHidden(t *testing.T, backend sandbox.Backend) {
	self, err := os.Executable()
	require.NoError(t, err)
	box, err := backend.Open(t.Context(), sandbox.Spec{Hidden: []string{filepath.Dir(self)}})
	require.NoError(t, err)
	defer box.Close()
	assert.Equal(t, Result{}, Box{Box: box, t: t}.Run(sandbox.Command{Program: "/usr/bin/true"}))
}

func gitCommitsWithBorrowedObjects(t *testing.T, backend sandbox.Backend) {
	need.Program(t, "git")
	const identity = `export GIT_AUTHOR_NAME="Test Author" GIT_AUTHOR_EMAIL=author@example.com GIT_COMMITTER_NAME="Test Author" GIT_COMMITTER_EMAIL=author@example.com; set -e; `
	at := tree(t, "data/mirror")
	setUp := exec.Command("sh", "-c", identity+"cd mirror; git init -q; git add f; git commit -qm first; git clone -q --shared . ../work")
	setUp.Dir, setUp.Env = at("data"), []string{systemPath, "HOME=" + t.TempDir()}
	output, err := setUp.CombinedOutput()
	require.NoError(t, err, string(output))

	objects := at("data/mirror/.git/objects")
	box := Open(t, backend, sandbox.Spec{Writable: []string{at("data/work")}, ReadOnly: []string{objects}, Hidden: []string{at("data")}})
	got := box.Sh(identity+`cd "$1"; echo more >>f; git commit -qam second; git log --format=%s`, at("data/work"))
	assert.Equal(t, Result{Stdout: "second\nfirst\n"}, got)
	assert.NotEmpty(t, sandbox.DeniedWrites(box.Sh(`touch "$1/new"`, objects).Stderr))
	assertAccess(t, box, at("data/mirror"), "")
}
