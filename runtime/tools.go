package runtime

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"rouse/runtime/event"
	"rouse/runtime/guardrail"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
	"rouse/runtime/tool/shell"
)

// localTools returns the file and shell tools of the run's mode. Those outside it are absent.
func (e *execution) localTools(box sandbox.Box, env []string) []tool.Tool {
	dir := e.root.WorkDir()
	var tools []tool.Tool
	for _, t := range append(files.Tools(e.root.Dir, dir), shell.Tool(box, dir, env)) {
		if t.ReadOnly || e.run.Mode.Writes() {
			tools = append(tools, e.guarded(t))
		}
	}
	return tools
}

// serverTools returns the server's own tools of the run's mode, for the harness and for MCP alike.
func (e *execution) serverTools() []tool.Tool {
	tools := []tool.Tool{e.getMessagesTool()}
	if e.run.Mode.Writes() && slices.ContainsFunc(e.repos, hasRemote) {
		tools = append(tools, e.pullRequestTool())
	}
	return tools
}

func (e *execution) place() guardrail.Place {
	return guardrail.Place{Root: e.root.Dir, WorkDir: e.root.WorkDir(), Home: e.home}
}

func (e *execution) reportDeniedWrites(output string) {
	for _, line := range sandbox.DeniedWrites(output) {
		e.reportRefusal(line, true)
	}
}

// guarded puts the guardrails before a tool, and afterwards looks at what it did.
func (e *execution) guarded(t tool.Tool) tool.Tool {
	run := t.Run
	t.Run = func(ctx context.Context, arguments json.RawMessage, progress func(string)) tool.Result {
		intent := t.Intent(arguments)
		done, err := e.admit(ctx, guardrail.ForIntent(intent, e.place()), describeCall(t.Name, intent))
		if err != nil {
			return tool.Errorf("%v", err)
		}
		defer done()
		result := run(ctx, arguments, progress)
		if result.Refused != "" {
			// File tools run inside the server, so no sandbox was involved.
			_ = e.sink.Emit(event.Debug{Topic: event.TopicGuardrail, Message: "Denied: " + result.Refused})
		}
		if intent.Command != "" {
			e.reportDeniedWrites(result.Output)
		}
		if !t.ReadOnly {
			e.noticeChanges(ctx)
		}
		return result
	}
	return t
}

func describeCall(name string, intent tool.Intent) string {
	if intent.Command != "" {
		return "Run " + intent.Command
	}
	lines := []string{}
	for verb, paths := range map[string][]string{"Read ": intent.Reads, "Write ": intent.Writes, "Delete ": intent.Deletes} {
		for _, path := range paths {
			lines = append(lines, verb+path)
		}
	}
	if len(lines) == 0 {
		return "Call " + name
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
