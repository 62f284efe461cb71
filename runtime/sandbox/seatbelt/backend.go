//go:build unix

package seatbelt

import (
	"context"
	"net"
	"os/exec"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/view"
	"rouse/runtime/sandbox/supervisor"
)

const program = "/usr/bin/sandbox-exec"

type backend struct{}

// New finds sandbox-exec. Only sandbox.Probe shows whether this machine lets it work.
func New() (sandbox.Backend, error) {
	if _, err := exec.LookPath(program); err != nil {
		return nil, fault.New(fault.SandboxFailed, "%s is missing; it comes with macOS and cannot be installed apart from it", program)
	}
	return backend{}, nil
}

func (backend) Name() domain.SandboxBackend { return domain.SandboxSeatbelt }

func (backend) Open(_ context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	// A bad path is refused now, though the profile is settled at the first command.
	if _, err := view.Resolve(spec, nil); err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "listen on loopback: %w", err)
	}
	return supervisor.OnHostNetwork(launcher{spec, listener.Addr().(*net.TCPAddr).Port}, listener), nil
}
