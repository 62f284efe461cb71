package replay

import (
	"encoding/json"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/model"
)

func TestACompactionReplacesOlderTurnsAndKeepsTheirSteering(t *testing.T) {
	steer := uuid.New()
	var entries []journal.Entry
	for i, e := range []event.Event{
		event.ToolCall{CallID: "old", Name: "read", Arguments: json.RawMessage("{}")},
		event.ToolResult{CallID: "old"},
		event.Debug{Topic: event.TopicSteering, MessageID: steer},
		event.Text{Text: "Abandoned."},
		event.Debug{Topic: event.TopicAttemptAbandoned, Discard: &event.Range{From: 4, To: 4}},
		event.ToolCall{CallID: "new", Name: "read", Arguments: json.RawMessage("{}")},
		event.ToolResult{CallID: "new", Output: "text"},
		event.Debug{Topic: event.TopicCompaction, Compaction: &event.Compaction{Summary: "Notes.", FirstKeptCall: "new"}},
	} {
		entries = append(entries, journal.Entry{RunSeq: i + 1, Event: e})
	}
	var got History
	got.Add(entries, map[uuid.UUID]string{steer: "Be brief."})
	assert.Equal(t, History{Summary: "Notes.", Told: []string{"Be brief."}, Turns: []model.Message{
		{FromModel: true, Parts: []model.Part{model.ToolCall{ID: "new", Name: "read", Arguments: "{}"}}},
		{Parts: []model.Part{model.ToolResult{CallID: "new", Output: "text"}}},
	}}, got)
}
