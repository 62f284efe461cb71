//go:build unix

package supervisor

import (
	"net"
	"os"
	"sync"
)

// innerListener has its address from the start, and its socket once the supervisor runs.
type innerListener struct {
	address *net.TCPAddr
	settle  sync.Once
	settled chan struct{}
	socket  net.Listener // Stays nil if Close came first.
}

func newInnerListener(address *net.TCPAddr) *innerListener {
	return &innerListener{address: address, settled: make(chan struct{})}
}

func (l *innerListener) adopt(file *os.File) error {
	defer file.Close()
	socket, err := net.FileListener(file)
	if err != nil {
		return err
	}
	l.settle.Do(func() {
		l.socket = socket
		close(l.settled)
	})
	if l.socket == nil {
		return socket.Close()
	}
	return nil
}

func (l *innerListener) Addr() net.Addr { return l.address }

func (l *innerListener) Accept() (net.Conn, error) {
	<-l.settled
	if l.socket == nil {
		return nil, net.ErrClosed
	}
	return l.socket.Accept()
}

func (l *innerListener) Close() error {
	l.settle.Do(func() { close(l.settled) })
	if l.socket == nil {
		return nil
	}
	return l.socket.Close()
}
