//go:build unix

package supervisor

import (
	"fmt"
	"net"
	"os"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"
)

// mainCalled keeps a binary that cannot be a supervisor from being started as one.
var mainCalled atomic.Bool

// Main must be the first call in main, and in the TestMain of any package that
// opens a box. It returns at once unless this process was started as a supervisor.
func Main() {
	if len(os.Args) != 3 || os.Args[1] != marker {
		mainCalled.Store(true)
		return
	}
	code := 0
	if err := supervise(os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "supervisor:", err)
		code = 1
	}
	// Under the race detector os.Exit would sleep for a second, and Close with it.
	syscall.Exit(code)
}

func supervise(listenAddress string) error {
	if err := closeInheritedOnExec(); err != nil {
		return err
	}
	if err := takeCharge(); err != nil {
		return err
	}
	// Signals are caught and dropped: commands would inherit an ignored one.
	signal.Notify(make(chan os.Signal, 1))
	control, err := adoptSocket(os.NewFile(controlFD, "control"))
	if err != nil {
		return fmt.Errorf("open control socket: %w", err)
	}
	if err := greet(control, listenAddress); err != nil {
		return err
	}
	children := watchChildren()
	for {
		files, err := receiveFiles(control, commandFiles)
		if err != nil {
			return children.killAll()
		}
		children.start(files[0], files[1:])
	}
}

// closeInheritedOnExec covers whatever the server's own parent left open, too.
func closeInheritedOnExec() error {
	dir, err := os.Open(descriptorDir)
	if err != nil {
		return err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil && fd >= controlFD {
			syscall.CloseOnExec(fd)
		}
	}
	return err
}

func greet(control *net.UnixConn, listenAddress string) error {
	if listenAddress == "" {
		return sendFiles(control)
	}
	listener, err := net.Listen("tcp4", listenAddress)
	if err != nil {
		return err
	}
	file, err := listener.(*net.TCPListener).File()
	_ = listener.Close()
	if err != nil {
		return err
	}
	defer file.Close()
	return sendFiles(control, file)
}
