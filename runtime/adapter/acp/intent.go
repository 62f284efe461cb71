package acp

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
	"mvdan.cc/sh/v3/syntax"

	"rouse/domain"
	"rouse/runtime/adapter"
	"rouse/runtime/tool"
)

// serverTool matches the ways in which agents name a tool of the server's.
var serverTool = regexp.MustCompile(`^(?:(?:mcp__` + adapter.MCPName + `__|(?:mcp_)?` + adapter.MCPName + `[_./])\w+|\w+ \(` + adapter.MCPName + ` MCP Server\))$`)

// isServerTool looks beyond the title, which the model writes for a command or a file.
func (c *call) isServerTool() bool {
	return cmp.Or(c.kind, sdk.ToolKindOther) == sdk.ToolKindOther && c.command() == "" && serverTool.MatchString(cmp.Or(c.name, c.title))
}

// describe puts a call in the guardrails' terms. One that it cannot see into counts as starting a program.
func (c *call) describe(dir string) adapter.Call {
	described := adapter.Call{Name: c.toolName()}
	effect, paths := domain.EffectProcessSpawn, c.paths()
	switch kind := c.kind; {
	case c.command() != "":
		described.Intent.Command = c.command()
		fields := c.fields()
		if workdir := cmp.Or(textAt(fields, "workdir"), textAt(fields, "cwd"), "."); workdir != "." && workdir != dir {
			described.Intent.Command = "cd " + quote(workdir) + " && " + described.Intent.Command
		}
		return described
	case kind == sdk.ToolKindThink:
		return described
	case kind == sdk.ToolKindRead || kind == sdk.ToolKindSearch:
		described.Intent.Reads = paths
		return described
	case kind == sdk.ToolKindFetch:
		effect = domain.EffectNetworkEgress
	case len(paths) == 0:
	case kind == sdk.ToolKindEdit:
		described.Intent = tool.Intent{Writes: paths, Deletes: c.patchDeletes()}
		return described
	case kind == sdk.ToolKindDelete:
		described.Intent.Deletes = paths
		return described
	case kind == sdk.ToolKindMove:
		// The protocol does not say which path is the source.
		described.Intent = tool.Intent{Writes: paths, Deletes: paths}
		return described
	}
	described.Effects = []domain.Effect{effect}
	described.Summary = strings.TrimSpace("Call " + cmp.Or(c.title, described.Name) + "\n" + string(c.input))
	return described
}

// fields keeps the case of each key, where decoding into a struct would let "Command" hide "command".
func (c *call) fields() (fields map[string]any) {
	_ = json.Unmarshal(c.input, &fields) // Input of another shape has no fields.
	return fields
}

// command is the shell command that the call would run, if any.
func (c *call) command() string {
	// Editing tools have commands too, such as "create".
	if kind := cmp.Or(c.kind, sdk.ToolKindOther); kind != sdk.ToolKindExecute && kind != sdk.ToolKindOther {
		return ""
	}
	fields := c.fields()
	var command string
	switch given := fields["command"].(type) {
	case string:
		command = given
	case []any:
		words := make([]string, len(given))
		for i, word := range given {
			text, _ := word.(string)
			words[i] = quote(text)
		}
		command = strings.Join(words, " ")
	}
	if command == "" && c.kind == sdk.ToolKindExecute {
		command = c.title
	}
	return command
}

func quote(word string) string {
	quoted, _ := syntax.Quote(tool.Clean(word), syntax.LangBash) // Only NUL cannot be quoted.
	return quoted
}

func textAt(fields map[string]any, key string) string {
	text, _ := fields[key].(string)
	return text
}

// patchDeletes lists the files that a patch of OpenCode's would delete or move away.
func (c *call) patchDeletes() (paths []string) {
	files, _ := c.fields()["files"].([]any)
	for _, entry := range files {
		if file, _ := entry.(map[string]any); textAt(file, "type") == "delete" || textAt(file, "movePath") != "" {
			paths = append(paths, textAt(file, "filePath"))
		}
	}
	return paths
}

func (c *call) paths() []string {
	paths := slices.Clone(c.knownPaths)
	for _, location := range c.locations {
		paths = append(paths, location.Path)
	}
	for _, content := range c.content {
		if content.Diff != nil {
			paths = append(paths, content.Diff.Path)
		}
	}
	fields := c.fields()
	for _, key := range []string{"path", "file_path", "filePath"} {
		paths = append(paths, textAt(fields, key))
	}
	slices.Sort(paths)
	return slices.Compact(slices.DeleteFunc(paths, func(path string) bool { return path == "" }))
}
