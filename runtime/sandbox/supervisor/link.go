//go:build unix

package supervisor

import (
	"cmp"
	"context"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"rouse/fault"
)

const (
	// answerTimeout is long because starting a program on a loaded machine can be slow.
	answerTimeout = time.Minute
	exitTimeout   = 2 * killTimeout
	maxOutput     = 2048
)

// link is the server's hold on a running supervisor.
type link struct {
	control *net.UnixConn
	cmd     *exec.Cmd
	// alive ends once the supervisor has exited and what it left behind has been
	// killed. Only then may output and killErr be read.
	alive   context.Context
	output  firstBytes
	killErr error
}

func launch(ctx context.Context, launcher Launcher, inner *innerListener) (*link, error) {
	if !mainCalled.Load() {
		return nil, fault.New(fault.SandboxFailed, "this program cannot start a sandbox: it did not call supervisor.Main")
	}
	address := ""
	if inner != nil {
		address = inner.Addr().String()
	}
	l, err := startSupervisor(launcher, address)
	if err != nil {
		return nil, fault.New(fault.SandboxFailed, "the sandbox did not start: %w", err)
	}
	if err := l.awaitGreeting(ctx, inner); err != nil {
		_ = l.close()
		output := cmp.Or(l.output.String(), err.Error())
		return nil, fault.New(fault.SandboxFailed, "the sandbox did not start: %s", launcher.Explain(output))
	}
	return l, nil
}

func startSupervisor(launcher Launcher, listenAddress string) (*link, error) {
	control, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	l := &link{control: control}
	l.cmd = &exec.Cmd{
		Dir:        "/",
		Env:        []string{},
		Stderr:     &l.output,
		ExtraFiles: []*os.File{theirs},
		// Its own session keeps the server's terminal, and that terminal's signals, away.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
		WaitDelay:   time.Second,
	}
	defer func() { closeFiles(l.cmd.ExtraFiles...) }()
	if err = launcher.Prepare(l.cmd); err == nil {
		l.cmd.Args = append(l.cmd.Args, marker, listenAddress)
		err = l.run()
	}
	if err != nil {
		_ = control.Close()
		return nil, err
	}
	return l, nil
}

func (l *link) run() error {
	var markDead context.CancelFunc
	l.alive, markDead = context.WithCancel(context.Background())
	result := make(chan error)
	go func() {
		defer markDead()
		// bwrap dies with the thread that started it, so that thread must outlive it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := l.cmd.Start()
		result <- err
		if err == nil && l.cmd.Wait() != nil {
			l.killErr = repeatUntilDead(func() bool { return killFamily(l.cmd.Process.Pid) })
		}
	}()
	return <-result
}

func (l *link) awaitGreeting(ctx context.Context, inner *innerListener) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = l.control.SetReadDeadline(time.Now()) })()
	if inner == nil {
		_, err := receiveFiles(l.control, 0)
		return err
	}
	files, err := receiveFiles(l.control, 1)
	if err != nil {
		return err
	}
	return inner.adopt(files[0])
}

// wake resumes a supervisor that an unconfined agent has stopped.
func (l *link) wake() { _ = l.cmd.Process.Signal(syscall.SIGCONT) }

func (l *link) close() error {
	_ = l.control.Close()
	l.wake()
	select {
	case <-l.alive.Done():
	case <-time.After(exitTimeout):
		killFamily(l.cmd.Process.Pid)
		_ = l.cmd.Process.Kill()
		<-l.alive.Done()
	}
	if l.killErr != nil {
		return fault.New(fault.SandboxFailed, "close the sandbox: %w", l.killErr)
	}
	return nil
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), maxOutput-len(*b))]...)
	return len(p), nil
}

func (b *firstBytes) String() string {
	return strings.ToValidUTF8(strings.TrimSpace(string(*b)), "\uFFFD")
}
