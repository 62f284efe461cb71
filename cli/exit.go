package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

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

// verdict lets a stop outweigh a failure, and a failure a success. A goal that was followed speaks for its segments.
func verdict(runs []api.Run, goals map[string]api.Goal) error {
	var worst exit
	judged := map[string]bool{}
	for _, run := range slices.Backward(runs) {
		if run.GoalID == nil || goals[*run.GoalID].Id == "" {
			worst = max(worst, runExit(run))
		} else if !judged[*run.GoalID] {
			judged[*run.GoalID] = true
			worst = max(worst, goalExit(goals[*run.GoalID], run))
		}
	}
	if worst == 0 {
		return nil
	}
	return worst
}

func runExit(run api.Run) exit {
	switch {
	case run.Stopped():
		return exitStopped
	case run.Continued:
		return 0
	case run.Failed(), run.FailedChecks():
		return exitFailed
	}
	return 0
}

func goalExit(goal api.Goal, last api.Run) exit {
	switch {
	case goal.Status == domain.GoalMet:
		return 0
	// A pause after a failed segment is a budget's doing, not a person's.
	case goal.Status == domain.GoalCancelled, goal.Status == domain.GoalPaused && !last.Failed():
		return exitStopped
	}
	return exitFailed
}
