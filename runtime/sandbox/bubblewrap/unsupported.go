//go:build !linux

package bubblewrap

import (
	"rouse/fault"
	"rouse/runtime/sandbox"
)

// New fails on this system.
func New() (sandbox.Backend, error) {
	return nil, fault.New(fault.SandboxFailed, "bubblewrap runs only on Linux and WSL2")
}
