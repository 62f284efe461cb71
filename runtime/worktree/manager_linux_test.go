package worktree

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"rouse/domain"
	"rouse/fault"
	"rouse/test/gittest"
	"rouse/test/need"
)

// tmpfs mounts a filesystem that cannot reflink on dir.
func tmpfs(t *testing.T, dir string) string {
	need.Root(t, "mount a tmpfs")
	require.NoError(t, os.MkdirAll(dir, 0o755))
	if out, err := exec.Command("mount", "-t", "tmpfs", "tmpfs", dir).CombinedOutput(); err != nil {
		need.Missing(t, "a tmpfs mount: "+string(out))
	}
	t.Cleanup(func() { require.NoError(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return dir
}

func TestBackendChoice(t *testing.T) {
	plain, xfs := tmpfs(t, t.TempDir()), gittest.XFS(t)

	for range 2 {
		m := open(t, plain, "")
		assert.Equal(t, domain.WorktreeClone, m.Backend())
		assert.Contains(t, m.Warning(), "operation not supported")
		m = open(t, xfs, "")
		assert.Equal(t, domain.WorktreeReflink, m.Backend())
		assert.Empty(t, m.Warning())
	}
	assert.Empty(t, open(t, plain, domain.WorktreeClone).Warning())
	assert.Equal(t, domain.WorktreeClone, open(t, xfs, domain.WorktreeClone).Backend())
	_, err := Open(t.Context(), plain, domain.WorktreeReflink)
	requireFault(t, err, fault.WorktreeFailed, "--worktrees clone")
	_, err = Open(t.Context(), plain, "copy")
	requireFault(t, err, fault.BadInput, "unknown backend")

	// The two data directories change places, and each keeps what was recorded.
	fromPlain, fromXFS := read(t, plain, choiceFile), read(t, xfs, choiceFile)
	gittest.Write(t, plain, map[string]string{choiceFile: fromXFS})
	gittest.Write(t, xfs, map[string]string{choiceFile: fromPlain})
	assert.Equal(t, domain.WorktreeClone, open(t, xfs, "").Backend())
	_, err = Open(t.Context(), plain, "")
	requireFault(t, err, fault.WorktreeFailed, "cannot reflink in the data directory (operation not supported)")
}

func TestReflinkThatFailsLater(t *testing.T) {
	m, id := open(t, gittest.XFS(t), domain.WorktreeReflink), uuid.New()
	elsewhere := tmpfs(t, filepath.Dir(m.ConversationDir(id)))
	_, err := m.Provision(t.Context(), id, []Want{{Source: sourceAt(gittest.NewRepo(t, readme))}})
	requireFault(t, err, fault.WorktreeFailed, "--worktrees clone")
	assert.ErrorIs(t, err, unix.EXDEV)
	assert.Empty(t, gittest.Snapshot(t, elsewhere))
}

func TestRemove(t *testing.T) {
	m, id, outside := cloning(t), uuid.New(), t.TempDir()
	dir := m.ConversationDir(id)
	gittest.Write(t, outside, readme)
	gittest.Write(t, dir, map[string]string{"home/go/mod/a/go.mod": "", "work/closed/file": ""})
	require.NoError(t, os.Symlink(outside, filepath.Join(dir, "home/go/mod/link")))
	for name, mode := range map[string]os.FileMode{"home/go/mod/a": 0o555, "home/go/mod": 0o555, "work/closed": 0} {
		require.NoError(t, os.Chmod(filepath.Join(dir, name), mode))
	}
	require.NoError(t, os.Chmod(outside, 0o750))

	done := make(chan error)
	go func() {
		// Permissions bind root too, on a thread without capabilities. It ends with this goroutine.
		runtime.LockOSThread()
		var none [2]unix.CapUserData
		err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
		if err == nil {
			err = m.Remove(id)
		}
		done <- err
	}()
	require.NoError(t, <-done)

	left, err := os.ReadDir(filepath.Dir(dir))
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.Equal(t, "hello\n", read(t, outside, "README.md"))
	info, err := os.Stat(outside)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o750), info.Mode().Perm())
	assert.NoError(t, m.Remove(id))
}
