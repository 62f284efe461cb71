package transport

import (
	"bufio"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	maxHeldBytes = 16 << 10
	// textFrame is the first byte of a whole text message.
	textFrame = 0x81
)

// batchingConn spends one system call on messages that follow each other with no wait.
// gorilla makes one Write at a time.
type batchingConn struct {
	net.Conn
	// more promises another message. A control frame is never held.
	more     atomic.Bool
	held     []byte
	deadline time.Time
}

// SetWriteDeadline is called before every Write, mostly with the same time.
func (c *batchingConn) SetWriteDeadline(deadline time.Time) error {
	if deadline.Equal(c.deadline) {
		return nil
	}
	c.deadline = deadline
	return c.Conn.SetWriteDeadline(deadline)
}

func (c *batchingConn) Write(p []byte) (int, error) {
	if c.more.Load() && len(p) > 0 && p[0] == textFrame && len(c.held)+len(p) <= maxHeldBytes {
		c.held = append(c.held, p...)
		return len(p), nil
	}
	if c.held == nil {
		return c.Conn.Write(p)
	}
	both := net.Buffers{c.held, p}
	c.held = nil
	if _, err := both.WriteTo(c.Conn); err != nil {
		return 0, err
	}
	return len(p), nil
}

// hijacker gives gorilla a batchingConn.
type hijacker struct {
	http.ResponseWriter
	conn *batchingConn
}

func (h hijacker) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	h.conn.Conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.conn, buffers, err
}

func (h hijacker) Unwrap() http.ResponseWriter { return h.ResponseWriter }
