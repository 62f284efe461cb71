//go:build unix

package supervisor

import (
	"errors"
	"syscall"
	"time"
)

const killTimeout = 5 * time.Second

type processInfo struct {
	pid, parent, session int
	zombie               bool
}

// killFamily signals the members of leader's session and all that descend from
// them, but not leader. It reports whether any of them was still alive.
func killFamily(leader int) bool {
	var family []processInfo
	othersByParent := map[int][]processInfo{}
	for _, p := range listProcesses() {
		if p.session == leader {
			family = append(family, p)
		} else {
			othersByParent[p.parent] = append(othersByParent[p.parent], p)
		}
	}
	alive := false
	for i := 0; i < len(family); i++ {
		p := family[i]
		family = append(family, othersByParent[p.pid]...)
		if p.pid != leader {
			_ = syscall.Kill(p.pid, syscall.SIGKILL)
			alive = alive || !p.zombie
		}
	}
	return alive
}

// repeatUntilDead repeats a round of killing, since a process can fork between
// being listed and being signalled.
func repeatUntilDead(round func() (alive bool)) error {
	for deadline := time.Now().Add(killTimeout); round(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("some processes could not be killed; they may belong to another user")
		}
	}
	return nil
}
