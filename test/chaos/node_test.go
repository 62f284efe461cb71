//go:build linux

package chaos

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

// node is a data directory, and the `rouse serve` that uses it at present.
type node struct {
	name, data, logPath string
	arguments, env      []string

	// address is nil while clients are kept away, as a load balancer would keep them.
	address atomic.Pointer[address]
	process *os.Process
	exited  chan struct{}
	// status is set once exited is closed.
	status error
}

type address struct {
	url string
	// open ends the requests under way, which a frozen node would never answer.
	open  context.Context
	close context.CancelFunc
}

func (n *node) start(t testing.TB) {
	t.Helper()
	log, err := os.OpenFile(n.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	require.NoError(t, err)
	defer log.Close()
	command := exec.Command(rig.Binary(t), n.arguments...)
	command.Env, command.Stderr = n.env, log
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stdout, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	n.process, n.exited = command.Process, make(chan struct{})
	welcomed := make(chan struct{})
	go func() {
		defer close(n.exited)
		if _, err := bufio.NewReader(stdout).ReadString('\n'); err == nil {
			close(welcomed)
		}
		_, _ = io.Copy(io.Discard, stdout)
		n.status = command.Wait()
	}()
	select {
	case <-welcomed:
	case <-n.exited:
		require.FailNow(t, "a node did not start", "%s: %v", n.name, n.status)
	case <-time.After(patience):
		require.FailNow(t, "a node hangs at its start", n.name)
	}
	n.admit(t)
}

func (n *node) admit(t testing.TB) {
	a := &address{url: n.read(t, "server.url")}
	a.open, a.close = context.WithCancel(context.Background())
	n.address.Store(a)
}

func (n *node) shun() {
	if a := n.address.Swap(nil); a != nil {
		a.close()
	}
}

func (n *node) read(t testing.TB, name string) string {
	text, err := os.ReadFile(filepath.Join(n.data, name))
	require.NoError(t, err)
	return strings.TrimSpace(string(text))
}

func (n *node) running() bool {
	select {
	case <-n.exited:
		return false
	default:
		return n.process != nil
	}
}

func (n *node) signal(t testing.TB, signal syscall.Signal) {
	t.Helper()
	require.NoError(t, n.process.Signal(signal), "%s has ended by itself", n.name)
}

func (n *node) kill(t testing.TB) {
	t.Helper()
	n.signal(t, syscall.SIGKILL)
	n.await(t)
}

func (n *node) await(t testing.TB) {
	t.Helper()
	select {
	case <-n.exited:
		n.shun()
	case <-time.After(patience):
		require.FailNow(t, "a node does not end", n.name)
	}
}

// log is what all its lives have written.
func (n *node) log() string {
	text, _ := os.ReadFile(n.logPath)
	return string(text)
}
