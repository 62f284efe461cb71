// Package stdio makes the three pipes of a command.
package stdio

import (
	"io"
	"os"

	"rouse/fault"
)

// Pipes holds one end of each of a command's standard streams.
type Pipes struct{ In, Out, Err *os.File }

// New returns the server's ends and the command's ends.
func New() (ours, theirs Pipes, err error) {
	if theirs.In, ours.In, err = os.Pipe(); err == nil {
		if ours.Out, theirs.Out, err = os.Pipe(); err == nil {
			ours.Err, theirs.Err, err = os.Pipe()
		}
	}
	if err != nil {
		ours.Close()
		theirs.Close()
		return Pipes{}, Pipes{}, fault.New(fault.SandboxFailed, "make pipes: %w", err)
	}
	return ours, theirs, nil
}

func (p Pipes) Stdin() io.WriteCloser { return p.In }
func (p Pipes) Stdout() io.ReadCloser { return p.Out }
func (p Pipes) Stderr() io.ReadCloser { return p.Err }

// Close closes all three ends.
func (p Pipes) Close() {
	for _, end := range []*os.File{p.In, p.Out, p.Err} {
		_ = end.Close()
	}
}
