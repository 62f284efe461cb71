//go:build unix

package sandboxtest

import (
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/test/need"
)

func commandCases() []testCase {
	return []testCase{
		{"EnvironmentIsExact", environmentIsExact},
		{"ExitCodes", exitCodes},
		{"Outputs", outputs},
		{"LargeInputAndOutput", largeInputAndOutput},
		{"OnlyStdioIsInherited", onlyStdioIsInherited},
		{"ProgramLookup", programLookup},
		{"BadCommands", badCommands},
		{"BadSpec", badSpec},
		{"PIDIsTheMachines", pidIsTheMachines},
		{"ConcurrentCommands", concurrentCommands},
		{"ListenerIsReachable", listenerIsReachable},
		{"BackgroundServerIsReachable", backgroundServerIsReachable},
	}
}

func environmentIsExact(t *testing.T, backend sandbox.Backend) {
	t.Setenv("SERVER_SECRET", "dummy")
	box := Open(t, backend, sandbox.Spec{})
	assert.Equal(t, Result{}, box.Run(sandbox.Command{Program: "/usr/bin/env"}))
	got := box.Run(sandbox.Command{Program: "/usr/bin/env", Env: []string{"A=old", "B=caf\xe9 = \n", "A=new"}})
	assert.Equal(t, Result{Stdout: "B=caf\xe9 = \n\nA=new\n"}, got)
}

func exitCodes(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	for script, want := range map[string]int{"true": 0, "exit 255": 255, "kill -TERM $$": 143, "kill -HUP $$": 129, "kill -KILL 0": 137} {
		assert.Equal(t, want, box.Sh(script).Code, script)
	}
}

func outputs(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	cmd := box.Script("echo 1; echo 2 >&2; echo 3 >/dev/stdout")
	assert.Equal(t, Result{Stdout: "1\n3\n", Stderr: "2\n"}, box.Run(cmd))
	cmd.MergeStderr = true
	assert.Equal(t, Result{Stdout: "1\n2\n3\n"}, box.Run(cmd))
}

func largeInputAndOutput(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	argument, input := strings.Repeat("a", 100_000), strings.Repeat("0123456789\x00", 1<<20)
	p := box.start(t.Context(), `printf %s "$1"; cat`, argument)
	go func() {
		_, _ = io.WriteString(p.Stdin(), input)
		_ = p.Stdin().Close()
	}()
	assert.True(t, readAll(t, p.Stdout()) == argument+input, "the output differs from the input")
	assert.Zero(t, wait(t, p))
}

func onlyStdioIsInherited(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	box.start(t.Context(), "cat")
	got := box.Sh(`n=0; while [ $n -lt 64 ]; do [ -e /dev/fd/$n ] && echo $n; n=$((n+1)); done`)
	assert.Equal(t, "0\n1\n2\n", got.Stdout)
}

func programLookup(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	require.Zero(t, box.Sh(`printf '#!/bin/sh\necho found' >tool; chmod +x tool`).Code)
	assert.Equal(t, "found\n", box.Run(sandbox.Command{Program: "tool", Env: []string{"PATH=/missing:" + box.Dir}}).Stdout)
	assert.Equal(t, "found\n", box.Run(sandbox.Command{Program: "./tool", Dir: box.Dir}).Stdout)
	_, err := box.Start(t.Context(), sandbox.Command{Program: "tool", Dir: box.Dir, Env: []string{"PATH=.:"}})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func badCommands(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	plain := filepath.Join(box.Dir, "plain")
	require.NoError(t, os.WriteFile(plain, nil, 0o600))
	for _, c := range []struct {
		cmd  sandbox.Command
		code fault.Code
		text string
	}{
		{sandbox.Command{Program: "no-such-tool", Env: []string{systemPath}}, fault.SandboxFailed, "no-such-tool: no such file"},
		{sandbox.Command{Program: "sh"}, fault.SandboxFailed, "PATH"},
		{sandbox.Command{Program: plain}, fault.SandboxFailed, "permission denied"},
		{sandbox.Command{Program: "/bin/sh", Dir: plain}, fault.SandboxFailed, "working directory " + plain},
		{sandbox.Command{Program: "/bin/sh", Dir: "relative"}, fault.BadInput, "absolute"},
		{sandbox.Command{}, fault.BadInput, "no program"},
		{box.Script("echo \x00"), fault.BadInput, "NUL"},
		{box.Script(strings.Repeat(" ", 4<<20)), fault.LimitExceeded, "too long"},
	} {
		_, err := box.Start(t.Context(), c.cmd)
		assert.ErrorContains(t, err, c.text)
		assert.Equal(t, c.code, fault.CodeOf(err), c.text)
	}
	assert.Zero(t, box.Sh("true").Code)
}

func badSpec(t *testing.T, backend sandbox.Backend) {
	for text, spec := range map[string]sandbox.Spec{
		"not an absolute path": {Hidden: []string{"data"}},
		"the limit is":         {ReadOnly: make([]string, sandbox.MaxPaths+1)},
	} {
		_, err := backend.Open(t.Context(), spec)
		assert.ErrorContains(t, err, text)
		assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
	}
}

func pidIsTheMachines(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	p := box.start(t.Context(), "echo up; read line", box.Dir)
	expect(t, p.Stdout(), "up\n")
	args, err := exec.Command(need.Program(t, "ps"), "-ww", "-o", "args=", "-p", strconv.Itoa(p.PID())).Output()
	require.NoError(t, err)
	require.Contains(t, string(args), box.Dir)
	require.NoError(t, syscall.Kill(p.PID(), syscall.SIGTERM))
	assert.Equal(t, 143, wait(t, p))
}

func concurrentCommands(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	var commands errgroup.Group
	for want := range 40 {
		commands.Go(func() error {
			p, err := box.Start(t.Context(), box.Script("exit $1", strconv.Itoa(want)))
			if err != nil {
				return err
			}
			defer closeStreams(p)
			code, err := p.Wait()
			assert.Equal(t, want, code)
			return err
		})
	}
	require.NoError(t, commands.Wait())
}

func listenerIsReachable(t *testing.T, backend sandbox.Backend) {
	first, second := Open(t, backend, sandbox.Spec{}), Open(t, backend, sandbox.Spec{})
	ended := make(chan error, 2)
	go func() { ended <- greet(first.Listener(), "first") }()
	go func() { ended <- greet(second.Listener(), "second") }()
	assert.Equal(t, Result{Stdout: "first"}, first.Sh(`"$HELPER" fetch $1`, first.Listener().Addr().String()))
	assert.Equal(t, Result{Stdout: "second"}, second.Sh(`"$HELPER" fetch $1`, second.Listener().Addr().String()))
	for _, box := range []Box{first, second} {
		require.NoError(t, box.Close())
		assert.ErrorIs(t, <-ended, net.ErrClosed)
	}
}

func backgroundServerIsReachable(t *testing.T, backend sandbox.Backend) {
	if backend.Name() == domain.SandboxSeatbelt {
		t.Skip("Seatbelt allows no port but the listener's")
	}
	box := Open(t, backend, sandbox.Spec{})
	address := strings.TrimSpace(box.Sh(`"$HELPER" serve hello 2>/dev/null &`).Stdout)
	assert.Equal(t, Result{Stdout: "hello"}, box.Sh(`"$HELPER" fetch $1`, address))
}
