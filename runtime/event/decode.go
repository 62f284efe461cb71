package event

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

var decoders = map[Kind]func([]byte) (Event, error){
	KindThinking:         decodeAs[Thinking],
	KindText:             decodeAs[Text],
	KindToolCall:         decodeAs[ToolCall],
	KindToolResult:       decodeAs[ToolResult],
	KindUsage:            decodeAs[Usage],
	KindError:            decodeAs[Error],
	KindSandboxViolation: decodeAs[SandboxViolation],
	KindDebug:            decodeAs[Debug],
	KindDone:             decodeAs[Done],
}

// Decode is the inverse of json.Marshal. It ignores fields that it does not
// know, so a server can read what a newer one stored.
func Decode(kind Kind, payload []byte) (Event, error) {
	decode, ok := decoders[kind]
	if !ok {
		return nil, fmt.Errorf("unknown event kind %q", kind)
	}
	return decode(payload)
}

// AsDecoded returns what Decode makes of e's payload. It spares the commonest events the work.
func AsDecoded(e Event, payload []byte) (Event, error) {
	switch delta := e.(type) {
	case Text:
		if utf8.ValidString(delta.Text) {
			return e, nil
		}
	case Thinking:
		if utf8.ValidString(delta.Text) {
			return e, nil
		}
	}
	return Decode(e.Kind(), payload)
}

func decodeAs[E Event](payload []byte) (Event, error) {
	var e E
	if err := json.Unmarshal(payload, &e); err != nil {
		return nil, fmt.Errorf("decode %s event: %w", e.Kind(), err)
	}
	return e, nil
}
