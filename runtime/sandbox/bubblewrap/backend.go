//go:build linux

package bubblewrap

import (
	"bytes"
	"context"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/view"
	"rouse/runtime/sandbox/supervisor"
)

// listenPort can be fixed because each box has a loopback of its own. It lies
// below the ephemeral range and away from the ports of development servers.
const listenPort = 17683

type backend struct {
	program         string
	canForbidUserNS bool
}

// New finds bwrap. Only sandbox.Probe shows whether this machine lets it work.
func New() (sandbox.Backend, error) {
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "bwrap is not on PATH; install the bubblewrap package (apt install bubblewrap, dnf install bubblewrap or apk add bubblewrap)")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--help")
	cmd.Env = []string{}
	help, err := cmd.Output()
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "%s does not run (%w); reinstall the bubblewrap package", program, err)
	}
	// The option came with bwrap 0.8, and a setuid bwrap refuses it.
	info, err := os.Stat(program)
	setuid := err == nil && info.Mode()&fs.ModeSetuid != 0
	return backend{program, bytes.Contains(help, []byte("--disable-userns")) && !setuid}, nil
}

func (backend) Name() domain.SandboxBackend { return domain.SandboxBubblewrap }

func (b backend) Open(_ context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	// A bad path is refused now, though the mounts are settled at the first command.
	if _, err := view.Resolve(spec, nil); err != nil {
		return nil, err
	}
	address := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: listenPort}
	return supervisor.OnOwnNetwork(launcher{b, spec}, address), nil
}
