//go:build unix

package supervisor

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"rouse/runtime/sandbox"
)

// spawn starts cmd in a process group of its own, and returns what to report.
func spawn(cmd sandbox.Command, stdio []*os.File) (reportKind, int) {
	dir := cmp.Or(cmd.Dir, "/")
	// A failed chdir in the child could not be told from a failed exec.
	if err := unix.Access(dir+"/.", unix.X_OK); err != nil {
		return badDir, errno(err)
	}
	env := lastOfEachName(cmd.Env)
	path, found := lookPath(cmd.Program, env)
	if !found {
		return badProgram, int(syscall.ENOENT)
	}
	files := []uintptr{stdio[0].Fd(), stdio[1].Fd(), stdio[2].Fd()}
	if cmd.MergeStderr {
		files[2] = files[1]
	}
	pid, err := syscall.ForkExec(path, append([]string{cmd.Program}, cmd.Args...), &syscall.ProcAttr{
		Dir: dir, Env: env, Files: files, Sys: &syscall.SysProcAttr{Setpgid: true},
	})
	if err != nil {
		return badProgram, errno(err)
	}
	return started, pid
}

// lastOfEachName settles repeated variables as os/exec does; programs disagree on which one counts.
func lastOfEachName(env []string) []string {
	seen := map[string]bool{}
	var kept []string
	for _, entry := range slices.Backward(env) {
		if name, _, _ := strings.Cut(entry, "="); !seen[name] {
			seen[name] = true
			kept = append(kept, entry)
		}
	}
	slices.Reverse(kept)
	return kept
}

// lookPath passes over relative entries of PATH, which would let a repository supply the program.
func lookPath(program string, env []string) (string, bool) {
	if strings.Contains(program, "/") {
		return program, true
	}
	for _, entry := range env {
		list, isPath := strings.CutPrefix(entry, "PATH=")
		if !isPath {
			continue
		}
		for _, dir := range filepath.SplitList(list) {
			if path := filepath.Join(dir, program); filepath.IsAbs(dir) && isExecutable(path) {
				return path, true
			}
		}
	}
	return "", false
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && unix.Access(path, unix.X_OK) == nil
}

func errno(err error) int {
	number, _ := errors.AsType[syscall.Errno](err)
	return int(number)
}
