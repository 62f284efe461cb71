package none

import (
	"context"
	"io/fs"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/windows"

	"rouse/fault"
	"rouse/runtime/sandbox"
	"rouse/runtime/sandbox/internal/stdio"
)

type box struct {
	listener net.Listener
	// mu keeps a command from starting while the box closes.
	mu        sync.Mutex
	open      context.Context
	markClose context.CancelFunc
	jobs      errgroup.Group
}

type process struct {
	stdio.Pipes
	cmd  *exec.Cmd
	done chan struct{}
	err  error
}

func newBox(listener net.Listener, _ sandbox.Spec) sandbox.Box {
	b := &box{listener: listener}
	b.open, b.markClose = context.WithCancel(context.Background())
	return b
}

func (b *box) Listener() net.Listener { return b.listener }

func (b *box) Start(ctx context.Context, cmd sandbox.Command) (sandbox.Process, error) {
	if err := cmd.Validate(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open.Err() != nil {
		return nil, fault.New(fault.SandboxFailed, "the sandbox is closed")
	}
	p, job, err := spawn(cmd)
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "cannot start %s: %w", cmd.Program, err)
	}
	go p.reap()
	b.jobs.Go(func() error {
		select {
		case <-ctx.Done():
		case <-b.open.Done():
		}
		return job.end()
	})
	return p, nil
}

func (b *box) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.markClose()
	_ = b.listener.Close() // Its server may have closed it already.
	if err := b.jobs.Wait(); err != nil {
		return fault.New(fault.SandboxFailed, "close the sandbox: %w", err)
	}
	return nil
}

func spawn(command sandbox.Command) (*process, job, error) {
	path, err := lookPath(command)
	if err != nil {
		return nil, 0, err
	}
	ours, theirs, err := stdio.New()
	if err != nil {
		return nil, 0, err
	}
	defer theirs.Close()
	cmd := &exec.Cmd{
		Path: path, Args: append([]string{path}, command.Args...), Dir: command.Dir,
		Env:   append([]string{}, command.Env...),
		Stdin: theirs.In, Stdout: theirs.Out, Stderr: theirs.Err,
		// Suspended, it can start no child before it is in its job.
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP},
	}
	if command.MergeStderr {
		cmd.Stderr = theirs.Out
	}
	if err := cmd.Start(); err != nil {
		ours.Close()
		return nil, 0, err
	}
	job, err := enclose(cmd.Process.Pid)
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		ours.Close()
		return nil, 0, err
	}
	return &process{Pipes: ours, cmd: cmd, done: make(chan struct{})}, job, nil
}

func lookPath(cmd sandbox.Command) (string, error) {
	if strings.ContainsAny(cmd.Program, `/\`) {
		return cmd.Program, nil
	}
	var dirs []string
	for _, entry := range cmd.Env {
		if name, value, _ := strings.Cut(entry, "="); strings.EqualFold(name, "PATH") {
			dirs = filepath.SplitList(value)
		}
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, cmd.Program)); err == nil && filepath.IsAbs(dir) {
			return path, nil
		}
	}
	return "", fs.ErrNotExist
}

func (p *process) reap() {
	defer close(p.done)
	if err := p.cmd.Wait(); p.cmd.ProcessState == nil {
		p.err = fault.New(fault.SandboxFailed, "wait for the process: %w", err)
	}
}

func (p *process) PID() int { return p.cmd.Process.Pid }

func (p *process) Wait() (int, error) {
	<-p.done
	return p.cmd.ProcessState.ExitCode(), p.err
}
