//go:build unix

package supervisor

import (
	"context"
	"encoding/gob"
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/stdio"
)

var errLost = fault.New(fault.SandboxFailed, "the sandbox's supervisor process was killed or stopped answering")

type process struct {
	stdio.Pipes
	pid  int
	done chan struct{}
	code int
	err  error
}

func (p *process) PID() int { return p.pid }

func (p *process) Wait() (int, error) {
	<-p.done
	return p.code, p.err
}

func (l *link) start(ctx context.Context, cmd sandbox.Command) (sandbox.Process, error) {
	ours, theirs, err := stdio.New()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	conn, remote, err := socketPair()
	if err != nil {
		ours.Close()
		return nil, fault.New(fault.SandboxFailed, "start %s: %w", cmd.Program, err)
	}
	defer remote.Close()

	pid, err := l.request(ctx, cmd, conn, remote, theirs)
	if err != nil {
		ours.Close()
		_ = conn.Close()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, err
	}
	p := &process{Pipes: ours, pid: pid, done: make(chan struct{})}
	go l.follow(ctx, p, conn)
	return p, nil
}

// request returns the PID of the started command.
func (l *link) request(ctx context.Context, cmd sandbox.Command, conn *net.UnixConn, remote *os.File, pipes stdio.Pipes) (int, error) {
	// While we hold the remote end, the supervisor's death does not show as EOF.
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	defer context.AfterFunc(l.alive, cancel)()
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer keep()

	l.wake()
	_ = l.control.SetWriteDeadline(time.Now().Add(answerTimeout))
	if sendFiles(l.control, remote, pipes.In, pipes.Out, pipes.Err) != nil || gob.NewEncoder(conn).Encode(cmd) != nil {
		return 0, errLost
	}
	answer, err := readReport(conn)
	if err != nil {
		return 0, errLost
	}
	if answer.Kind != started {
		return 0, refusal(cmd, answer)
	}
	pid, err := hostPID(remote, int(answer.Value))
	if err != nil || pid <= 0 || !keep() {
		return 0, errLost
	}
	_, _ = conn.Write([]byte{0}) // A failure shows in Wait.
	return pid, nil
}

func refusal(cmd sandbox.Command, answer report) error {
	cause := syscall.Errno(answer.Value)
	switch {
	case answer.Kind == badDir:
		return fault.New(fault.SandboxFailed, "cannot enter working directory %s: %w", cmd.Dir, cause)
	case answer.Kind != badProgram:
		return errLost
	case errors.Is(cause, syscall.E2BIG):
		return fault.New(fault.LimitExceeded, "cannot start %s: %w", cmd.Program, cause)
	case errors.Is(cause, syscall.ENOENT):
		return fault.New(fault.SandboxFailed, "cannot start %s: %w; is it installed, on the run's PATH and visible in the sandbox?", cmd.Program, cause)
	default:
		return fault.New(fault.SandboxFailed, "cannot start %s: %w", cmd.Program, cause)
	}
}

// follow lasts until the process group is empty, so that ctx still kills what an exited process left in it.
func (l *link) follow(ctx context.Context, p *process, conn *net.UnixConn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() {
		_ = conn.CloseWrite()
		_ = conn.SetReadDeadline(time.Now().Add(exitTimeout))
		l.wake()
	})()
	if last, err := readReport(conn); err == nil && last.Kind == exited && last.Value >= 0 && last.Value <= 255 {
		p.code = int(last.Value)
	} else {
		p.code, p.err = -1, errLost
	}
	close(p.done)
	if p.err == nil {
		_, _ = conn.Read(make([]byte, 1))
	}
}
