package rig

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

var binaryDir string

var buildBinary = sync.OnceValues(func() (path string, err error) {
	if built := os.Getenv("ROUSE_TEST_BINARY"); built != "" {
		return built, nil
	}
	if binaryDir, err = os.MkdirTemp("", "rouse-binary-"); err != nil {
		return "", err
	}
	path = filepath.Join(binaryDir, "rouse")
	if output, err := exec.Command("go", "build", "-o", path, "rouse/cmd/rouse").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

func removeBinary() { _ = os.RemoveAll(binaryDir) }

// Binary returns the path of the rouse program, built once for the test process unless ROUSE_TEST_BINARY names one.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	require.NoError(t, err)
	return path
}

// Process is a server that runs as the real program.
type Process struct {
	*Server
	// Welcome is the first line that it printed for its user.
	Welcome string
	command *exec.Cmd
}

// StartProcess runs `rouse serve` until the test ends.
func StartProcess(t testing.TB, opts Options) *Process {
	t.Helper()
	s, arguments, env := prepare(t, opts)
	p := &Process{Server: s, command: exec.Command(Binary(t), append([]string{"serve"}, arguments...)...)}
	for name, value := range env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	p.command.Stderr = s.log
	stdout, err := p.command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, p.command.Start())
	for lines := bufio.NewScanner(stdout); p.Welcome == "" && lines.Scan(); {
		p.Welcome = strings.TrimSpace(lines.Text())
	}
	stop := func() {
		_ = p.command.Process.Signal(syscall.SIGTERM)
		_, _ = io.Copy(io.Discard, stdout)
		_ = p.command.Wait()
	}
	if p.Welcome == "" {
		stop()
		t.Fatalf("the server did not start:\n%s", s.Log())
	}
	s.started(t, stop)
	return p
}

// Signal sends the server a signal.
func (p *Process) Signal(signal os.Signal) error { return p.command.Process.Signal(signal) }

// Kill ends the server as a crash does, and waits.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	p.Stop()
}
