package transport

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
)

// serveEvents runs one operation in graphql-sse's "distinct connections" mode.
func (h *Handler) serveEvents(ctx context.Context, w http.ResponseWriter, op *graphql.OperationContext) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if isSubscription(op) {
		defer h.admit(cancel)()
	}
	h.streamEvents(ctx, w, func(stream *eventStream) error {
		if stream.ctx.Err() != nil {
			return interruption(stream.ctx)
		}
		// The first comment carries the headers: a client that has them is subscribed.
		return h.execute(stream.ctx, op, stream.comment, stream.next)
	})
}

// streamEvents keeps an event stream alive while produce runs, and ends it with produce's error.
func (h *Handler) streamEvents(ctx context.Context, w http.ResponseWriter, produce func(*eventStream) error) {
	setContentType(w, mediaEvents)
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back

	stream := &eventStream{w: w, control: http.NewResponseController(w), timeout: h.opts.WriteTimeout}
	stream.ctx, stream.cancel = context.WithCancel(ctx)
	var beats sync.WaitGroup
	beats.Go(func() { h.keepAlive(stream.ctx, stream.comment) })
	err := produce(stream)
	stream.cancel()
	beats.Wait()

	if err != nil {
		stream.next(h.errorResult(ctx, err))
	}
	// A stream that ends without "complete" is one that clients reconnect.
	if !errors.Is(err, errShutdown) {
		stream.write([]byte("event: complete\ndata:\n\n"))
	}
	// net/http has the end of the body still to write.
	_ = stream.control.SetWriteDeadline(time.Now().Add(closeGrace))
}

// eventStream writes whole events. A write that fails cancels ctx, and is the last.
type eventStream struct {
	ctx     context.Context
	cancel  context.CancelFunc
	timeout time.Duration

	mu      sync.Mutex
	w       http.ResponseWriter
	control *http.ResponseController
	broken  bool
}

func (s *eventStream) comment() { s.write([]byte(":\n\n")) }

func (s *eventStream) next(result []byte) {
	s.write(fmt.Appendf(nil, "event: next\ndata: %s\n\n", result))
}

func (s *eventStream) write(event []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.broken {
		return
	}
	defer s.limitWrite()()
	if _, err := s.w.Write(event); err != nil || s.control.Flush() != nil {
		s.broken = true
		s.cancel()
	}
}

// limitWrite sets the deadline of one write, and cuts it to closeGrace if the
// stream is cancelled. Setting it fails only on a connection that cannot be written.
func (s *eventStream) limitWrite() (lift func()) {
	_ = s.control.SetWriteDeadline(time.Now().Add(s.timeout))
	hurried := make(chan struct{})
	stop := context.AfterFunc(s.ctx, func() {
		defer close(hurried)
		_ = s.control.SetWriteDeadline(time.Now().Add(min(s.timeout, closeGrace)))
	})
	return func() {
		if !stop() {
			<-hurried
		}
		// Over HTTP/2 a deadline that passes resets even an idle stream.
		_ = s.control.SetWriteDeadline(time.Time{})
	}
}
