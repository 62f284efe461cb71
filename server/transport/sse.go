package transport

import (
	"context"
	"errors"
	"io"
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
	var helpers sync.WaitGroup
	helpers.Go(func() { h.keepAlive(stream.ctx, stream.comment) })
	helpers.Go(func() {
		<-stream.ctx.Done()
		stream.hurry()
	})
	err := produce(stream)
	stream.cancel()
	helpers.Wait()

	if err != nil {
		stream.next(h.errorResult(ctx, err), false)
	}
	// A stream that ends without "complete" is one that clients reconnect.
	if !errors.Is(err, errShutdown) {
		stream.write("event: complete\ndata:", nil, false)
	}
	// net/http has the end of the body still to write.
	_ = stream.control.SetWriteDeadline(time.Now().Add(closeGrace))
}

// eventStream writes whole events. A write that fails cancels ctx, and is the last.
type eventStream struct {
	ctx     context.Context
	cancel  context.CancelFunc
	control *http.ResponseController

	mu     sync.Mutex
	w      http.ResponseWriter
	broken bool

	// timing guards the write deadline, which hurry changes during a write.
	timing  sync.Mutex
	timeout time.Duration
	writing bool
}

func (s *eventStream) comment() { s.write(":", nil, false) }

func (s *eventStream) next(result []byte, more bool) { s.write("event: next\ndata: ", result, more) }

// write leaves the event in net/http's buffer if more follow.
func (s *eventStream) write(start string, data []byte, more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.broken {
		return
	}
	s.limit(true)
	defer s.limit(false)
	_, startErr := io.WriteString(s.w, start)
	_, dataErr := s.w.Write(data)
	_, endErr := io.WriteString(s.w, "\n\n")
	if errors.Join(startErr, dataErr, endErr) != nil || !more && s.control.Flush() != nil {
		s.broken = true
		s.cancel()
	}
}

// limit sets the deadline of one write, or lifts it: over HTTP/2 a deadline that passes resets even
// an idle stream. Setting it fails only on a connection that cannot be written.
func (s *eventStream) limit(writing bool) {
	s.timing.Lock()
	defer s.timing.Unlock()
	var deadline time.Time
	if s.writing = writing; writing {
		deadline = time.Now().Add(s.timeout)
	}
	_ = s.control.SetWriteDeadline(deadline)
}

// hurry cuts the time for the present write, and for later ones, to closeGrace.
func (s *eventStream) hurry() {
	s.timing.Lock()
	defer s.timing.Unlock()
	if s.timeout = min(s.timeout, closeGrace); s.writing {
		_ = s.control.SetWriteDeadline(time.Now().Add(s.timeout))
	}
}
