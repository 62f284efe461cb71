package transcript

import (
	"encoding/json"
	"strings"

	"rouse/runtime/check"
)

// SegmentKind says what a segment holds.
type SegmentKind string

const (
	KindThinking  SegmentKind = "THINKING"
	KindText      SegmentKind = "TEXT"
	KindTool      SegmentKind = "TOOL"
	KindError     SegmentKind = "ERROR"
	KindViolation SegmentKind = "VIOLATION"
)

// streams reports whether segments of this kind arrive as deltas.
func (k SegmentKind) streams() bool { return k == KindThinking || k == KindText }

// Segment is a stretch of text or thinking, a tool call with its output, or one failure.
type Segment struct {
	Kind SegmentKind
	// FromSeq and ToSeq number its first and last events. Tools that ran side by side overlap.
	FromSeq, ToSeq int
	// Text is valid UTF-8 without NUL. For a tool it is the output so far, and then the final result.
	Text string
	// CallID, ToolName and Arguments are set for tools only.
	CallID, ToolName *string
	Arguments        json.RawMessage
	// IsError marks a failed tool call, an error or a violation.
	IsError bool
	// Finished is false for a call with no final result, and for a stretch that may still grow.
	Finished bool
}

// Segments returns the transcript, ordered by first event. Usage, partial tool output
// and debug events other than steering and reminders do not interrupt a stretch, so an
// answer that went on after the model's output limit reads as one.
func (f *Fold) Segments() []Segment {
	var segments []Segment
	for rest := f.kept(); len(rest) > 0; {
		e, used := rest[0], 1
		switch e.kind {
		case KindThinking, KindText:
			for used < len(rest) && rest[used].kind == e.kind {
				used++
			}
			segments = append(segments, stretch(rest[:used], used < len(rest)))
		case KindTool:
			segments = append(segments, e.call.segment(e.seq))
		case KindError, KindViolation:
			segments = append(segments, Segment{
				Kind: e.kind, FromSeq: e.seq, ToSeq: e.seq, Text: check.Storable(e.text), IsError: true, Finished: true,
			})
		}
		rest = rest[used:]
	}
	return segments
}

func stretch(deltas []entry, finished bool) Segment {
	var text strings.Builder
	for _, delta := range deltas {
		text.WriteString(delta.text)
	}
	first, last := deltas[0], deltas[len(deltas)-1]
	return Segment{Kind: first.kind, FromSeq: first.seq, ToSeq: last.seq, Text: check.Storable(text.String()), Finished: finished}
}

func (c *call) segment(seq int) Segment {
	return Segment{
		Kind: KindTool, FromSeq: seq, ToSeq: c.lastSeq, Text: check.Storable(strings.Join(c.output, "")),
		CallID: new(c.CallID), ToolName: new(c.Name), Arguments: c.Arguments, IsError: c.isError, Finished: c.finished,
	}
}
