package gateway

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// halfOpenTimeout frees a tunnel whose host never reacts to the client's end of input.
const halfOpenTimeout = 5 * time.Minute

// tunnelConn is the client's side of a CONNECT, starting with what it sent before the answer.
type tunnelConn struct {
	net.Conn
	buffered io.Reader
}

func (c tunnelConn) Read(p []byte) (int, error) { return c.buffered.Read(p) }

func acceptTunnel(w http.ResponseWriter) (net.Conn, error) {
	conn, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n"); err != nil {
		conn.Close()
		return nil, err
	}
	return tunnelConn{conn, io.MultiReader(io.LimitReader(buffer, int64(buffer.Reader.Buffered())), conn)}, nil
}

// splice copies both ways until the host has finished or ctx ends, and closes both connections.
func splice(ctx context.Context, client, host net.Conn) {
	cut := func() {
		client.Close()
		host.Close()
	}
	defer context.AfterFunc(ctx, cut)()
	var sending sync.WaitGroup
	sending.Go(func() {
		_, err := io.Copy(host, client)
		if half, ok := host.(interface{ CloseWrite() error }); ok && err == nil && half.CloseWrite() == nil {
			_ = host.SetReadDeadline(time.Now().Add(halfOpenTimeout))
		} else {
			host.Close()
		}
	})
	_, _ = io.Copy(client, host)
	cut()
	sending.Wait()
}

// loopListener hands the gateway the tunnels that lead to itself. It cannot dial its own address,
// which means something else outside the box.
type loopListener struct {
	addr    net.Addr
	tunnels chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func newLoopListener(addr net.Addr) *loopListener {
	return &loopListener{addr: addr, tunnels: make(chan net.Conn), closed: make(chan struct{})}
}

func (l *loopListener) adopt(w http.ResponseWriter) {
	conn, err := acceptTunnel(w)
	if err != nil {
		return
	}
	select {
	case l.tunnels <- conn:
	case <-l.closed:
		conn.Close()
	}
}

func (l *loopListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.tunnels:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *loopListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *loopListener) Addr() net.Addr { return l.addr }
