//go:build unix

package acp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/runtime/event"
	"rouse/runtime/tool"
)

func TestUpdatesBecomeEventsWithWholeArgumentsAndOneResult(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	a.update("user_message_chunk", object{"content": text("Do it.")})
	a.update("something_new", object{"content": 1})
	a.update("agent_thought_chunk", object{"content": text("Hm.")})
	a.say("A\x00")
	for range 2 {
		a.update("tool_call", object{"toolCallId": "c1", "title": "bash", "kind": "execute", "status": "pending", "rawInput": object{}})
		a.update("tool_call_update", object{"toolCallId": "c1", "status": "in_progress"})
		a.update("tool_call_update", object{"toolCallId": "c1", "rawInput": object{"command": "ls"}})
		a.finishCall("c1", "in_progress", "a")
		a.finishCall("c1", "completed", "a b")
		a.finishCall("c1", "completed", "a b")
	}
	a.update("tool_call", object{"toolCallId": "c2", "title": "find(name: x)", "status": "failed", "rawOutput": "Nothing."})
	a.send(object{"id": 9, "method": "fs/read_text_file", "params": object{"path": "README.md"}})
	assert.EqualValues(t, -32601, a.read().Get("error.code").Int())
	a.complete()
	assert.Equal(t, []event.Event{
		event.Thinking{Text: "Hm."}, event.Text{Text: "A\uFFFD"},
		toolCall("c1", "execute", `{"command":"ls"}`), event.ToolResult{CallID: "c1", Output: "a b"},
		toolCall("c1#2", "execute", `{"command":"ls"}`), event.ToolResult{CallID: "c1#2", Output: "a b"},
		toolCall("c2", "find", `{"title":"find(name: x)"}`), event.ToolResult{CallID: "c2", Output: "Nothing.", IsError: true},
	}, c.events)
}

func TestARetriedAnswerIsDiscarded(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	a.say("Kept.")
	a.finishCall("c1", "completed", "")
	a.say("Bro")
	a.say("ken")
	a.update("agent_thought_chunk", object{"content": text("Retrying."), "_meta": object{"retry": true}})
	a.say("Whole.")
	a.complete()
	require.Len(t, c.events, 7)
	assert.Equal(t, &event.Range{From: 4, To: 5}, c.events[5].(event.Debug).Discard)
}

func TestABurstOfDeltasOutlastsASlowSink(t *testing.T) {
	c := newConversation(t)
	emitted := 0
	c.beforeEmit = func() error {
		if emitted++; emitted%100 == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		return nil
	}
	a := c.begin()
	var want []event.Event
	for i := range 5000 {
		a.say(fmt.Sprint(i))
		want = append(want, event.Text{Text: fmt.Sprint(i)})
	}
	a.complete()
	assert.True(t, assert.ObjectsAreEqual(want, c.events), "got %d events", len(c.events))
}

func TestLongLinesParseAndOutputsAreBounded(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	medium, large := strings.Repeat("m", 70_000), strings.Repeat("l", 11<<20)
	a.say(medium)
	assert.Equal(t, allowed, a.ask(object{"toolCallId": "c1", "kind": "edit", "rawInput": object{"path": "big", "content": large}}))
	a.finishCall("c1", "completed", large)
	a.answerTurn(object{"stopReason": "end_turn", "padding": large})
	require.NoError(t, a.exit())
	require.Len(t, c.events, 3)
	assert.True(t, c.events[0] == event.Text{Text: medium})
	assert.Greater(t, len(c.events[1].(event.ToolCall).Arguments), len(large))
	assert.InDelta(t, tool.MaxOutput-1000, len(c.events[2].(event.ToolResult).Output), 1000)
}
