//go:build unix

package sandboxtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/fault"
	"rouse/runtime/sandbox"
)

const patience = 30 * time.Second

func lifetimeCases() []testCase {
	return []testCase{
		{"CancelKillsOneGroup", cancelKillsOneGroup},
		{"CancelKillsWhatAnExitedCommandLeft", cancelKillsWhatAnExitedCommandLeft},
		{"ClosingAnOutputEndsARead", closingAnOutputEndsARead},
		{"NoSurvivorsAfterClose", noSurvivorsAfterClose},
		{"NoSurvivorsAfterCancelAndClose", noSurvivorsAfterCancelAndClose},
		{"NoSurvivorsAfterServerIsKilled", noSurvivorsAfterServerIsKilled},
		{"ClosedBoxRefuses", closedBoxRefuses},
		{"CloseDuringStart", closeDuringStart},
		{"NoLeaks", noLeaks},
	}
}

// witness is a named pipe that processes hold open for as long as they live.
type witness struct {
	path string
	fd   int
}

func newWitness(t *testing.T) witness {
	path := filepath.Join(t.TempDir(), "witness")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = syscall.Close(fd) })
	return witness{path, fd}
}

func (w witness) allDead() bool {
	_, err := syscall.Read(w.fd, make([]byte, 1))
	return err == nil
}

// startDaemons leaves a background child, an orphan and a process in a session of its own.
func startDaemons(ctx context.Context, t *testing.T, backend sandbox.Backend, witnessPath string) (Box, sandbox.Process) {
	box := Open(t, backend, sandbox.Spec{Writable: []string{filepath.Dir(witnessPath)}})
	detached := `("$HELPER" detach up &)`
	if runtime.GOOS == "darwin" {
		detached = `"$HELPER" detach up &` // There it can be traced only through its parent.
	}
	p := box.start(ctx, "exec 3>\"$1\"; trap '' TERM HUP; sleep 300 & (sleep 300 &); "+detached+"\nwait", witnessPath)
	expect(t, p.Stdout(), "up\n")
	return box, p
}

func cancelKillsOneGroup(t *testing.T, backend sandbox.Backend) {
	box := Open(t, backend, sandbox.Spec{})
	bystander := box.start(t.Context(), "cat")
	ctx, cancel := context.WithCancelCause(t.Context())
	p := box.start(ctx, "trap '' TERM; sleep 3000 & echo up; wait")
	expect(t, p.Stdout(), "up\n")
	stopped := errors.New("stopped")
	cancel(stopped)
	assert.Equal(t, 137, wait(t, p))
	assert.Empty(t, readAll(t, p.Stdout()))

	require.NoError(t, bystander.Stdin().Close())
	assert.Zero(t, wait(t, bystander))
	_, err := box.Start(ctx, box.Script("true"))
	assert.ErrorIs(t, err, stopped)
}

func cancelKillsWhatAnExitedCommandLeft(t *testing.T, backend sandbox.Backend) {
	w := newWitness(t)
	box := Open(t, backend, sandbox.Spec{Writable: []string{filepath.Dir(w.path)}})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.Zero(t, wait(t, box.start(ctx, `exec 3>"$1"; sleep 300 &`, w.path)))
	require.False(t, w.allDead())
	cancel()
	require.Eventually(t, w.allDead, patience, time.Millisecond)
}

func closingAnOutputEndsARead(t *testing.T, backend sandbox.Backend) {
	p := Open(t, backend, sandbox.Spec{}).start(t.Context(), "sleep 300 &")
	read := make(chan error)
	go func() {
		_, err := io.ReadAll(p.Stdout())
		read <- err
	}()
	require.Zero(t, wait(t, p))
	require.NoError(t, p.Stdout().Close())
	assert.ErrorIs(t, <-read, os.ErrClosed)
}

func noSurvivorsAfterClose(t *testing.T, backend sandbox.Backend) {
	w := newWitness(t)
	box, p := startDaemons(t.Context(), t, backend, w.path)
	require.False(t, w.allDead())
	require.NoError(t, box.Close())
	assert.True(t, w.allDead())
	assert.Equal(t, 137, wait(t, p))
}

func noSurvivorsAfterCancelAndClose(t *testing.T, backend sandbox.Backend) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS loses track of a detached process once its parent is dead")
	}
	w := newWitness(t)
	ctx, cancel := context.WithCancel(t.Context())
	box, p := startDaemons(ctx, t, backend, w.path)
	cancel()
	require.Equal(t, 137, wait(t, p))
	require.False(t, w.allDead())
	require.NoError(t, box.Close())
	assert.True(t, w.allDead())
}

func noSurvivorsAfterServerIsKilled(t *testing.T, backend sandbox.Backend) {
	if witnessPath := Role(); witnessPath != "" {
		startDaemons(t.Context(), t, backend, witnessPath)
		fmt.Println("up")
		time.Sleep(patience)
		return
	}
	w := newWitness(t)
	server := Rerun(t, w.path)
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	expect(t, output, "up\n")
	require.False(t, w.allDead())
	require.NoError(t, server.Process.Kill())
	require.ErrorContains(t, server.Wait(), "killed")
	require.Eventually(t, w.allDead, patience, time.Millisecond)
}

func closedBoxRefuses(t *testing.T, backend sandbox.Backend) {
	unused, used := Open(t, backend, sandbox.Spec{}), Open(t, backend, sandbox.Spec{})
	used.Sh("true")
	for _, box := range []Box{unused, used} {
		require.NoError(t, box.Close())
		_, err := box.Start(t.Context(), box.Script("true"))
		assert.ErrorContains(t, err, "closed")
		assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
		_, err = box.Listener().Accept()
		assert.ErrorIs(t, err, net.ErrClosed)
	}
}

func closeDuringStart(t *testing.T, backend sandbox.Backend) {
	for round := range 10 {
		box := Open(t, backend, sandbox.Spec{})
		if round%2 == 0 {
			box.Sh("true")
		}
		closed := make(chan error)
		go func() { closed <- box.Close() }()
		if p, err := box.Start(t.Context(), box.Script("sleep 3000")); err != nil {
			assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
		} else {
			assert.Equal(t, 137, wait(t, p))
			closeStreams(p)
		}
		require.NoError(t, <-closed)
	}
}

func noLeaks(t *testing.T, backend sandbox.Backend) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // Finalizers would close what leaked.
	goroutines := goleak.IgnoreCurrent()
	count := func() int {
		entries, _ := os.ReadDir("/dev/fd")
		return len(entries)
	}
	settlesAt := func(limit int) {
		t.Helper()
		require.Eventually(t, func() bool { return count() <= limit }, patience, time.Millisecond)
	}
	before := count()
	require.Positive(t, before)
	box := Open(t, backend, sandbox.Spec{})
	closeStreams(box.start(context.Background(), "sleep 300"))
	running := count()
	for range 10 {
		box.Sh("true")
		_, err := box.Start(t.Context(), sandbox.Command{Program: "/missing"})
		require.Error(t, err)
	}
	settlesAt(running)
	require.NoError(t, box.Close())
	settlesAt(before)
	goleak.VerifyNone(t, goroutines)
}
