package sandboxtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/sandbox"
)

const nobody = 65534

// RunUnprivileged runs the package's tests again as an ordinary user, if they run as root.
func RunUnprivileged(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the tests already run as an ordinary user")
	}
	dir, err := os.MkdirTemp("", "unprivileged-")
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	require.NoError(t, os.Chown(dir, nobody, nobody))
	cmd := Rerun(t, "")
	cmd.Path, cmd.Dir = copySelf(t, filepath.Join(dir, "bin")), dir
	cmd.Args = []string{cmd.Path, "-test.v", "-test.timeout", "5m"}
	cmd.Env = append(cmd.Env, "TMPDIR="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Contains(t, string(output), "--- PASS: TestConformance ")
}

// RunAfterUpgrade checks that a server still opens boxes once its binary has been replaced.
func RunAfterUpgrade(t *testing.T, backend sandbox.Backend) {
	if self := Role(); self != "" {
		require.NoError(t, os.Remove(self))
		require.NoError(t, os.WriteFile(self, []byte("another version"), 0o700))
		onlyStdioIsInherited(t, backend)
		return
	}
	self := copySelf(t, t.TempDir())
	cmd := Rerun(t, self)
	cmd.Path = self
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
	content, err := os.ReadFile(self)
	require.NoError(t, err)
	assert.Len(t, content, len("another version"))
}

func copySelf(t *testing.T, dir string) string {
	self, err := os.Executable()
	require.NoError(t, err)
	path := filepath.Join(dir, "server.test")
	// A copy made here could still be open for writing in a forked child, and so refuse to run.
	output, err := exec.Command("install", "-D", self, path).CombinedOutput()
	require.NoError(t, err, string(output))
	return path
}
