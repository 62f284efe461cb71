package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"rouse/cli/api"
	"rouse/cli/render"
	"rouse/domain"
	"rouse/fault"
)

// exit is an outcome that has been shown already, and leaves only the exit code to set.
type exit int

const (
	exitFailed      exit = 1
	exitRefused     exit = 2
	exitUnreachable exit = 3
	exitStopped     exit = 130
)

func (e exit) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Report prints a command's error, or kong's, and returns the exit code. Nil gives 0.
func Report(err error, stderr io.Writer) (exitCode int) {
	if err == nil {
		return 0
	}
	if code, shown := errors.AsType[exit](err); shown {
		return int(code)
	}
	fmt.Fprintln(stderr, "rouse:", render.Plain(err.Error()))
	_, misused := errors.AsType[*kong.ParseError](err)
	_, refused := errors.AsType[*fault.Error](err)
	switch {
	case fault.CodeOf(err) == fault.Unavailable:
		return int(exitUnreachable)
	case misused || refused:
		return int(exitRefused)
	}
	return int(exitFailed)
}

// verdict lets a stop outweigh a failure, and a failure a success.
func verdict(runs []api.Run) (outcome error) {
	for _, run := range runs {
		if run.Stopped() {
			return exitStopped
		}
		if run.Status == domain.RunError {
			outcome = exitFailed
		}
	}
	return outcome
}
