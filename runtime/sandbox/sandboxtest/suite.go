//go:build unix

package sandboxtest

import (
	"context"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/sandbox"
)

type testCase struct {
	name string
	run  func(*testing.T, sandbox.Backend)
}

// Run checks a backend against the contract. The package's TestMain must call Main.
func Run(t *testing.T, backend sandbox.Backend) {
	cases := append(commandCases(), lifetimeCases()...)
	if backend.Name() != domain.SandboxNone {
		cases = append(cases, confinementCases()...)
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { c.run(t, backend) })
	}
}

// Benchmark measures a box's whole life around one command, and one more command in a running box.
func Benchmark(b *testing.B, backend sandbox.Backend) {
	cmd := sandbox.Command{Program: "true", Env: []string{systemPath}}
	spec := sandbox.Spec{Writable: []string{b.TempDir()}}
	b.Run("OpenStartClose", func(b *testing.B) {
		for b.Loop() {
			box, err := backend.Open(b.Context(), spec)
			require.NoError(b, err)
			require.Zero(b, Box{Box: box, t: b}.Run(cmd).Code)
			require.NoError(b, box.Close())
		}
	})
	b.Run("Start", func(b *testing.B) {
		box := Open(b, backend, spec)
		box.Run(cmd)
		for b.Loop() {
			require.Zero(b, box.Run(cmd).Code)
		}
	})
}

const systemPath = "PATH=/usr/bin:/bin:/usr/local/bin"

// Box is an open box with a writable directory, in which its scripts run.
type Box struct {
	sandbox.Box
	Dir  string
	t    testing.TB
	self string
}

// Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// Open adds a working directory and the test binary to spec, and closes the box after the test.
func Open(t testing.TB, backend sandbox.Backend, spec sandbox.Spec) Box {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	dir := t.TempDir()
	spec.Writable = append(spec.Writable, dir)
	spec.ReadOnly = append(spec.ReadOnly, self)
	box, err := backend.Open(t.Context(), spec)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, box.Close()) })
	return Box{box, dir, t, self}
}

// Script makes a shell command, in which "$HELPER" is the test binary and args are $1 and on.
func (b Box) Script(script string, args ...string) sandbox.Command {
	return sandbox.Command{
		Program: "sh", Args: append([]string{"-c", script, "sh"}, args...), Dir: b.Dir,
		Env: []string{systemPath, "HOME=" + b.Dir, "TMPDIR=" + b.Dir, "HELPER=" + b.self},
	}
}

// Sh runs a script to its end.
func (b Box) Sh(script string, args ...string) Result {
	b.t.Helper()
	return b.Run(b.Script(script, args...))
}

// Run runs a command with no input to its end.
func (b Box) Run(cmd sandbox.Command) Result {
	b.t.Helper()
	p, err := b.Start(b.t.Context(), cmd)
	require.NoError(b.t, err)
	defer closeStreams(p)
	require.NoError(b.t, p.Stdin().Close())
	stderr := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(p.Stderr())
		stderr <- text
	}()
	stdout := readAll(b.t, p.Stdout())
	return Result{wait(b.t, p), stdout, string(<-stderr)}
}

func (b Box) start(ctx context.Context, script string, args ...string) sandbox.Process {
	b.t.Helper()
	p, err := b.Start(ctx, b.Script(script, args...))
	require.NoError(b.t, err)
	b.t.Cleanup(func() { closeStreams(p) })
	return p
}

func closeStreams(p sandbox.Process) {
	for _, stream := range []io.Closer{p.Stdin(), p.Stdout(), p.Stderr()} {
		_ = stream.Close()
	}
}

func wait(t testing.TB, p sandbox.Process) int {
	t.Helper()
	code, err := p.Wait()
	require.NoError(t, err)
	return code
}

func readAll(t testing.TB, r io.Reader) string {
	t.Helper()
	text, err := io.ReadAll(r)
	require.NoError(t, err)
	return string(text)
}

// expect waits for the next bytes of r.
func expect(t testing.TB, r io.Reader, want string) {
	t.Helper()
	require.Equal(t, want, readAll(t, io.LimitReader(r, int64(len(want)))))
}
