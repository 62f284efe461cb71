// Package shell holds the tool that runs an agent's commands in its box.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
)

const (
	defaultTimeoutSeconds = 600
	maxTimeoutSeconds     = 7200
	maxCommandBytes       = 4 << 20
)

// launcher takes the whole command from stdin, since arguments have a small
// limit, and only then runs it, with nothing left to read.
const launcher = `__command=$(cat) || exit; exec </dev/null; eval "unset __command; $__command"`

var errTimedOut = errors.New("timed out")

type arguments struct {
	Command        string `json:"command" jsonschema_description:"The command or script."`
	TimeoutSeconds int    `json:"timeout_seconds,omitempty" jsonschema_description:"Stop it after this long. Default 600, at most 7200."`
}

// Tool returns the bash tool. Commands start in dir, with env as their whole environment.
func Tool(box sandbox.Box, dir string, env []string) tool.Tool {
	s := shell{box: box, bash: sandbox.Command{
		Program: "bash", Args: []string{"-c", launcher}, Dir: dir, Env: env, MergeStderr: true,
	}}
	return tool.New(tool.Spec[arguments]{
		Name: "bash",
		Description: "Run a bash command in the working directory, and get its stdout and stderr together. " +
			"Each call is a new shell with empty stdin and no terminal. The middle of long output is cut. " +
			"A process started with & lives until the run ends; redirect its output to a file to see it later.",
		Intent: func(a arguments) tool.Intent { return tool.Intent{Command: a.Command} },
		Run:    s.run,
	})
}

func (a arguments) check() error {
	switch {
	case strings.TrimSpace(a.Command) == "":
		return errors.New("command is empty")
	case len(a.Command) > maxCommandBytes:
		return fmt.Errorf("command is limited to %d MiB", maxCommandBytes>>20)
	case strings.Contains(a.Command, "\x00"):
		// Bash would drop it, and run something other than what the guardrails judged.
		return errors.New("command cannot contain NUL")
	case a.TimeoutSeconds < 0 || a.TimeoutSeconds > maxTimeoutSeconds:
		return fmt.Errorf("timeout_seconds must be from 1 to %d", maxTimeoutSeconds)
	}
	return nil
}

type shell struct {
	box  sandbox.Box
	bash sandbox.Command
}

func (s shell) run(ctx context.Context, a arguments, progress func(string)) tool.Result {
	if err := a.check(); err != nil {
		return tool.Errorf("%v", err)
	}
	if ctx.Err() != nil {
		return tool.Errorf("[The command was cancelled before it started.]")
	}
	seconds := cmp.Or(a.TimeoutSeconds, defaultTimeoutSeconds)
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(seconds)*time.Second, errTimedOut)
	defer cancel()

	out := &output{progress: progress}
	end := s.execute(ctx, a.Command, out)
	switch {
	case end.killed && errors.Is(context.Cause(ctx), errTimedOut):
		return out.failure("The command timed out after %d s and was stopped.", seconds)
	case end.killed:
		return out.failure("The command was cancelled.")
	case end.err != nil:
		return out.failure("Bash could not be run: %v", end.err)
	case end.code != 0:
		return out.failure("Exit code %d.", end.code)
	}
	return tool.Result{Output: cmp.Or(out.kept.String(), "[No output.]")}
}

type outcome struct {
	code   int
	killed bool
	err    error
}

func (s shell) execute(ctx context.Context, command string, out *output) outcome {
	// The box kills the process group when its context ends. So ctx is tied to
	// it only while the shell runs, and background processes outlive the call.
	life, kill := context.WithCancel(context.WithoutCancel(ctx))
	untie := context.AfterFunc(ctx, kill)
	process, err := s.box.Start(life, s.bash)
	if err != nil {
		return outcome{killed: !untie(), err: err}
	}
	defer process.Stderr().Close()
	defer process.Stdin().Close()
	go func() {
		// A failed write means that the shell has gone, which Wait reports.
		_, _ = io.WriteString(process.Stdin(), command)
		_ = process.Stdin().Close()
	}()

	var end outcome
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		end.code, end.err = process.Wait()
		end.killed = !untie()
	}()
	out.collect(process.Stdout(), exited)
	<-exited
	return end
}
