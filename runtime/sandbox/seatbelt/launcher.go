//go:build unix

package seatbelt

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/view"
	"rouse/runtime/sandbox/supervisor"
)

type launcher struct {
	spec sandbox.Spec
	port int
}

func (l launcher) Prepare(cmd *exec.Cmd) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	files, err := view.Resolve(l.spec, slices.Concat(systemPaths, []string{self}))
	if err != nil {
		return err
	}
	p := newProfile(files, l.port)
	cmd.Path = program
	cmd.Args = []string{program, "-p", p.text.String()}
	for _, parameter := range p.parameters {
		cmd.Args = append(cmd.Args, "-D", parameter)
	}
	cmd.Args = append(cmd.Args, "--", self)
	return supervisor.Occupy(cmd, l.spec.Tenancy)
}

func (launcher) Explain(output string) string {
	if strings.Contains(output, "sandbox_apply") {
		return "Seatbelt refused the profile (" + output + "). Sandboxes do not nest on macOS: start the server outside any other"
	}
	return output
}
