//go:build unix

package sandboxtest

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"rouse/runtime/sandbox/supervisor"
)

// helpers are the small programs that scripts run as "$HELPER" NAME ARGUMENT.
var helpers = map[string]func(argument string) error{"detach": detach, "fetch": fetch, "serve": serve}

// Main is the TestMain of a backend's package.
func Main(m *testing.M) {
	supervisor.Main()
	if len(os.Args) == 3 && helpers[os.Args[1]] != nil {
		if err := helpers[os.Args[1]](os.Args[2]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			syscall.Exit(1)
		}
		syscall.Exit(0) // Under the race detector os.Exit would sleep for a second.
	}
	goleak.VerifyTestMain(m)
}

func detach(announcement string) error {
	if _, err := syscall.Setsid(); err != nil {
		return err
	}
	fmt.Println(announcement)
	time.Sleep(5 * time.Minute)
	return nil
}

func fetch(address string) error {
	conn, err := net.Dial("tcp", address)
	if err == nil {
		_, err = io.Copy(os.Stdout, conn)
	}
	return err
}

func serve(greeting string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	_ = os.Stdout.Close()
	return greet(listener, greeting)
}

func greet(listener net.Listener, greeting string) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		_, _ = io.WriteString(conn, greeting)
		_ = conn.Close()
	}
}

// Rerun returns a command that runs the current test again in a process of its
// own, where Role returns role. Its temporary files go with this test's.
func Rerun(t *testing.T, role string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), self, "-test.run", pattern, "-test.timeout", "5m")
	cmd.Env = []string{systemPath, "TMPDIR=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "CI=" + os.Getenv("CI"), "SANDBOXTEST_ROLE=" + role}
	return cmd
}

// Role is empty except in a process that Rerun made.
func Role() string { return os.Getenv("SANDBOXTEST_ROLE") }
