//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// tick is the unit of the CPU times in /proc.
const tick = 10 * time.Millisecond

// process is a server that the benchmark started.
type process struct {
	url, log string
	cmd      *exec.Cmd
	ended    chan struct{}
}

// start gives the command a fresh HOME and no other environment than its own and PATH.
// It returns once the command's output matches ready, whose group is its address.
func (b *bench) start(cmd *exec.Cmd, ready string) *process {
	home := b.tempDir()
	log := must(os.CreateTemp(b.dir, "log"))
	defer log.Close()
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "HOME="+home)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(cmd.Start())
	p := &process{log: log.Name(), cmd: cmd, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	b.logs = append(b.logs, p.log)
	b.atEnd(p.stop)
	for deadline := time.Now().Add(patience); p.url == ""; p.url = p.logged(ready) {
		select {
		case <-p.ended:
			expect(false, "%s ended as it started", cmd.Path)
		case <-time.After(tick):
			expect(time.Now().Before(deadline), "%s did not start", cmd.Path)
		}
	}
	return p
}

// logged returns the pattern's group, if the process has printed a match.
func (p *process) logged(pattern string) string {
	if match := regexp.MustCompile(pattern).FindSubmatch(must(os.ReadFile(p.log))); match != nil {
		return string(match[1])
	}
	return ""
}

func (p *process) stop() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(15 * time.Second):
		_ = p.cmd.Process.Kill()
		<-p.ended
	}
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// cpu is the user and system time of all the process's threads.
func (p *process) cpu() time.Duration {
	own, _ := cpuOf(p.pid())
	return own
}

// cpuOf is zero for a process that has gone.
func cpuOf(pid int) (own, reaped time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var times [4]time.Duration
	// After the name, utime, stime, cutime and cstime are the twelfth field and the next three.
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 14 {
		for i := range times {
			ticks, _ := strconv.Atoi(fields[11+i])
			times[i] = time.Duration(ticks) * tick
		}
	}
	return times[0] + times[1], times[2] + times[3]
}

// settle waits until the process and its descendants are idle, so that work which they put off is not charged to the other side.
func (p *process) settle() {
	const window, longest = 100 * time.Millisecond, 20 * time.Second
	used := func() (total time.Duration) {
		for _, pid := range append(descendants(p.pid()), p.pid()) {
			own, reaped := cpuOf(pid)
			total += own + reaped
		}
		return total
	}
	for deadline := time.Now().Add(longest); time.Now().Before(deadline); {
		before := used()
		if time.Sleep(window); used()-before <= tick {
			return
		}
	}
}

func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}

// megabytes adds up a field of a file in each process's directory. A process that has gone counts as nothing.
func megabytes(file, field string, pids ...int) (total float64) {
	for _, pid := range pids {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		_, rest, _ := strings.Cut(string(text), "\n"+field+":")
		var kibibytes float64
		_, _ = fmt.Sscan(rest, &kibibytes)
		total += kibibytes * 1024 / 1e6
	}
	return total
}
