//go:build unix

package supervisor

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"rouse/runtime/sandbox"
)

// children is the supervisor's record of the process groups that it started.
type children struct {
	// mu keeps a new process from being reaped until the server has its PID.
	mu     sync.Mutex
	groups map[int]*group
}

type group struct {
	conn         *net.UnixConn
	leaderExited bool
}

func watchChildren() *children {
	c := &children{groups: map[int]*group{}}
	deaths := make(chan os.Signal, 1)
	signal.Notify(deaths, syscall.SIGCHLD)
	go func() {
		// A group can also empty with no signal to us, and its id then be reused.
		tick := time.Tick(time.Second)
		for {
			select {
			case <-deaths:
			case <-tick:
			}
			c.mu.Lock()
			c.reap()
			c.forgetEmptyGroups()
			c.mu.Unlock()
		}
	}()
	return c
}

func (c *children) start(socket *os.File, stdio []*os.File) {
	defer closeFiles(stdio...)
	conn, err := adoptSocket(socket)
	if err != nil {
		return
	}
	requests := bufio.NewReader(conn)
	var cmd sandbox.Command
	if err := gob.NewDecoder(requests).Decode(&cmd); err != nil {
		_ = conn.Close()
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	outcome, value := spawn(cmd, stdio)
	if outcome != started {
		writeReport(conn, outcome, value)
		_ = conn.Close()
		return
	}
	g := &group{conn: conn}
	c.groups[value] = g
	publishPID(conn, value)
	writeReport(conn, started, value)
	_, _ = requests.ReadByte() // A failure shows again in killOnHangUp.
	go c.killOnHangUp(value, g)
}

func (c *children) killOnHangUp(pid int, g *group) {
	_, _ = io.Copy(io.Discard, g.conn)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.groups[pid] != g {
		return
	}
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	if !g.leaderExited {
		_ = syscall.Kill(pid, syscall.SIGKILL) // It may have left its group.
	}
}

// reap collects every dead child, adopted ones too, and reports whether any child is left.
func (c *children) reap() bool {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return !errors.Is(err, syscall.ECHILD)
		}
		if g := c.groups[pid]; g != nil && !g.leaderExited {
			g.leaderExited = true
			writeReport(g.conn, exited, exitCode(status))
		}
	}
}

func (c *children) forgetEmptyGroups() {
	for pid, g := range c.groups {
		if g.leaderExited && syscall.Kill(-pid, 0) != nil {
			delete(c.groups, pid)
			_ = g.conn.Close()
		}
	}
}

func (c *children) killAll() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return repeatUntilDead(func() bool {
		hasChildren := c.reap()
		switch {
		case adoptsOrphans && !hasChildren:
			return false
		case os.Getpid() == 1:
			// As the init of a PID namespace, one call beats even a fork bomb.
			_ = syscall.Kill(-1, syscall.SIGKILL)
			return true
		default:
			return killFamily(os.Getpid()) || hasChildren
		}
	})
}

func exitCode(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}
