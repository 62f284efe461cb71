// Package gittest makes real git repositories and filesystems for tests.
package gittest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/need"
)

// NewRepo returns a checkout on branch main whose one commit holds files, keyed by slash-separated path.
func NewRepo(t testing.TB, files map[string]string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	Git(t, dir, "init", "--quiet", "--template=", "--initial-branch=main")
	Commit(t, dir, files)
	return dir
}

// Commit writes files, commits everything in dir that is not ignored, and returns the commit's id.
func Commit(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	Write(t, dir, files)
	Git(t, dir, "add", "--all")
	Git(t, dir, "commit", "--quiet", "--allow-empty", "--message=Add files")
	return Git(t, dir, "rev-parse", "HEAD")
}

// Write puts files below dir, making directories as needed.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

// Git runs git in dir, untouched by the machine's configuration, and returns its trimmed output.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(need.Program(t, "git"), append([]string{"-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.DevNull, "LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_TERMINAL_PROMPT=0",
		"GIT_AUTHOR_NAME=Test Author", "GIT_AUTHOR_EMAIL=author@example.com",
		"GIT_COMMITTER_NAME=Test Author", "GIT_COMMITTER_EMAIL=author@example.com",
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "git %s: %s", strings.Join(args, " "), stderr.String())
	return strings.TrimSpace(string(out))
}

// Snapshot maps the path of every file and symlink below dir, .git included, to its hash and mode.
func Snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	tree := os.DirFS(dir)
	require.NoError(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = fs.ReadFile(tree, name)
		} else if info.Mode()&fs.ModeSymlink != 0 {
			var target string
			target, err = fs.ReadLink(tree, name)
			content = []byte(target)
		}
		files[name] = fmt.Sprintf("%x %s", sha256.Sum256(content), info.Mode())
		return err
	}))
	return files
}

// XFS returns an empty directory on a filesystem that can reflink. It is unmounted when the test ends.
func XFS(t testing.TB) string {
	t.Helper()
	need.Root(t, "mount an XFS image")
	mkfs := need.Program(t, "mkfs.xfs")
	image, dir := filepath.Join(t.TempDir(), "xfs.img"), t.TempDir()
	require.NoError(t, os.WriteFile(image, nil, 0o600))
	require.NoError(t, os.Truncate(image, 4<<30)) // sparse
	out, err := exec.Command(mkfs, "-q", "-m", "reflink=1", image).CombinedOutput()
	require.NoError(t, err, "%s", out)
	if out, err := exec.Command("mount", "-o", "loop", image, dir).CombinedOutput(); err != nil {
		need.Missing(t, fmt.Sprintf("a loop mount of XFS (%s)", bytes.TrimSpace(out)))
	}
	t.Cleanup(func() {
		// Lazily, so that a file left open by a failed test cannot leave the mount behind.
		out, err := exec.Command("umount", "--lazy", dir).CombinedOutput()
		require.NoError(t, err, "%s", out)
	})
	return dir
}
