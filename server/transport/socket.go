package transport

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"rouse/fault"
)

// socket is one WebSocket connection. Cancelling ctx ends it and its operations,
// and the cause decides the close frame.
type socket struct {
	handler  *Handler
	conn     *websocket.Conn
	batch    batchingConn
	protocol protocol
	ctx      context.Context
	end      context.CancelCauseFunc
	workers  sync.WaitGroup

	writing  sync.Mutex
	deadline time.Time

	// The reading goroutine sets these before it starts any operation.
	token         string
	authenticated bool
	initTimer     *time.Timer

	operations *operations
}

// Sockets share their buffers, so a delivery writes to memory that is still in the processor's cache, and an idle socket holds none.
var (
	frameBuffers   sync.Pool
	messageBuffers = sync.Pool{New: func() any { return new([sharedBufferBytes]byte) }}
)

const sharedBufferBytes = 4 << 10

func (h *Handler) serveSocket(w http.ResponseWriter, r *http.Request) {
	ctx, end := context.WithCancelCause(r.Context())
	defer end(nil)
	defer h.admit(end)()

	upgrader := websocket.Upgrader{
		Subprotocols:     []string{currentProtocol.name, legacyProtocol.name},
		CheckOrigin:      h.opts.AllowOrigin,
		HandshakeTimeout: h.opts.WriteTimeout,
		Error:            h.refuseUpgrade,
		WriteBufferPool:  &frameBuffers,
	}
	s := &socket{handler: h, ctx: ctx, end: end, token: BearerToken(r), operations: newOperations()}
	var err error
	if s.conn, err = upgrader.Upgrade(hijacker{w, &s.batch}, r, nil); err != nil {
		return
	}
	var known bool
	if s.protocol, known = protocols[s.conn.Subprotocol()]; !known {
		end(closeWith(closeNoSubprotocol, "ask for the subprotocol %s or %s", currentProtocol.name, legacyProtocol.name))
	}
	s.serve()
}

func (h *Handler) refuseUpgrade(w http.ResponseWriter, r *http.Request, status int, reason error) {
	switch status {
	case http.StatusForbidden:
		reason = fault.New(fault.Forbidden, "the origin %q may not open a WebSocket here", r.Header.Get("Origin"))
	case http.StatusBadRequest, http.StatusMethodNotAllowed:
		reason = fault.New(fault.BadInput, "%w", reason)
	}
	h.refuse(w, r, status, reason)
}

func (s *socket) serve() {
	s.initTimer = time.AfterFunc(s.handler.initTimeout, func() {
		s.end(closeWith(closeInitTimeout, "Connection initialisation timeout"))
	})
	defer s.initTimer.Stop()

	hungUp := make(chan struct{})
	s.workers.Go(func() {
		defer close(hungUp)
		s.end(s.read())
		s.drain()
	})
	<-s.ctx.Done()

	if frame := closeFrame(context.Cause(s.ctx)); frame != nil {
		deadline := time.Now().Add(closeGrace)
		if s.conn.WriteControl(websocket.CloseMessage, frame, deadline) == nil {
			select {
			case <-hungUp:
			case <-time.After(time.Until(deadline)):
			}
		}
	}
	_ = s.conn.Close()
	s.workers.Wait()
}

// closeFrame returns nil if the connection is lost, or was closed by the client.
func closeFrame(cause error) []byte {
	if errors.Is(cause, errShutdown) {
		return websocket.FormatCloseMessage(websocket.CloseServiceRestart, cause.Error())
	}
	if closing, ok := errors.AsType[*closure](cause); ok {
		return websocket.FormatCloseMessage(closing.code, closing.reason)
	}
	return nil
}

// read handles messages until there is a reason to end the socket.
func (s *socket) read() error {
	s.conn.SetPongHandler(func(string) error { return s.expectLife() })
	for s.ctx.Err() == nil {
		text, err := s.readMessage()
		if err != nil {
			return err
		}
		var msg message
		if err := decodeJSON("the message", text, &msg); err != nil {
			return closeWith(closeBadMessage, "%v", err)
		}
		if err := s.handle(msg); err != nil {
			return err
		}
	}
	return s.ctx.Err()
}

// readMessage applies the size limit itself: gorilla's gives no reason and prevents draining.
func (s *socket) readMessage() ([]byte, error) {
	limit := maxInitBytes
	if s.authenticated {
		limit = maxMessageBytes
	}
	if err := s.expectLife(); err != nil {
		return nil, err
	}
	_, reader, err := s.conn.NextReader()
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	if len(text) > limit {
		return nil, closeWith(websocket.CloseMessageTooBig, "%s: the message is larger than %d KiB", fault.LimitExceeded, limit>>10)
	}
	return text, err
}

// expectLife drops a client that does not answer the next ping. No write deadline
// would notice one that has stopped reading a quiet subscription.
func (s *socket) expectLife() error {
	if !s.authenticated {
		return nil
	}
	return s.conn.SetReadDeadline(time.Now().Add(s.handler.opts.KeepAlive + s.handler.opts.WriteTimeout))
}

// drain reads up to the client's close frame. Closing with input unread resets
// the connection, and the client could lose the close code.
func (s *socket) drain() {
	for {
		if _, _, err := s.conn.NextReader(); err != nil {
			return
		}
	}
}

func (s *socket) beat() {
	// A ping that cannot be sent goes unanswered, and that ends the socket.
	_ = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(s.handler.opts.WriteTimeout))
	if s.protocol.keepAlive != "" {
		s.send(s.ctx, message{Type: s.protocol.keepAlive})
	}
}

// send blocks until msg is written, unless ctx has ended by its turn. There is
// no queue, so a client that stops reading holds one message per operation.
func (s *socket) send(ctx context.Context, msg message) { s.write(ctx, msg.encode(), false) }

// deliver is write for a result.
func (s *socket) deliver(ctx context.Context, to envelope, result []byte, more bool) {
	buffer := messageBuffers.Get().(*[sharedBufferBytes]byte)
	s.write(ctx, to.around(buffer[:0], result), more)
	messageBuffers.Put(buffer)
}

// write is send for an encoded message. With more, it may be held for the next.
func (s *socket) write(ctx context.Context, text []byte, more bool) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if ctx.Err() != nil {
		return
	}
	s.batch.more.Store(more)
	// A little slack lets one deadline, and so one timer, serve many messages.
	if timeout := s.handler.opts.WriteTimeout; time.Until(s.deadline) < timeout {
		s.deadline = time.Now().Add(timeout + timeout/32)
		_ = s.conn.SetWriteDeadline(s.deadline) // only stores the time
	}
	if err := s.conn.WriteMessage(websocket.TextMessage, text); err != nil {
		s.end(err)
	}
}
