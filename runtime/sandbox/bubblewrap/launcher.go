//go:build linux

package bubblewrap

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/view"
)

const (
	// Some agents refuse to work unattended as root, so a box never looks like it.
	userID   = "1000"
	hostname = "rouse"
	// supervisorPath is where our binary appears inside.
	supervisorPath = "/.rouse"
)

type launcher struct {
	backend
	spec sandbox.Spec
}

func (l launcher) Prepare(cmd *exec.Cmd) error {
	files, err := view.Resolve(l.spec, systemPaths())
	if err != nil {
		return err
	}
	cmd.Path = l.program
	cmd.Args = []string{
		"bwrap", "--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--uid", userID, "--gid", userID, "--hostname", hostname, "--cap-drop", "ALL", "--new-session", "--die-with-parent",
		// Nothing inside can kill or stop PID 1, and the kernel kills the rest when it exits.
		"--as-pid-1",
	}
	if l.canForbidUserNS {
		cmd.Args = append(cmd.Args, "--disable-userns")
	}
	if err := addGeneratedFiles(cmd, files); err != nil {
		return err
	}
	program, err := addOwnBinary(cmd)
	if err != nil {
		return err
	}
	cmd.Args = append(cmd.Args, mountArgs(files)...)
	cmd.Args = append(cmd.Args, "--chdir", "/", "--", program)
	return nil
}

// passFile returns the number that file will have in bwrap.
func passFile(cmd *exec.Cmd, file *os.File) string {
	cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	return strconv.Itoa(2 + len(cmd.ExtraFiles))
}

func addGeneratedFiles(cmd *exec.Cmd, files view.View) error {
	for path, content := range generatedFiles {
		if files.Visible(path) {
			continue // The Spec asked for the machine's own.
		}
		r, w, err := os.Pipe()
		if err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, "--file", passFile(cmd, r), path)
		_, err = w.WriteString(content)
		_ = w.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// addOwnBinary returns the path that starts this binary inside. A read-only mount
// keeps the installed file safe from the box, but only a descriptor reaches one
// that has been replaced or deleted.
func addOwnBinary(cmd *exec.Cmd) (string, error) {
	const running = "/proc/self/exe"
	if path, err := os.Executable(); err == nil && sameFile(path, running) {
		cmd.Args = append(cmd.Args, "--ro-bind", path, supervisorPath)
		return supervisorPath, nil
	}
	file, err := os.Open(running)
	if err != nil {
		return "", err
	}
	return "/proc/self/fd/" + passFile(cmd, file), nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// bwrap exits with 1 whatever went wrong, so its words are all there is to go by.
var namespaceFailure = regexp.MustCompile(`(?i)namespace|[ug]id map|RTM_NEW|mount proc|make / slave|pivot_root`)

func (launcher) Explain(output string) string {
	if !namespaceFailure.MatchString(output) {
		return output
	}
	return "bwrap is installed but cannot create namespaces (" + output + "). " +
		"On Ubuntu 24.04 and later, give bwrap an AppArmor profile that allows userns, or set the sysctl kernel.apparmor_restrict_unprivileged_userns=0. " +
		"Elsewhere, set the sysctl user.max_user_namespaces above 0, and kernel.unprivileged_userns_clone=1 where it exists. " +
		"In a container, allow nested namespaces: with Docker, --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined"
}
