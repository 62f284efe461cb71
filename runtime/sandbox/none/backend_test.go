//go:build unix

package none_test

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/none"
	"rouse/runtime/sandbox/sandboxtest"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

func TestConformance(t *testing.T) { sandboxtest.Run(t, none.New()) }

func BenchmarkBox(b *testing.B) { sandboxtest.Benchmark(b, none.New()) }

func TestProbeSeesNoConfinement(t *testing.T) {
	err := sandbox.Probe(t.Context(), none.New())
	assert.ErrorContains(t, err, "was not refused")
	assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
}

// signalSupervisor starts a command that, once Start has returned, signals its parent and lingers.
func signalSupervisor(ctx context.Context, t *testing.T, box sandboxtest.Box, signal string) sandbox.Process {
	p, err := box.Start(ctx, box.Script("read line; kill -$1 $PPID; echo >&2; sleep 3000", signal))
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = p.Stdout().Close()
		_ = p.Stderr().Close()
	})
	require.NoError(t, p.Stdin().Close())
	_, _ = p.Stderr().Read(make([]byte, 1))
	return p
}

func TestKilledSupervisorFailsClearly(t *testing.T) {
	box := sandboxtest.Open(t, none.New(), sandbox.Spec{})
	p := signalSupervisor(t.Context(), t, box, "KILL")
	_, waitErr := p.Wait()
	_, startErr := box.Start(t.Context(), box.Script("true"))
	for _, err := range []error{waitErr, startErr} {
		assert.ErrorContains(t, err, "supervisor process was killed")
		assert.Equal(t, fault.SandboxFailed, fault.CodeOf(err))
	}
	_, err := io.ReadAll(p.Stdout())
	assert.NoError(t, err, "the output ends when the command has been killed too")
}

func TestStoppedSupervisorStillKills(t *testing.T) {
	box := sandboxtest.Open(t, none.New(), sandbox.Spec{})
	ctx, cancel := context.WithCancel(t.Context())
	p := signalSupervisor(ctx, t, box, "STOP")
	cancel()
	code, err := p.Wait()
	require.NoError(t, err)
	assert.Equal(t, 137, code)
}

func TestSupervisorOutlivesPoliteSignals(t *testing.T) {
	box := sandboxtest.Open(t, none.New(), sandbox.Spec{})
	require.Zero(t, box.Sh("for s in TERM INT HUP QUIT; do kill -$s $PPID; done").Code)
	assert.Zero(t, box.Sh("true").Code)
}
