//go:build !unix

package seatbelt

import (
	"rouse/fault"
	"rouse/runtime/sandbox"
)

// New fails on this system.
func New() (sandbox.Backend, error) {
	return nil, fault.New(fault.SandboxFailed, "Seatbelt runs only on macOS")
}
