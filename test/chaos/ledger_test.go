//go:build linux

package chaos

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// stepScript is every tool call's work. It leaves a child behind, whose name says whose it is, tells the ledger
// that it ran, and writes a file. A job's second step also commits.
const stepScript = `here=${0%/*} name=$1 job=$2 run=$3
set -m
(exec -a "$here/child $job $run $PWD/" sleep 900) </dev/null >/dev/null 2>&1 &
echo "$name" >"$here/ledger"
echo "$name" >"$name.txt" || exit
echo working
while [ -e "$here/hold-$name" ]; do sleep 0.05; done
case $name in *-step1) git add -A && git commit -qm "$name" ;; esac >/dev/null 2>&1
echo worked
`

// ledger counts executions of tool calls where no fault reaches: in the test, behind a named pipe that the sandboxes are shown.
type ledger struct {
	dir  string
	pipe *os.File

	mu      sync.Mutex
	ran     map[string]int
	watches map[string]func()
}

func newLedger(t *testing.T) *ledger {
	l := &ledger{dir: t.TempDir(), ran: map[string]int{}, watches: map[string]func(){}}
	require.NoError(t, os.WriteFile(filepath.Join(l.dir, "step"), []byte(stepScript), 0o600))
	require.NoError(t, syscall.Mkfifo(filepath.Join(l.dir, "ledger"), 0o600))
	var err error
	l.pipe, err = os.OpenFile(filepath.Join(l.dir, "ledger"), os.O_RDWR, 0)
	require.NoError(t, err)
	var reading sync.WaitGroup
	reading.Go(func() {
		for lines := bufio.NewScanner(l.pipe); lines.Scan(); {
			l.mu.Lock()
			l.ran[lines.Text()]++
			watch := l.watches[lines.Text()]
			l.mu.Unlock()
			if watch != nil {
				watch()
			}
		}
	})
	t.Cleanup(func() {
		require.NoError(t, l.pipe.Close())
		reading.Wait()
	})
	return l
}

func (l *ledger) command(name, job, runID string) string {
	return fmt.Sprintf("bash %s/step %s %s %s", l.dir, name, job, runID)
}

func (l *ledger) watch(name string, ran func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.watches[name] = ran
}

// hold keeps a call from ending.
func (l *ledger) hold(name string) (release func()) {
	path := filepath.Join(l.dir, "hold-"+name)
	_ = must(os.Create(path)).Close()
	return func() { _ = os.Remove(path) }
}

// take returns how often each call has run since the last time. A line of its own shows that the pipe has been read.
func (l *ledger) take(t testing.TB) map[string]int {
	const mark = "end"
	read := make(chan struct{})
	l.watch(mark, func() { close(read) })
	_, err := fmt.Fprintln(l.pipe, mark)
	require.NoError(t, err)
	<-read
	l.mu.Lock()
	defer l.mu.Unlock()
	ran := l.ran
	l.ran, l.watches = map[string]int{}, map[string]func(){}
	delete(ran, mark)
	return ran
}

// child is what a step has left running.
type child struct{ runID, dir string }

func (l *ledger) children(job string) (found []child) {
	for _, command := range commandLines() {
		if rest, ok := strings.CutPrefix(command, l.dir+"/child "+job+" "); ok {
			runID, dir, _ := strings.Cut(rest, " ")
			found = append(found, child{runID, dir})
		}
	}
	return found
}

// agentProcesses lists those that start a sandbox of this world, and all that are inside one, whose mounts give them away.
func (l *ledger) agentProcesses() (found []string) {
	own, _ := os.Readlink("/proc/self/ns/mnt")
	for pid, command := range commandLines() {
		ours := strings.HasPrefix(command, "bwrap ") && strings.Contains(command, l.dir)
		if space, _ := os.Readlink("/proc/" + pid + "/ns/mnt"); !ours && space != own {
			mounts, _ := os.ReadFile("/proc/" + pid + "/mountinfo")
			ours = strings.Contains(string(mounts), " "+l.dir+" ")
		}
		if ours {
			found = append(found, fmt.Sprintf("%s: %.200s", pid, command))
		}
	}
	return found
}

// commandLines is by process id, and leaves out zombies.
func commandLines() map[string]string {
	lines := map[string]string{}
	for _, entry := range must(os.ReadDir("/proc")) {
		if _, err := strconv.Atoi(entry.Name()); err != nil {
			continue
		}
		if line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); len(line) > 0 {
			lines[entry.Name()] = strings.ReplaceAll(string(line), "\x00", " ")
		}
	}
	return lines
}
