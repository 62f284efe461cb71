package redact

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"rouse/runtime/event"
)

// maxChanceBytes is the longest start of a secret that is taken for chance when the
// agent turns to something else. Such a tail goes out first, to keep events in order.
const maxChanceBytes = 3

// Sink redacts every event on its way to next.
//
// Text, thinking and each call's partial output are separate streams. The end of a piece is
// held back while it could be the start of a secret, until the stream's next piece, the
// call's final result, Done or Sync. If the rest of the secret follows a Sync, that rest is redacted.
func (s *Secrets) Sink(next event.Sink) event.Sink {
	return &sink{secrets: s, next: next}
}

// LiveSink is Sink for a stream that people watch. A tail that is short enough to be chance also goes
// out once nothing has followed it for pause, so that a waiting agent's last word is not shown cut.
func (s *Secrets) LiveSink(next event.Sink, pause time.Duration) event.Sink {
	return &sink{secrets: s, next: next, pause: pause}
}

type sink struct {
	pause   time.Duration
	secrets *Secrets
	next    event.Sink

	mu sync.Mutex
	// open has the streams with a tail, in the order of their last pieces.
	open []openStream
	err  error
	idle *time.Timer
}

type openStream struct {
	source
	stream
}

// source tells the streams apart.
type source struct {
	kind   event.Kind
	callID string
}

func (s source) piece(text string) event.Event {
	switch s.kind {
	case event.KindText:
		return event.Text{Text: text}
	case event.KindThinking:
		return event.Thinking{Text: text}
	}
	return event.ToolResult{CallID: s.callID, Output: text, IsPartial: true}
}

func (s *sink) Emit(e event.Event) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	clean := s.secrets.String
	switch e := e.(type) {
	case event.Text:
		s.turnTo(e.Kind())
		s.write(source{kind: e.Kind()}, e.Text)
	case event.Thinking:
		s.turnTo(e.Kind())
		s.write(source{kind: e.Kind()}, e.Text)
	case event.ToolCall:
		s.turnTo(e.Kind())
		e.CallID, e.Name, e.Arguments = clean(e.CallID), clean(e.Name), s.secrets.document(e.Arguments)
		s.pass(e)
	case event.ToolResult:
		s.result(e)
	case event.Error:
		s.turnTo(e.Kind())
		e.Message, e.Code = clean(e.Message), clean(e.Code)
		s.pass(e)
	case event.Usage:
		if e.Final {
			s.flushAll()
		}
		e.Model = clean(e.Model)
		s.pass(e)
	case event.SandboxViolation:
		e.Message = clean(e.Message)
		s.pass(e)
	case event.Debug:
		e.Message = clean(e.Message)
		if c := e.Compaction; c != nil {
			e.Compaction = &event.Compaction{Summary: clean(c.Summary), FirstKeptCall: clean(c.FirstKeptCall)}
		}
		s.pass(e)
	case event.Done:
		s.flushAll()
		s.pass(e)
	default:
		s.err = fmt.Errorf("no way to redact an event of type %T", e)
	}
	return s.err
}

func (s *sink) Sync() (int, error) {
	s.mu.Lock()
	s.flushAll()
	err := s.err
	s.mu.Unlock()
	if err != nil {
		return 0, err
	}
	last, err := s.next.Sync()
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.err = err
	}
	return last, err
}

func (s *sink) result(e event.ToolResult) {
	e.CallID = s.secrets.String(e.CallID)
	from := source{e.Kind(), e.CallID}
	if e.IsPartial {
		s.write(from, e.Output)
		return
	}
	s.turnTo(e.Kind())
	ended := s.take(from)
	s.flush(&ended)
	e.Output = s.secrets.String(e.Output)
	s.pass(e)
}

func (s *sink) write(from source, piece string) {
	o := s.take(from)
	if text := o.write(s.secrets.matcher.Load(), piece, false); text != "" {
		s.pass(from.piece(text))
	}
	if o.tail != "" {
		s.open = append(s.open, o)
	}
	if s.pause == 0 || o.held() == 0 {
		return
	}
	if s.idle == nil {
		s.idle = time.AfterFunc(s.pause, s.releaseChanceTails)
	} else {
		s.idle.Reset(s.pause)
	}
}

// releaseChanceTails finds nothing held after a Sync, so it never emits after a run's end.
func (s *sink) releaseChanceTails() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, o := range s.open {
		if o.held() <= maxChanceBytes {
			s.flush(&s.open[i])
		}
	}
}

// take removes a stream from the open ones, or starts it.
func (s *sink) take(from source) openStream {
	for i, o := range s.open {
		if o.source == from {
			s.open = slices.Delete(s.open, i, i+1)
			return o
		}
	}
	return openStream{source: from}
}

func (s *sink) turnTo(kind event.Kind) {
	for i, o := range s.open {
		if o.kind != kind && o.kind != event.KindToolResult && o.held() <= maxChanceBytes {
			s.flush(&s.open[i])
		}
	}
}

func (s *sink) flushAll() {
	for i := range s.open {
		s.flush(&s.open[i])
	}
}

func (s *sink) flush(o *openStream) {
	if o.held() > 0 {
		s.pass(o.piece(o.write(s.secrets.matcher.Load(), "", true)))
	}
}

func (s *sink) pass(e event.Event) {
	if s.err == nil {
		s.err = s.next.Emit(e)
	}
}
