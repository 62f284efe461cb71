//go:build linux || darwin

package terminal

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const screenPath = "/dev/tty"

// discardInput sets the modes to what they are, in the way that first waits for output and drops input.
func discardInput(keyboard *os.File) error {
	modes, err := unix.IoctlGetTermios(int(keyboard.Fd()), getModes)
	if err != nil {
		return err
	}
	for {
		if err := unix.IoctlSetTermios(int(keyboard.Fd()), setModesAndFlush, modes); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
