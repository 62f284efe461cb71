package pgserver

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/test/need"
)

const ownerVariable = "PGSERVER_TEST_OWNER"

// TestMain doubles as a process that starts a server, prints its directory and waits.
func TestMain(m *testing.M) {
	if os.Getenv(ownerVariable) == "" {
		os.Exit(m.Run())
	}
	server, err := Start()
	if err != nil {
		panic(err)
	}
	fmt.Println(server.keeper.Dir)
	_, _ = io.Copy(io.Discard, os.Stdin)
	server.Stop()
}

func TestTheServerAndItsFilesGoWithTheirOwner(t *testing.T) {
	if _, err := findPrograms(); err != nil {
		need.Missing(t, "Postgres: "+err.Error())
	}
	for _, ending := range []string{"exits", "is killed"} {
		t.Run(ending, func(t *testing.T) {
			owner := exec.Command(os.Args[0])
			owner.Env = []string{ownerVariable + "=1", "PATH=" + os.Getenv("PATH")}
			owner.Stderr = os.Stderr
			owner.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			input, err := owner.StdinPipe()
			require.NoError(t, err)
			defer input.Close()
			output, err := owner.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, owner.Start())
			line, err := bufio.NewReader(output).ReadString('\n')
			require.NoError(t, err)
			dir := strings.TrimSpace(line)
			log, err := os.Open(filepath.Join(dir, "log"))
			require.NoError(t, err)
			defer log.Close()

			if ending == "exits" {
				require.NoError(t, input.Close())
				require.NoError(t, owner.Wait())
				require.NoDirExists(t, dir)
			} else {
				require.NoError(t, syscall.Kill(-owner.Process.Pid, syscall.SIGKILL))
				require.Error(t, owner.Wait())
				require.Eventually(t, func() bool {
					_, err := os.Stat(dir)
					return errors.Is(err, os.ErrNotExist)
				}, 30*time.Second, 20*time.Millisecond)
			}
			logged, err := io.ReadAll(log)
			require.NoError(t, err)
			require.Contains(t, string(logged), "database system is shut down")
		})
	}
}
