package sandbox

import (
	"path/filepath"
	"slices"
	"strings"

	"rouse/fault"
)

// MaxPaths is the most paths that one Spec may name.
const MaxPaths = 1000

// Validate refuses a Spec that no backend could honour.
func (s Spec) Validate() error {
	paths := slices.Concat(s.Writable, s.ReadOnly, s.Hidden)
	if len(paths) > MaxPaths {
		return fault.New(fault.SandboxFailed, "the sandbox was given %d paths; the limit is %d", len(paths), MaxPaths)
	}
	for _, path := range paths {
		if !filepath.IsAbs(path) || hasNUL(path) {
			return fault.New(fault.SandboxFailed, "sandbox path %q is not an absolute path", path)
		}
	}
	return nil
}

// Validate refuses a Command that no operating system could start.
func (c Command) Validate() error {
	switch {
	case c.Program == "":
		return fault.New(fault.BadInput, "the command names no program")
	case c.Dir != "" && !filepath.IsAbs(c.Dir):
		return fault.New(fault.BadInput, "working directory %q is not an absolute path", c.Dir)
	case slices.ContainsFunc(slices.Concat([]string{c.Program, c.Dir}, c.Args, c.Env), hasNUL):
		return fault.New(fault.BadInput, "the command or its environment contains a NUL byte")
	}
	return nil
}

func hasNUL(s string) bool { return strings.ContainsRune(s, 0) }
