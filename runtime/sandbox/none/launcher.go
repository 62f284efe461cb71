//go:build unix

package none

import (
	"net"
	"os/exec"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/supervisor"
)

type launcher struct{}

func newBox(listener net.Listener) sandbox.Box { return supervisor.OnHostNetwork(launcher{}, listener) }

func (launcher) Prepare(cmd *exec.Cmd) (err error) {
	cmd.Args = []string{"rouse"}
	cmd.Path, err = supervisor.Executable()
	return err
}

func (launcher) Explain(output string) string { return output }
