package event_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/event"
)

func TestEveryEventKeepsItsStoredForm(t *testing.T) {
	for payload, e := range map[string]event.Event{
		`{"text":"hm"}`:       event.Thinking{Text: "hm"},
		`{"text":"é\u0000世"}`: event.Text{Text: "é\x00世"},
		`{"callID":"c","name":"read","arguments":{"n":12345678901234567890}}`: event.ToolCall{
			CallID: "c", Name: "read", Arguments: json.RawMessage(`{"n":12345678901234567890}`),
		},
		`{"callID":"c","output":"o","isError":true,"isPartial":true}`: event.ToolResult{CallID: "c", Output: "o", IsError: true, IsPartial: true},
		`{"model":"m","usage":{"inputTokens":1,"outputTokens":2,"cacheReadTokens":3,"cacheWriteTokens":4,"costMicros":5,"priced":true}}`: event.Usage{
			Model: "m",
			Usage: domain.Usage{Tokens: domain.Tokens{InputTokens: 1, OutputTokens: 2, CacheReadTokens: 3, CacheWriteTokens: 4}, CostMicros: 5, Priced: true},
		},
		`{"message":"m","code":"STOPPED"}`: event.Error{Message: "m", Code: "STOPPED"},
		`{"message":"m","inferred":true}`:  event.SandboxViolation{Message: "m", Inferred: true},
		`{"kind":"attempt_abandoned","message":"m","discard":{"from":2,"to":3}}`: event.Debug{
			Topic: event.TopicAttemptAbandoned, Message: "m", Discard: &event.Range{From: 2, To: 3},
		},
		`{"status":"COMPLETED"}`: event.Done{Status: domain.RunCompleted},
	} {
		stored, err := json.Marshal(e)
		require.NoError(t, err)
		assert.Equal(t, payload, string(stored))
		decoded, err := event.Decode(e.Kind(), stored)
		require.NoError(t, err)
		assert.Equal(t, e, decoded)
	}
}

func TestDecodeIgnoresNewerFields(t *testing.T) {
	decoded, err := event.Decode(event.KindText, []byte(`{"text":"a","later":1}`))
	require.NoError(t, err)
	assert.Equal(t, event.Text{Text: "a"}, decoded)
}

func TestDecodeRefusesUnknownKindsAndDamagedPayloads(t *testing.T) {
	_, err := event.Decode("song", []byte(`{}`))
	assert.ErrorContains(t, err, `"song"`)
	for _, payload := range []string{``, `{"text":`, `{"text":1}`} {
		_, err := event.Decode(event.KindText, []byte(payload))
		assert.ErrorContains(t, err, "decode text event", payload)
	}
}
