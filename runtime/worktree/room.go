package worktree

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
)

// leastRoom is about what a small checkpoint and its rows take.
var leastRoom [256 << 10]byte

// DiskIsFull tries a write in the data directory, which also meets a quota, or blocks that are kept for root.
func (m *Manager) DiskIsFull() bool {
	probe, err := os.CreateTemp(m.dataDir, "room-")
	if err == nil {
		_, err = probe.Write(leastRoom[:])
		err = errors.Join(err, probe.Close(), os.Remove(probe.Name()))
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// failure is the error for what git wrote to stderr, which is all that it tells of a full disk.
func (g git) failure(stderr string) error {
	for line := range strings.Lines(stderr) {
		if strings.HasSuffix(line, ": No space left on device\n") && !strings.HasPrefix(line, "remote:") {
			return fmt.Errorf("%s (%w)", g.explain(stderr), syscall.ENOSPC)
		}
	}
	return errors.New(g.explain(stderr))
}
