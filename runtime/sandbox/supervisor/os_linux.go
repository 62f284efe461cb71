package supervisor

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const (
	adoptsOrphans = true
	descriptorDir = "/proc/self/fd"
)

// Executable returns a path that starts this binary, even if its file has since been replaced.
func Executable() (string, error) { return "/proc/self/exe", nil }

// takeCharge makes orphans our children, and closes our memory and descriptors to /proc and ptrace.
func takeCharge() error {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("become a subreaper: %w", err)
	}
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
}

// publishPID makes the process the owner of its command's socket. The kernel
// gives a file's owner in the PID namespace of whoever asks, so hostPID can read it.
func publishPID(conn *net.UnixConn, pid int) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETOWN, pid) })
	}
}

func hostPID(supervisorsEnd *os.File, _ int) (int, error) {
	return unix.FcntlInt(supervisorsEnd.Fd(), unix.F_GETOWN, 0)
}

func listProcesses() []processInfo {
	entries, _ := os.ReadDir("/proc")
	var list []processInfo
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, err := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if err != nil {
			continue
		}
		p := processInfo{pid: pid}
		var state string
		var group int
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		if _, err := fmt.Sscan(string(afterName), &state, &p.parent, &group, &p.session); err == nil {
			p.zombie = state == "Z"
			list = append(list, p)
		}
	}
	return list
}
