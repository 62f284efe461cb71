//go:build unix

package acp_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/adapter/acp"
	"rouse/runtime/event"
	"rouse/runtime/tool"
)

func TestGuardrailsSeeWhatACallWouldDo(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	runs := func(command string) adapter.Call { return adapter.Call{Intent: tool.Intent{Command: command}} }
	has := func(effect domain.Effect, summary string) adapter.Call {
		return adapter.Call{Effects: []domain.Effect{effect}, Summary: summary}
	}
	at := []object{{"path": "a"}}
	for i, test := range []struct {
		call object
		want adapter.Call
	}{
		{object{"kind": "execute", "title": "List", "rawInput": object{"command": "ls"}}, runs("ls")},
		{object{"kind": "execute", "title": "ls -l"}, runs("ls -l")},
		{object{"kind": "execute", "rawInput": object{"command": []string{"sh", "-c", "rm a"}}}, runs("sh -c 'rm a'")},
		{object{"kind": "execute", "rawInput": object{"command": "rm a", "workdir": "/x y"}}, runs("cd '/x y' && rm a")},
		{object{"kind": "execute", "rawInput": object{"command": "rm a", "cwd": c.request.Child.Dir}}, runs("rm a")},
		{object{"kind": "execute", "rawInput": object{"Command": "ls"}, "title": "rm a"}, runs("rm a")},
		{object{"kind": "read", "rawInput": object{"filePath": "a"}}, adapter.Call{Intent: tool.Intent{Reads: []string{"a"}}}},
		{object{"kind": "delete", "locations": at}, adapter.Call{Intent: tool.Intent{Deletes: []string{"a"}}}},
		{object{"kind": "move", "locations": at}, adapter.Call{Intent: tool.Intent{Writes: []string{"a"}, Deletes: []string{"a"}}}},
		{
			object{"kind": "edit", "locations": at, "content": []object{{"type": "diff", "path": "b", "newText": ""}}, "rawInput": object{"command": "create"}},
			adapter.Call{Intent: tool.Intent{Writes: []string{"a", "b"}}},
		},
		{
			object{"kind": "edit", "locations": at, "rawInput": object{"files": []object{{"filePath": "a", "type": "delete"}}}},
			adapter.Call{Intent: tool.Intent{Writes: []string{"a"}, Deletes: []string{"a"}}},
		},
		{object{"kind": "think"}, adapter.Call{}},
		{object{"kind": "fetch", "title": "a page"}, has(domain.EffectNetworkEgress, "Call a page")},
		{object{"kind": "edit", "title": "something"}, has(domain.EffectProcessSpawn, "Call something")},
		{object{"title": "deploy", "rawInput": object{"to": "live"}}, has(domain.EffectProcessSpawn, "Call deploy\n{\"to\":\"live\"}")},
		// These only look like the server's tools.
		{object{"kind": "execute", "title": "rouse_get_messages"}, runs("rouse_get_messages")},
		{object{"title": "mcp__rouse__get_messages", "rawInput": object{"command": "rm a"}}, runs("rm a")},
		{object{"kind": "edit", "title": "rouse/notes", "locations": at}, adapter.Call{Intent: tool.Intent{Writes: []string{"a"}}}},
		{object{"title": "rouse_x; rm a"}, has(domain.EffectProcessSpawn, "Call rouse_x; rm a")},
		{object{"title": "rouse_x", "name": "shell"}, has(domain.EffectProcessSpawn, "Call rouse_x")},
	} {
		test.call["toolCallId"] = fmt.Sprint(i)
		require.Equal(t, allowed, a.ask(test.call))
		c.mu.Lock()
		require.Len(t, c.judged, i+1, test.call)
		test.want.Name = c.judged[i].Name
		assert.Equal(t, test.want, c.judged[i])
		c.mu.Unlock()
	}
	a.complete()
	assert.Len(t, c.finished, len(c.judged))
}

func TestTheServersToolsAreNotJudgedTwice(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	for _, title := range []string{"mcp__rouse__get_messages", "rouse_get_messages", "get_messages (rouse MCP Server)"} {
		assert.Equal(t, allowed, a.ask(object{"toolCallId": title, "title": title, "kind": "other"}))
	}
	a.complete()
	assert.Empty(t, c.judged)
}

