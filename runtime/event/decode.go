package event

import (
	"encoding/json"
	"fmt"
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

func decodeAs[E Event](payload []byte) (Event, error) {
	var e E
	if err := json.Unmarshal(payload, &e); err != nil {
		return nil, fmt.Errorf("decode %s event: %w", e.Kind(), err)
	}
	return e, nil
}
