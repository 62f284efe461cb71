//go:build unix

package supervisor

import (
	"context"
	"net"
	"os/exec"
	"sync"

	"rouse/fault"
	"rouse/runtime/sandbox"
)

// Launcher is how one backend starts its supervisor.
type Launcher interface {
	// Prepare sets cmd's Path and Args to run this binary; the supervisor's own
	// arguments are added after them. Files that it appends to ExtraFiles are closed for it.
	Prepare(cmd *exec.Cmd) error
	// Explain words a failed launch, given what the launched program printed.
	Explain(output string) string
}

// box starts its supervisor at the first command, so a run that starts none pays nothing.
type box struct {
	launcher Launcher
	listener net.Listener
	// inner is the listener again, when the supervisor is the one to create it.
	inner *innerListener

	open      context.Context
	markClose context.CancelFunc
	close     func() error

	launching sync.Once
	launched  chan struct{}
	link      *link
	launchErr error
}

// OnHostNetwork returns a box that owns listener, and whose processes can reach it.
func OnHostNetwork(launcher Launcher, listener net.Listener) sandbox.Box {
	return newBox(launcher, listener, nil)
}

// OnOwnNetwork returns a box whose supervisor listens on address inside its
// network namespace, and hands that socket to the server.
func OnOwnNetwork(launcher Launcher, address *net.TCPAddr) sandbox.Box {
	inner := newInnerListener(address)
	return newBox(launcher, inner, inner)
}

func newBox(launcher Launcher, listener net.Listener, inner *innerListener) *box {
	b := &box{launcher: launcher, listener: listener, inner: inner, launched: make(chan struct{})}
	b.open, b.markClose = context.WithCancel(context.Background())
	b.close = sync.OnceValue(b.shutDown)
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
	b.launching.Do(func() {
		go func() {
			defer close(b.launched)
			b.link, b.launchErr = launch(b.open, b.launcher, b.inner)
		}()
	})
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-b.launched:
	}
	if b.open.Err() != nil {
		return nil, fault.New(fault.SandboxFailed, "the sandbox is closed")
	}
	if b.launchErr != nil {
		return nil, b.launchErr
	}
	return b.link.start(ctx, cmd)
}

func (b *box) Close() error { return b.close() }

func (b *box) shutDown() error {
	b.markClose()
	b.launching.Do(func() { close(b.launched) })
	<-b.launched
	_ = b.listener.Close() // Its server may have closed it already.
	if b.link == nil {
		return nil
	}
	return b.link.close()
}
