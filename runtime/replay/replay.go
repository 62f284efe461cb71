// Package replay rebuilds the harness's history from the events that earlier attempts have stored.
package replay

import (
	"slices"

	"github.com/google/uuid"

	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/model"
	"rouse/runtime/transcript"
)

// History is what followed a run's prompt. It has no thinking, whose signatures are not stored.
type History struct {
	// Summary stands for the turns that a compaction replaced, and Told is their steering.
	Summary string
	Told    []string
	Turns   []model.Message
	// Finished is true if the model had stopped, and was told nothing after that.
	Finished bool
}

// Add takes all the events of the next attempt, which has been closed, so that each call has a result.
// steering holds the texts of the messages that it took, by their ids.
func (h *History) Add(entries []journal.Entry, steering map[uuid.UUID]string) {
	var fold transcript.Fold
	for _, entry := range entries {
		fold.Add(entry.RunSeq, entry.Event)
	}
	segments := fold.Segments()
	// callsEnd numbers the newest result. A call that began before it is of the same answer.
	callsEnd := 0
	for _, entry := range entries {
		if len(segments) > 0 && segments[0].FromSeq == entry.RunSeq {
			switch segment := segments[0]; segment.Kind {
			case transcript.KindText:
				h.answer(model.Text{Text: segment.Text})
			case transcript.KindTool:
				h.call(segment, entry.RunSeq < callsEnd)
				callsEnd = max(callsEnd, segment.ToSeq)
			}
			segments = segments[1:]
		}
		switch e := entry.Event.(type) {
		case event.Usage:
			h.Finished = h.Finished || e.Final
		case event.Debug:
			if text, taken := steering[e.MessageID]; taken {
				h.Turns, h.Finished = append(h.Turns, model.Message{Parts: []model.Part{model.Text{Text: text}}}), false
			} else if e.Compaction != nil {
				h.compact(*e.Compaction)
			}
		}
	}
}

func (h *History) answer(part model.Part) {
	if len(h.Turns) == 0 || !h.Turns[len(h.Turns)-1].FromModel {
		h.Turns = append(h.Turns, model.Message{FromModel: true})
	}
	last := &h.Turns[len(h.Turns)-1]
	last.Parts, h.Finished = append(last.Parts, part), false
}

func (h *History) call(segment transcript.Segment, sameAnswer bool) {
	var results model.Message
	if last := len(h.Turns) - 1; sameAnswer {
		results, h.Turns = h.Turns[last], h.Turns[:last]
	}
	h.answer(model.ToolCall{ID: *segment.CallID, Name: *segment.ToolName, Arguments: string(segment.Arguments)})
	results.Parts = append(results.Parts, model.ToolResult{CallID: *segment.CallID, Output: segment.Text, IsError: segment.IsError})
	h.Turns = append(h.Turns, results)
}

func (h *History) compact(c event.Compaction) {
	kept := len(h.Turns)
	for i, message := range slices.Backward(h.Turns) {
		if slices.ContainsFunc(message.Calls(), func(call model.ToolCall) bool { return call.ID == c.FirstKeptCall }) {
			kept = i
			break
		}
	}
	for _, message := range h.Turns[:kept] {
		if said, ok := message.Parts[0].(model.Text); ok && !message.FromModel {
			h.Told = append(h.Told, said.Text)
		}
	}
	h.Summary, h.Turns = c.Summary, h.Turns[kept:]
}
