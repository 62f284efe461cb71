package transport

import (
	"cmp"
	"context"
	"strings"

	"github.com/gorilla/websocket"

	"rouse/fault"
)

// handle acts on one message. An error ends the socket.
func (s *socket) handle(msg message) error {
	switch msg.Type {
	case "":
		return closeWith(closeBadMessage, `the message has no "type"`)
	case typeInit:
		return s.initialize(msg)
	case s.protocol.subscribe:
		return s.subscribe(msg)
	case s.protocol.stop:
		s.operations.stop(msg.ID)
	case s.protocol.ping:
		s.send(s.ctx, message{Type: s.protocol.pong, Payload: msg.Payload})
	case s.protocol.pong:
	case s.protocol.terminate:
		return closeWith(websocket.CloseNormalClosure, "")
	default:
		return closeWith(closeBadMessage, "%s has no client message %q", s.protocol.name, msg.Type)
	}
	return nil
}

func (s *socket) initialize(msg message) error {
	if s.authenticated {
		return closeWith(closeSecondInit, "Too many initialisation requests")
	}
	// The client has kept its time limit, however long a busy database takes to check its token.
	s.initTimer.Stop()
	token, err := payloadToken(msg.Payload)
	if err != nil {
		return closeWith(closeBadMessage, "%v", err)
	}
	s.token = cmp.Or(token, s.token)

	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	if _, err := s.handler.authenticate(ctx, s.token); err != nil {
		return s.turnAway(err)
	}
	s.authenticated = true
	s.send(s.ctx, message{Type: typeAck})
	if s.protocol.keepAlive != "" {
		// Legacy clients start to watch for silence at the first of these.
		s.send(s.ctx, message{Type: s.protocol.keepAlive})
	}
	s.workers.Go(func() { s.handler.keepAlive(s.ctx, s.beat) })
	return nil
}

// payloadToken finds the token in a connection_init payload, with or without "Bearer".
func payloadToken(payload []byte) (string, error) {
	if payload == nil {
		return "", nil
	}
	var params struct{ Authorization string } // matches the key in any letter case
	if err := decodeJSON("the payload", payload, &params); err != nil {
		return "", err
	}
	if token, found := cutBearer(params.Authorization); found {
		return token, nil
	}
	return strings.TrimSpace(params.Authorization), nil
}

// turnAway returns the closure for a failure to authenticate.
func (s *socket) turnAway(err error) error {
	shown := s.handler.present(s.ctx, err)
	if s.protocol.refusal != "" {
		if payload, err := encode(shown); err == nil {
			s.send(s.ctx, message{Type: s.protocol.refusal, Payload: payload})
		}
	}
	code := websocket.CloseTryAgainLater
	if fault.CodeOf(err) == fault.Unauthenticated {
		code = closeForbidden
	}
	return closeWith(code, "%v: %s", shown.Extensions["code"], shown.Message)
}

func (s *socket) subscribe(msg message) error {
	if !s.authenticated {
		return closeWith(closeNotInitiated, "Unauthorized: send %s first", typeInit)
	}
	if msg.ID == "" || len(msg.ID) > maxIDBytes {
		return closeWith(closeBadMessage, `an operation needs an "id" of 1 to %d bytes`, maxIDBytes)
	}
	req, err := requestFromJSON("the payload", msg.Payload)
	if err != nil {
		return closeWith(closeBadMessage, "%v", err)
	}
	op, err := s.operations.add(s.ctx, msg.ID)
	if fault.CodeOf(err) == fault.LimitExceeded {
		s.send(s.ctx, message{Type: typeError, ID: msg.ID, Payload: s.handler.errorList(s.ctx, err)})
		return nil
	}
	if err != nil {
		return err
	}
	s.workers.Go(func() {
		defer s.operations.finish(op)
		err := s.run(op, req)
		// The client may use the id again as soon as it hears of the end.
		s.operations.freeID(op)
		switch {
		case op.ctx.Err() != nil: // the client has stopped listening
		case err != nil:
			s.send(op.ctx, message{Type: typeError, ID: op.id, Payload: s.handler.errorList(op.ctx, err)})
		default:
			s.send(op.ctx, message{Type: typeComplete, ID: op.id})
		}
	})
	return nil
}

func (s *socket) run(op *socketOperation, req request) error {
	ctx, err := s.handler.authenticate(op.ctx, s.token)
	if err != nil {
		// Stopping an operation interrupts its authentication, which says nothing of the token.
		if op.ctx.Err() == nil && fault.CodeOf(err) != fault.RateLimited {
			s.end(s.turnAway(err))
		}
		return err
	}
	prepared, err := s.handler.prepare(ctx, req)
	if err != nil {
		return err
	}
	envelope := message{Type: s.protocol.next, ID: op.id}.envelope()
	return s.handler.execute(ctx, prepared, func() {}, func(result []byte, more bool) {
		s.deliver(op.ctx, envelope, result, more)
	})
}
