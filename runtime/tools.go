package runtime

import (
	"context"
	"encoding/json"

	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
	"rouse/runtime/tool/shell"
)

// tools returns the tools of the run's mode. Those outside it are absent.
func (e *execution) tools(box sandbox.Box) []tool.Tool {
	dir := e.root.WorkDir()
	var tools []tool.Tool
	for _, t := range append(files.Tools(e.root.Dir, dir), shell.Tool(box, dir, e.environment())) {
		if t.ReadOnly {
			tools = append(tools, t)
		} else if writes(e.run.Mode) {
			tools = append(tools, e.watched(t))
		}
	}
	return tools
}

// watched looks for changes to the worktrees after each call.
func (e *execution) watched(t tool.Tool) tool.Tool {
	run := t.Run
	t.Run = func(ctx context.Context, arguments json.RawMessage, progress func(string)) tool.Result {
		defer e.noticeChanges(ctx)
		return run(ctx, arguments, progress)
	}
	return t
}
