//go:build !unix

package worktree

import "os/exec"

func detach(*exec.Cmd) {}
