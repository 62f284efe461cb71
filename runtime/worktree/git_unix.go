//go:build unix

package worktree

import (
	"os/exec"
	"syscall"
)

// detach leaves cmd no terminal to prompt on, and makes cancelling it end its transport helpers too.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
