// Package transcript folds a run's events into what a person reads.
package transcript

import (
	"slices"

	"rouse/runtime/event"
)

// Fold gathers one run's events. The zero value is ready for use. Adding takes
// constant time, and each reading is linear in what was added. It is not safe for concurrent use.
type Fold struct {
	entries  []entry
	calls    []*call
	callByID map[string]*call
	discards []event.Range
	// answered numbers the last event that is known to belong to a whole answer.
	answered int
	// earlier is the text of the attempts that the run recovers.
	earlier []string
}

// entry is an event that starts a segment, adds text to one, or ends a stretch of text.
type entry struct {
	seq int
	// kind is empty if the event only ends a stretch.
	kind SegmentKind
	text string
	call *call
}

// call is a tool call and its results so far.
type call struct {
	event.ToolCall
	lastSeq           int
	output            []string
	isError, finished bool
}

// Add takes the next event. Numbers must rise.
func (f *Fold) Add(seq int, e event.Event) {
	switch e := e.(type) {
	case event.Thinking:
		f.addDelta(seq, KindThinking, e.Text)
	case event.Text:
		f.addDelta(seq, KindText, e.Text)
	case event.ToolCall:
		f.addCall(seq, e)
		f.answered = seq
	case event.Usage:
		if e.Final {
			f.answered = seq
		}
	case event.ToolResult:
		f.addResult(seq, e)
	case event.Error:
		f.entries = append(f.entries, entry{seq: seq, kind: KindError, text: e.Message})
	case event.SandboxViolation:
		f.entries = append(f.entries, entry{seq: seq, kind: KindViolation, text: e.Message})
	case event.Debug:
		if e.Discard != nil {
			f.discards = append(f.discards, *e.Discard)
		}
		if e.Topic == event.TopicSteering || e.Topic == event.TopicReminder {
			// What follows is a new answer.
			f.entries = append(f.entries, entry{seq: seq})
		}
	case event.Done:
		f.entries = append(f.entries, entry{seq: seq})
	}
}

func (f *Fold) addDelta(seq int, kind SegmentKind, text string) {
	if text != "" {
		f.entries = append(f.entries, entry{seq: seq, kind: kind, text: text})
	}
}

func (f *Fold) addCall(seq int, e event.ToolCall) {
	if f.callByID == nil {
		f.callByID = map[string]*call{}
	}
	c := &call{ToolCall: e, lastSeq: seq}
	f.callByID[e.CallID] = c
	f.calls = append(f.calls, c)
	f.entries = append(f.entries, entry{seq: seq, kind: KindTool, call: c})
}

func (f *Fold) addResult(seq int, e event.ToolResult) {
	c := f.callByID[e.CallID]
	if c == nil || c.finished {
		return
	}
	c.lastSeq = seq
	if e.IsPartial {
		c.output = append(c.output, e.Output)
		return
	}
	c.output, c.isError, c.finished = []string{e.Output}, e.IsError, true
	f.entries = append(f.entries, entry{seq: seq})
}

// OpenCalls lists the ids of the calls that have no final result, oldest first.
func (f *Fold) OpenCalls() []string {
	var ids []string
	for _, c := range f.calls {
		if !c.finished {
			ids = append(ids, c.CallID)
		}
	}
	return ids
}

// Unanswered spans the text and thinking of an answer of the harness's model that is not known to be whole, or is nil.
func (f *Fold) Unanswered() *event.Range {
	var span *event.Range
	for _, e := range f.kept() {
		if !e.kind.streams() || e.seq <= f.answered {
			continue
		}
		if span == nil {
			span = &event.Range{From: e.seq}
		}
		span.To = e.seq
	}
	return span
}

// kept returns the entries without the text and thinking that was discarded.
func (f *Fold) kept() []entry {
	ranges := slices.SortedFunc(slices.Values(f.discards), func(a, b event.Range) int { return a.From - b.From })
	kept := make([]entry, 0, len(f.entries))
	for _, e := range f.entries {
		for len(ranges) > 0 && ranges[0].To < e.seq {
			ranges = ranges[1:]
		}
		if discarded := e.kind.streams() && len(ranges) > 0 && ranges[0].From <= e.seq; !discarded {
			kept = append(kept, e)
		}
	}
	return kept
}
