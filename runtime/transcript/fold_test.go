package transcript_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/runtime/event"
	"rouse/runtime/transcript"
)

// TestMain fixes the seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func fold(events ...event.Event) *transcript.Fold {
	var f transcript.Fold
	for i, e := range events {
		f.Add(i+1, e)
	}
	return &f
}

func text(s string) event.Event { return event.Text{Text: s} }

func call(id string) event.Event {
	return event.ToolCall{CallID: id, Name: "bash", Arguments: json.RawMessage(`{}`)}
}

func discard(from, to int) event.Event { return event.Debug{Discard: &event.Range{From: from, To: to}} }

func TestEmptyFoldSaysNothing(t *testing.T) {
	f := fold(event.Usage{}, text(""), event.Debug{}, event.ToolResult{CallID: "unknown"}, event.Done{})
	assert.Empty(t, f.Segments())
	assert.Empty(t, f.Reply())
	assert.Empty(t, f.LastWords())
	assert.Empty(t, f.OpenCalls())
}

func TestEventsFoldIntoSegments(t *testing.T) {
	f := fold(
		event.Thinking{Text: "h"}, event.Thinking{Text: "m"}, text("One"), event.Usage{}, text("."),
		call("a"), call("b"),
		event.ToolResult{CallID: "b", Output: "x", IsPartial: true}, event.ToolResult{CallID: "a", Output: "1", IsPartial: true},
		event.ToolResult{CallID: "b", Output: "y", IsPartial: true}, event.ToolResult{CallID: "a", Output: "whole", IsError: true},
		event.ToolResult{CallID: "a", Output: "late", IsPartial: true},
		event.SandboxViolation{Message: "refused"}, event.Error{Message: "broke"}, text("Two."),
	)
	arguments := json.RawMessage(`{}`)
	assert.Equal(t, []transcript.Segment{
		{Kind: "THINKING", FromSeq: 1, ToSeq: 2, Text: "hm", Finished: true},
		{Kind: "TEXT", FromSeq: 3, ToSeq: 5, Text: "One.", Finished: true},
		{Kind: "TOOL", FromSeq: 6, ToSeq: 11, Text: "whole", CallID: new("a"), ToolName: new("bash"), Arguments: arguments, IsError: true, Finished: true},
		{Kind: "TOOL", FromSeq: 7, ToSeq: 10, Text: "xy", CallID: new("b"), ToolName: new("bash"), Arguments: arguments},
		{Kind: "VIOLATION", FromSeq: 13, ToSeq: 13, Text: "refused", IsError: true, Finished: true},
		{Kind: "ERROR", FromSeq: 14, ToSeq: 14, Text: "broke", IsError: true, Finished: true},
		{Kind: "TEXT", FromSeq: 15, ToSeq: 15, Text: "Two."},
	}, f.Segments())
	assert.Equal(t, "One.\n\nTwo.", f.Reply())
	assert.Equal(t, "Two.", f.LastWords())
	assert.Equal(t, []string{"b"}, f.OpenCalls())

	f.Add(16, event.Done{})
	assert.True(t, f.Segments()[6].Finished)
}

func TestDiscardRemovesOnlyTextAndThinkingInItsRange(t *testing.T) {
	f := fold(text("Kept "), event.Thinking{Text: "lost"}, text("lost"), discard(2, 3), text("whole."))
	assert.Equal(t, []transcript.Segment{{Kind: "TEXT", FromSeq: 1, ToSeq: 5, Text: "Kept whole."}}, f.Segments())

	f = fold(text("a"), text("lost"), call("c"), text("lost"), text("lost"), text("b"), discard(4, 4), discard(2, 5), discard(6, 1))
	assert.Equal(t, "a\n\nb", f.Reply())
	assert.Equal(t, []string{"c"}, f.OpenCalls())
	assert.Len(t, f.Segments(), 3)
}

func TestReplyHasOneBlankLineBetweenStretches(t *testing.T) {
	f := fold(text("One.\n\n"), call("a"), text(" \n"), call("b"), text("\n    code\n"), call("c"), text("\n"))
	assert.Equal(t, "One.\n\n    code\n", f.Reply())
	assert.Equal(t, "code", f.LastWords())
}

func TestReplyIsStorableText(t *testing.T) {
	assert.Equal(t, "a\uFFFDb\uFFFD世", fold(text("a\x00b\xff\xe4"), text("\xb8\x96")).Reply())
}

func TestLastWordsAreLimitedInCharacters(t *testing.T) {
	fits := strings.Repeat("世", 2000)
	assert.Equal(t, fits, fold(text(" "+fits+"\n")).LastWords())
	assert.Equal(t, strings.Repeat("世", 1999)+"…", fold(text(fits+"!")).LastWords())
}

func TestSplittingIntoDeltasNeverChangesTheResult(t *testing.T) {
	units := rapid.SliceOfN(rapid.SampledFrom([]string{"a", " ", "\n", "世", "🙂", "\x00", "\xff"}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		var whole, split []event.Event
		add := func(delta func(string) event.Event, s string, abandoned bool) {
			firstWhole, firstSplit := len(whole)+1, len(split)+1
			whole = append(whole, delta(s))
			for s != "" {
				cut := rapid.IntRange(0, len(s)).Draw(t, "cut")
				split, s = append(split, delta(s[:cut])), s[cut:]
			}
			if abandoned {
				whole, split = append(whole, discard(firstWhole, len(whole))), append(split, discard(firstSplit, len(split)))
			}
		}
		for range rapid.IntRange(0, 12).Draw(t, "steps") {
			delta := rapid.SampledFrom([]func(string) event.Event{
				text,
				func(s string) event.Event { return event.Thinking{Text: s} },
				func(s string) event.Event { return event.ToolResult{CallID: "c", Output: s, IsPartial: true} },
			}).Draw(t, "kind")
			add(delta, strings.Join(units.Draw(t, "text"), ""), rapid.Bool().Draw(t, "abandoned"))
			other := rapid.SampledFrom([]event.Event{event.Usage{}, call("c"), event.ToolResult{CallID: "c"}}).Draw(t, "other")
			whole, split = append(whole, other), append(split, other)
		}
		a, b := fold(whole...), fold(split...)
		require.Equal(t, unnumbered(a), unnumbered(b))
		require.Equal(t, a.Reply(), b.Reply())
		require.Equal(t, a.LastWords(), b.LastWords())
		require.True(t, utf8.ValidString(b.Reply()))
	})
}

func unnumbered(f *transcript.Fold) []transcript.Segment {
	segments := f.Segments()
	for i := range segments {
		segments[i].FromSeq, segments[i].ToSeq = 0, 0
	}
	return segments
}

func BenchmarkReplyOfAMillionEvents(b *testing.B) {
	for b.Loop() {
		var f transcript.Fold
		for seq := 1; seq < 1_000_000; seq += 3 {
			f.Add(seq, text("kept "))
			f.Add(seq+1, text("lost "))
			f.Add(seq+2, discard(seq+1, seq+1))
		}
		f.Reply()
	}
}
