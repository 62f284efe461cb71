//go:build unix

package none

import (
	"net"
	"os/exec"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/supervisor"
)

type launcher struct{ tenancy string }

func newBox(listener net.Listener, spec sandbox.Spec) sandbox.Box {
	return supervisor.OnHostNetwork(launcher{spec.Tenancy}, listener)
}

func (l launcher) Prepare(cmd *exec.Cmd) (err error) {
	cmd.Args = []string{"rouse"}
	if cmd.Path, err = supervisor.Executable(); err != nil {
		return err
	}
	return supervisor.Occupy(cmd, l.tenancy)
}

func (launcher) Explain(output string) string { return output }