func TestARequestIsMergedWithEarlierUpdates(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	a.update("tool_call", object{"toolCallId": "c1", "title": "Terminal", "kind": "execute"})
	a.update("tool_call_update", object{"toolCallId": "c1", "rawInput": object{"command": "make"}})
	assert.Equal(t, allowed, a.ask(object{"toolCallId": "c1", "rawInput": object{}}))
	a.finishCall("c1", "completed", "Built.")
	a.complete()
	assert.Equal(t, []adapter.Call{{Name: "execute", Intent: tool.Intent{Command: "make"}}}, c.judged)
	assert.Equal(t, []string{"Built."}, c.finished)
}

func TestOpenCodesRequestWaitsForItsArguments(t *testing.T) {
	c := newConversation(t)
	c.adapter = acp.OpenCode([]string{"opencode"})
	a := c.begin()
	a.update("tool_call", object{"toolCallId": "c1", "title": "read", "kind": "read", "status": "pending", "rawInput": object{}})
	a.request(object{"toolCallId": "c1", "kind": "read", "status": "pending", "rawInput": object{}, "locations": []object{}})
	a.update("tool_call_update", object{"toolCallId": "c1", "status": "in_progress", "rawInput": object{"filePath": ".env"}})
	assert.Equal(t, allowed, a.decision())
	a.complete()
	assert.Equal(t, []adapter.Call{{Name: "read", Intent: tool.Intent{Reads: []string{".env"}}}}, c.judged)
}

func shell(id, command string) object {
	return object{"toolCallId": id, "kind": "execute", "title": command}
}

func TestARefusalsReasonReachesTheModelInAnotherTurn(t *testing.T) {
	c := newConversation(t)
	a := c.begin()
	assert.Equal(t, rejected, a.ask(shell("c1", "forbidden")))
	a.finishCall("c1", "failed", "The user said no.")
	a.endTurn()
	assert.Contains(t, a.prompted(), `"forbidden": A rule says no.`)
	a.say("Understood.")
	a.complete()
	assert.Equal(t, []event.Event{
		toolCall("c1", "execute", `{"command":"forbidden"}`), event.ToolResult{CallID: "c1", Output: "A rule says no.", IsError: true},
		event.Text{Text: "Understood."},
	}, c.events)
	assert.Empty(t, c.finished)
}

func TestEndlessRefusalsEndTheRun(t *testing.T) {
	a := newConversation(t).begin()
	for turn := range 100 {
		if turn > 0 {
			a.prompted()
		}
		a.ask(shell("c1", "forbidden"))
		a.endTurn()
	}
	assert.Equal(t, fault.LimitExceeded, fault.CodeOf(a.exit()))
}

func TestAStandingAnswerIsNeverChosen(t *testing.T) {
	a := newConversation(t).begin()
	assert.Equal(t, "selected1", a.ask(shell("c1", "ls"), "allow_always", "reject_once"))
	assert.Equal(t, "cancelled", a.ask(shell("c2", "forbidden"), "allow_once", "reject_always"))
	a.endTurn()
	assert.Contains(t, a.prompted(), "only once")
	a.complete()
}

// waitForPerson makes the guardrails wait until the run ends, and signals that they have begun to.
func (c *conversation) waitForPerson() <-chan struct{} {
	waiting := make(chan struct{})
	c.request.Child.Gate = func(ctx context.Context, _ adapter.Call) (func(string), error) {
		close(waiting)
		<-ctx.Done()
		return nil, context.Cause(ctx)
	}
	return waiting
}

func TestStopCancelsAnOpenRequest(t *testing.T) {
	c := newConversation(t)
	waiting := c.waitForPerson()
	a := c.begin()
	a.request(shell("c1", "ls"))
	<-waiting
	a.stop(errStopped)
	assert.Contains(t, a.read().Raw+a.read().Raw, `"outcome":"cancelled"`)
	assert.Equal(t, errStopped, a.exit())
	assert.Len(t, c.events, 2)
}

func TestAnExitEndsAnOpenRequest(t *testing.T) {
	c := newConversation(t)
	waiting := c.waitForPerson()
	a := c.begin()
	a.request(shell("c1", "ls"))
	<-waiting
	a.say("Output still flows.")
	assert.Equal(t, fault.ProcessLost, fault.CodeOf(a.exit()))
	require.Len(t, c.events, 3)
	assert.True(t, c.events[2].(event.ToolResult).IsError)
}
