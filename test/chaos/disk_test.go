//go:build linux

package chaos

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	diskBytes = 2 << 30
	// fillerBytes is the room that is left for a filler to take. The disk is shrunk first, which is quicker than filling it all.
	fillerBytes = 8 << 20
)

// mountDisk makes dir a file system of its own until the test ends.
func mountDisk(t testing.TB, dir string) error {
	if err := syscall.Mount("chaos", dir, "tmpfs", 0, fmt.Sprintf("size=%d,mode=0700", diskBytes)); err != nil {
		return err
	}
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return nil
}

// fill leaves no free block on a disk that mountDisk made.
func fill(t testing.TB, dir string) (free func()) {
	resize := func(bytes int64) {
		require.NoError(t, syscall.Mount("chaos", dir, "tmpfs", syscall.MS_REMOUNT, fmt.Sprintf("size=%d", bytes)))
	}
	var disk syscall.Statfs_t
	require.NoError(t, syscall.Statfs(dir, &disk))
	resize(int64(disk.Blocks-disk.Bfree)*disk.Bsize + fillerBytes)
	filler := filepath.Join(dir, "filler")
	require.ErrorIs(t, os.WriteFile(filler, make([]byte, 2*fillerBytes), 0o600), syscall.ENOSPC)
	return func() {
		resize(diskBytes)
		require.NoError(t, os.Remove(filler))
	}
}
