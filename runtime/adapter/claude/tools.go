package claude

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"rouse/domain"
	"rouse/runtime/adapter"
)

// describe says what a call of one of the CLI's own tools would do. Its error is for the model.
func describe(request hookRequest, child adapter.Child) (call adapter.Call, err error) {
	dir := cmp.Or(request.Dir, child.Dir)
	optional := func(key string) string {
		value, _ := request.Input[key].(string)
		return value
	}
	required := func(key string) string {
		if optional(key) == "" {
			err = fmt.Errorf("%s needs %s", request.Tool, key)
		}
		return optional(key)
	}
	path := func(given string) []string { return []string{absolute(given, dir, child.Home)} }

	call.Name = request.Tool
	switch request.Tool {
	case "Bash":
		call.Intent.Command = required("command")
		if !sameDir(dir, child.Dir) {
			// The shell stays where the last command left it, and an intent starts in the working directory.
			call.Intent.Command = fmt.Sprintf("cd '%s' && { %s\n}", strings.ReplaceAll(dir, "'", `'\''`), call.Intent.Command)
		}
	case "Read":
		call.Intent.Reads = path(required("file_path"))
	case "Write", "Edit":
		call.Intent.Writes = path(required("file_path"))
	case "NotebookEdit":
		call.Intent.Writes = path(required("notebook_path"))
	case "Grep":
		call.Intent.Reads = path(optional("path"))
	case "Glob":
		// A pattern can itself lead out of the directory.
		call.Intent.Reads = []string{absolute(required("pattern"), path(optional("path"))[0], child.Home)}
	case "WebFetch":
		call.Effects, call.Summary = []domain.Effect{domain.EffectNetworkEgress}, "Fetch "+required("url")
	case "WebSearch":
		call.Effects, call.Summary = []domain.Effect{domain.EffectNetworkEgress}, "Search the web for "+required("query")
	case "Agent", "Task":
		// Each of a subagent's own calls comes to the hook.
		if optional("isolation") != "" {
			err = errors.New("a subagent works in this conversation's worktree: leave isolation out")
		}
	case "TodoWrite", "ToolSearch":
	default:
		input, _ := json.Marshal(request.Input)
		call.Effects, call.Summary = []domain.Effect{domain.EffectProcessSpawn}, fmt.Sprintf("Call %s with %s", request.Tool, input)
	}
	return call, err
}

// absolute reads a path as the CLI does.
func absolute(path, dir, home string) string {
	switch path = strings.TrimSpace(path); {
	case path == "~" || strings.HasPrefix(path, "~/"):
		return filepath.Join(home, path[1:])
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// sameDir allows for the CLI resolving the links in its working directory.
func sameDir(reported, workDir string) bool {
	resolved, _ := filepath.EvalSymlinks(workDir)
	return reported == workDir || reported == resolved
}
