//go:build unix

package child_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/fault"
	"rouse/runtime/adapter/internal/child"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/supervisor"
)

func TestMain(m *testing.M) {
	supervisor.Main()
	goleak.VerifyTestMain(m)
}

func open(t *testing.T) sandbox.Box {
	t.Helper()
	t.Parallel()
	box, err := none.New().Open(t.Context(), sandbox.Spec{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, box.Close()) })
	return box
}

func start(ctx context.Context, t *testing.T, script string) *child.Process {
	t.Helper()
	p, err := child.Start(ctx, open(t), sandbox.Command{Program: "sh", Args: []string{"-c", script}, Dir: t.TempDir(), Env: []string{"PATH=/usr/bin:/bin"}})
	require.NoError(t, err)
	t.Cleanup(func() { p.Close() })
	return p
}

func readAll(p *child.Process) (lines []string, err error) {
	for {
		line, err := p.ReadLine()
		if err != nil {
			return lines, err
		}
		lines = append(lines, string(line))
	}
}

func TestOutputIsReadToItsEndAndTheExitCodeKept(t *testing.T) {
	p := start(t.Context(), t, `printf 'a\r\n\nlast'; exit 7`)
	lines, err := readAll(p)
	assert.Equal(t, []string{"a", "", "last"}, lines)
	assert.ErrorIs(t, err, io.EOF)
	assert.Equal(t, 7, p.Close())
	assert.Equal(t, 7, p.Close())
}

func TestALineOfTheLimitIsReadAndALongerOneIsRefusedForGood(t *testing.T) {
	p := start(t.Context(), t, `head -c 67108864 /dev/zero; echo; head -c 67108900 /dev/zero; echo; echo more`)
	line, err := p.ReadLine()
	require.NoError(t, err)
	assert.Equal(t, child.MaxLine, len(line))
	for range 2 {
		_, err = p.ReadLine()
		assert.Equal(t, fault.LimitExceeded, fault.CodeOf(err))
	}
}

func TestALeftProcessDoesNotHoldTheOutputsOpen(t *testing.T) {
	for title, left := range map[string]string{"quiet": "sleep 3000", "chatty": "while sleep 0.1; do echo more; echo more >&2; done"} {
		t.Run(title, func(t *testing.T) {
			p := start(t.Context(), t, "echo first; set -m; "+left+" &")
			lines, err := readAll(p)
			assert.ErrorIs(t, err, io.EOF)
			assert.Equal(t, "first", lines[0])
			assert.Zero(t, p.Close())
		})
	}
}

func TestACancelledRunLeavesTheProgramToBeAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := start(ctx, t, `read word; echo "$word"; cat`)
	cancel()
	_, err := io.WriteString(p.Stdin, "stop\n")
	require.NoError(t, err)
	line, err := p.ReadLine()
	require.NoError(t, err)
	assert.Equal(t, "stop", string(line))
	assert.Zero(t, p.Close())
}

func TestCloseKillsADeafProgramAndFreesItsReaderAndWriter(t *testing.T) {
	p := start(t.Context(), t, `trap '' TERM; sleep 3000`)
	failures := make(chan error)
	go func() {
		_, err := p.Stdin.Write(make([]byte, 8<<20))
		failures <- err
	}()
	go func() {
		_, err := p.ReadLine()
		failures <- err
	}()
	assert.Equal(t, 137, p.Close())
	assert.Error(t, <-failures)
	assert.Error(t, <-failures)
}

func TestAFailureKeepsItsCodeAndGainsTheEndOfStandardError(t *testing.T) {
	p := start(t.Context(), t, `head -c 1000000 /dev/zero | tr '\0' x >&2; printf '\377the end\n' >&2; exit 2`)
	err := p.Explain(child.Lost("It", p.Close()))
	assert.Equal(t, fault.ProcessLost, fault.CodeOf(err))
	assert.ErrorContains(t, err, "code 2")
	assert.True(t, strings.HasSuffix(err.Error(), "xthe end"))
	assert.Less(t, len(err.Error()), 4096)
}

func TestAProgramThatCannotStartIsMissing(t *testing.T) {
	_, err := child.Start(t.Context(), open(t), sandbox.Command{Program: "/no/such/program", Dir: t.TempDir()})
	assert.Equal(t, fault.AdapterMissing, fault.CodeOf(err))
}

func TestABrokenBoxIsNotAMissingProgram(t *testing.T) {
	box := open(t)
	require.NoError(t, box.Close())
	_, err := child.Start(t.Context(), box, sandbox.Command{Program: "/bin/sh", Dir: t.TempDir()})
	assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err), err)
}
