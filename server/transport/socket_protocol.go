package transport

import (
	"encoding/json"
	"fmt"
	"strings"
)

// protocol is one subprotocol's words. A message type that it lacks is empty.
type protocol struct {
	name string

	subscribe, stop, ping, pong, terminate string // from the client
	next, keepAlive, refusal               string // from the server
}

var (
	currentProtocol = protocol{
		name:      "graphql-transport-ws",
		subscribe: "subscribe", stop: "complete", ping: "ping", pong: "pong",
		next: "next",
	}
	legacyProtocol = protocol{
		name:      "graphql-ws",
		subscribe: "start", stop: "stop", terminate: "connection_terminate",
		next: "data", keepAlive: "ka", refusal: "connection_error",
	}
	protocols = map[string]protocol{currentProtocol.name: currentProtocol, legacyProtocol.name: legacyProtocol}
)

// Message types that both protocols share.
const (
	typeInit     = "connection_init"
	typeAck      = "connection_ack"
	typeError    = "error"
	typeComplete = "complete"
)

// Close codes of graphql-transport-ws. The legacy protocol has none, and borrows them.
const (
	closeBadMessage    = 4400
	closeNotInitiated  = 4401
	closeForbidden     = 4403
	closeNoSubprotocol = 4406
	closeInitTimeout   = 4408
	closeDuplicateID   = 4409
	closeSecondInit    = 4429
)

type message struct {
	Type    string          `json:"type"`
	ID      string          `json:"id,omitempty"`
	Payload json.RawMessage `json:"payload,omitempty"`
}

func (m message) encode() []byte {
	if m.Payload != nil {
		return m.envelope().around(nil, m.Payload)
	}
	text, _ := json.Marshal(m) // strings always encode
	return text
}

// envelope is a message up to its payload, which is JSON already and needs no second pass through the encoder.
type envelope []byte

func (m message) envelope() envelope {
	text := message{Type: m.Type, ID: m.ID}.encode()
	return fmt.Appendf(nil, `%s,"payload":`, text[:len(text)-1])
}

// around appends the whole message to a buffer.
func (e envelope) around(buffer, payload []byte) []byte {
	return append(append(append(buffer, e...), payload...), '}')
}

// closure is a reason to close a socket that its client is told.
type closure struct {
	code   int
	reason string
}

func closeWith(code int, format string, args ...any) error {
	const maxReasonBytes = 123 // what a control frame leaves after the code
	reason := fmt.Sprintf(format, args...)
	return &closure{code: code, reason: strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")}
}

func (c *closure) Error() string { return c.reason }
