package acp

import (
	"cmp"
	"encoding/json"
	"errors"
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

var errNoAllowOnce = errors.New("the agent offered no way to allow this call only once, so it was rejected")

// permission never chooses a standing answer, since the guardrails would not see the next such call.
func (s *session) permission(params json.RawMessage) (func() any, error) {
	var request sdk.RequestPermissionRequest
	if err := decode(sdk.ClientMethodSessionRequestPermission, params, &request); err != nil {
		return nil, err
	}
	current, asked, err := s.calls.ask(request.ToolCall)
	if err != nil {
		return nil, err
	}
	allow, reject := choose(request.Options, sdk.PermissionOptionKindAllowOnce), choose(request.Options, sdk.PermissionOptionKindRejectOnce)
	return func() any {
		done, refusal := func(string) {}, error(nil)
		switch {
		case allow.Selected == nil:
			refusal = errNoAllowOnce
		case !asked.isServerTool():
			done, refusal = s.req.Child.Gate(s.ctx, asked.describe())
		}
		outcome := reject
		if s.calls.settle(current, done, refusal) {
			outcome = allow
		}
		if s.ctx.Err() != nil {
			outcome = sdk.NewRequestPermissionOutcomeCancelled()
		}
		return sdk.RequestPermissionResponse{Outcome: outcome}
	}, nil
}

func choose(options []sdk.PermissionOption, kind sdk.PermissionOptionKind) sdk.RequestPermissionOutcome {
	for _, option := range options {
		if option.Kind == kind {
			return sdk.NewRequestPermissionOutcomeSelected(option.OptionId)
		}
	}
	return sdk.NewRequestPermissionOutcomeCancelled()
}

// isServerTool looks beyond the title, which the model writes for a command or a file.
func (c *call) isServerTool() bool {
	return cmp.Or(c.kind, sdk.ToolKindOther) == sdk.ToolKindOther && c.command() == "" && serverTool.MatchString(cmp.Or(c.name, c.title))
}

// describe puts a call in the guardrails' terms. One that it cannot see into counts as starting a program.
func (c *call) describe() adapter.Call {
	described := adapter.Call{Name: c.toolName()}
	effect, paths := domain.EffectProcessSpawn, c.paths()
	switch kind := c.kind; {
	case c.command() != "":
		described.Intent.Command = c.command()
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
		described.Intent.Writes = paths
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

func (c *call) paths() (paths []string) {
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
		if path, ok := fields[key].(string); ok {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(slices.DeleteFunc(paths, func(path string) bool { return path == "" }))
}
