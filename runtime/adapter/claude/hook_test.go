package claude

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/guardrail"
	"rouse/runtime/tool"
)

func TestACallIsRecordedBeforeItIsJudgedAndItsOutputIsBounded(t *testing.T) {
	w := newWorld(t)
	var recorded []event.Event
	var outputs []string
	w.req.Child.Gate = func(context.Context, adapter.Call) (func(string), error) {
		recorded = w.emitted()
		return func(output string) { outputs = append(outputs, output) }, nil
	}
	c := w.start()
	decision := make(chan string)
	go func() { decision <- c.decide("c1", "Bash") }()
	c.print(calling("c1", "Bash", strings.Repeat("c", maxArguments)))
	require.Equal(t, "allow", <-decision)
	assert.Equal(t, "deny", c.decide("c1", "Bash"), "a call is judged once")

	output := strings.Repeat("o", 1<<20)
	require.NoError(t, c.end(answered("c1", output, false), answered("c1", "again", false), answered("unknown", "stray", false), success))
	require.Len(t, recorded, 1)
	arguments := recorded[0].(event.ToolCall).Arguments
	assert.True(t, json.Valid(arguments))
	assert.Less(t, len(arguments), maxArguments)
	assert.Equal(t, []string{tool.Cut(output)}, outputs)
	assert.Equal(t, []event.Event{event.ToolResult{CallID: "c1", Output: tool.Cut(output)}}, c.emitted()[1:])
}

func TestTheHookDeniesWhatTheGateRefusesOrItCannotRead(t *testing.T) {
	w := newWorld(t)
	w.req.Child.Gate = func(context.Context, adapter.Call) (func(string), error) { return nil, errors.New("not today") }
	c := w.start()
	c.print(calling("c1", "Bash", "ls"), calling("c2", "mcp__rouse__get_messages", ""), calling("c3", "mcp__rouser__x", ""))
	assert.JSONEq(t, `{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"not today"}`, c.ask(asking("c1", "Bash")).Raw)
	assert.Equal(t, "allow", c.decide("c2", "mcp__rouse__get_messages"))
	assert.Equal(t, "deny", c.decide("c3", "mcp__rouser__x"))
	assert.Equal(t, "deny", c.ask("{").Get("permissionDecision").Str)
	require.NoError(t, c.end(success))
	assert.Equal(t, "deny", c.decide("never-printed", "mcp__rouse__get_messages"))
}

func TestACallThatRanUnjudgedEndsTheRun(t *testing.T) {
	err := newWorld(t).start().end(calling("c1", "Bash", "ls"), answered("c1", "README.md", false), success)
	assert.Equal(t, fault.AdapterProtocol, fault.CodeOf(err))
}

func TestACrashEndsEveryOpenCall(t *testing.T) {
	w := newWorld(t)
	waiting, done := make(chan struct{}), 0
	w.req.Child.Gate = func(ctx context.Context, call adapter.Call) (func(string), error) {
		if call.Name == "Bash" {
			return func(string) { done++ }, nil
		}
		close(waiting)
		<-ctx.Done()
		return nil, ctx.Err()
	}
	c := w.start()
	c.print(calling("running", "Bash", "ls"), inSubagent(calling("asking", "Novel", "")))
	require.Equal(t, "allow", c.decide("running", "Bash"))
	decision := make(chan string)
	go func() { decision <- c.decide("asking", "Novel") }()
	<-waiting
	assert.Equal(t, fault.ProcessLost, fault.CodeOf(c.end()))
	assert.Equal(t, "deny", <-decision)
	assert.Equal(t, 1, done)
	const output = "The run ended before this call did."
	assert.Equal(t, []event.Event{
		event.ToolResult{CallID: "running", Output: output, IsError: true}, event.ToolResult{CallID: "asking", Output: output, IsError: true},
	}, c.emitted()[2:])
}

var place = adapter.Child{Dir: "/srv/app", Home: "/srv/home"}

func TestEachToolIsDescribedByWhatItDoes(t *testing.T) {
	reads := func(path string) adapter.Call { return adapter.Call{Intent: tool.Intent{Reads: []string{path}}} }
	writes := func(path string) adapter.Call { return adapter.Call{Intent: tool.Intent{Writes: []string{path}}} }
	effect := func(e domain.Effect, summary string) adapter.Call {
		return adapter.Call{Effects: []domain.Effect{e}, Summary: summary}
	}
	for _, test := range []struct {
		tool, dir string
		input     object
		want      adapter.Call
	}{
		{"Bash", "/srv/app", object{"command": "rm x", "Command": "ls"}, adapter.Call{Intent: tool.Intent{Command: "rm x"}}},
		{"Read", "/srv/app/sub", object{"file_path": "../.env"}, reads("/srv/app/.env")},
		{"Read", "", object{"file_path": " ~/.ssh/id "}, reads("/srv/home/.ssh/id")},
		{"Write", "", object{"file_path": "/etc/x"}, writes("/etc/x")},
		{"Edit", "", object{"file_path": "a"}, writes("/srv/app/a")},
		{"NotebookEdit", "", object{"notebook_path": "a.ipynb"}, writes("/srv/app/a.ipynb")},
		{"Grep", "/srv/app/sub", object{"pattern": "x"}, reads("/srv/app/sub")},
		{"Glob", "", object{"pattern": "*.go", "path": "sub"}, reads("/srv/app/sub/*.go")},
		{"Glob", "", object{"pattern": "/etc/*"}, reads("/etc/*")},
		{"WebFetch", "", object{"url": "https://docs.example"}, effect(domain.EffectNetworkEgress, "Fetch https://docs.example")},
		{"WebSearch", "", object{"query": "go"}, effect(domain.EffectNetworkEgress, "Search the web for go")},
		{"Agent", "", object{"prompt": "look"}, adapter.Call{}},
		{"Novel", "", object{"a": 1}, effect(domain.EffectProcessSpawn, `Call Novel with {"a":1}`)},
	} {
		call, err := describe(hookRequest{Tool: test.tool, Dir: test.dir, Input: test.input}, place)
		require.NoError(t, err)
		test.want.Name = test.tool
		assert.Equal(t, test.want, call)
	}
}

func TestACallThatCannotBeDescribedIsRefused(t *testing.T) {
	for name, input := range map[string]object{"Bash": {"command": 7}, "Write": {"path": "x"}, "Agent": {"isolation": "worktree"}} {
		_, err := describe(hookRequest{Tool: name, Input: input}, place)
		assert.Error(t, err, name)
	}
}

func TestACommandIsJudgedWhereTheShellIs(t *testing.T) {
	for _, test := range []struct {
		dir, command string
		want         domain.Decision
	}{
		{"/srv/app", "touch ../x", domain.Deny},
		{"/srv/app/it's here", "true; touch ../x # comment", domain.Allow},
		{"/etc", "touch x", domain.Deny},
		{"/etc", "true & touch x", domain.Deny},
	} {
		call, err := describe(hookRequest{Tool: "Bash", Dir: test.dir, Input: object{"command": test.command}}, place)
		require.NoError(t, err)
		action := guardrail.ForIntent(call.Intent, guardrail.Place{Root: place.Dir, WorkDir: place.Dir, Home: place.Home})
		assert.Equal(t, test.want, guardrail.Policy{}.Judge(action).Decision, call.Intent.Command)
	}
}
