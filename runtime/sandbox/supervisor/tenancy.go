//go:build unix

package supervisor

import (
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

// Occupy has the supervisor that cmd starts hold a Spec's Tenancy, if there is one. The lock
// is taken here, so there is no moment at which the supervisor lives without it.
func Occupy(cmd *exec.Cmd, tenancy string) error {
	if tenancy == "" {
		return nil
	}
	file, err := os.OpenFile(tenancy, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	return unix.Flock(int(file.Fd()), unix.LOCK_SH)
}
