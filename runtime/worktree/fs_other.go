//go:build !linux && !darwin

package worktree

import (
	"errors"
	"io/fs"
	"runtime"
	"time"
)

func reflink(_, _ string, _ fs.FileMode) error {
	return &reflinkError{errors.New("not supported on " + runtime.GOOS)}
}

func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }
