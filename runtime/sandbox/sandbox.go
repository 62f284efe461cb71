// Package sandbox is the contract for starting an agent's processes.
package sandbox

import (
	"context"
	"io"
	"net"

	"rouse/domain"
)

// Backend makes boxes of one kind. Having no confinement is a backend too.
type Backend interface {
	Name() domain.SandboxBackend
	// Open fails with fault.SandboxFailed, naming the cause.
	Open(ctx context.Context, spec Spec) (Box, error)
}

// Spec says what a box can see beyond the system's own programs and libraries.
// Paths are absolute, and the same inside as outside. The longest match decides.
type Spec struct {
	Writable []string
	ReadOnly []string
	// Hidden paths cannot be read, even where they lie below a visible one.
	Hidden []string
	// Tenancy, if set, names a file for AwaitVacancy. A box whose processes the kernel
	// does not kill along with the server keeps a lock on it until they are gone.
	Tenancy string
}

// Box belongs to one run, and is the only way that the run starts a process.
// Its processes share one view of files and network, and none survives Close
// or the server's death.
type Box interface {
	// Start kills the process and its process group when ctx ends.
	Start(ctx context.Context, cmd Command) (Process, error)
	// Listener accepts the connections that the box's processes make to its
	// loopback address. In a confining box nothing else leads out. Close closes it.
	Listener() net.Listener
	Close() error
}

// Command is a program to start. A Program with no slash is found on Env's PATH.
type Command struct {
	Program string
	Args    []string
	Dir     string
	// Env is the whole environment; nothing is inherited.
	Env []string
	// MergeStderr sends both outputs, in order, to Stdout.
	MergeStderr bool
}

// Process is a started command. The caller closes its three streams. Closing
// an output ends a blocked Read, which matters when a background child keeps it open.
type Process interface {
	Stdin() io.WriteCloser
	Stdout() io.ReadCloser
	Stderr() io.ReadCloser
	// PID is the process's id as the server's machine sees it.
	PID() int
	// Wait returns once the process itself has exited. A signal gives 128 plus its number.
	Wait() (exitCode int, err error)
}
