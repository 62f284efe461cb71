package supervisor

import (
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// macOS hands orphans to launchd, so a process that both leaves the session and
// loses its parent can no longer be traced to its box.
const (
	adoptsOrphans = false
	descriptorDir = "/dev/fd"
	zombieState   = 5 // SZOMB in <sys/proc.h>
)

// Executable returns a path that starts this binary.
func Executable() (string, error) { return os.Executable() }

func takeCharge() error { return os.NewSyscallError("ptrace", unix.PtraceDenyAttach()) }

// With no PID namespaces, the reported PID is the machine's.
func publishPID(*net.UnixConn, int)                 {}
func hostPID(_ *os.File, reported int) (int, error) { return reported, nil }

func listProcesses() []processInfo {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var list []processInfo
	for _, p := range all {
		pid := int(p.Proc.P_pid)
		if session, err := unix.Getsid(pid); err == nil && pid > 0 {
			list = append(list, processInfo{pid, int(p.Eproc.Ppid), session, p.Proc.P_stat == zombieState})
		}
	}
	return list
}
