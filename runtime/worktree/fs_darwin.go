package worktree

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// reflink creates the file to, sharing the blocks of from. clonefile copies the mode by itself.
func reflink(from, to string, _ fs.FileMode) error {
	if err := unix.Clonefile(from, to, unix.CLONE_NOFOLLOW); err != nil {
		return &reflinkError{err}
	}
	return nil
}

// changeTime is when the inode last changed. Unlike the modification time, no program can set it.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
