// Package adapters holds every adapter to the same rules, through real servers and real agent programs.
package adapters

import (
	"fmt"
	"maps"
	"testing"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// agent is all that the suite knows about one kind of agent.
type agent struct {
	// name is its name in --agent-command, and program its name in test/clients. The harness has no program.
	name, program string
	settings      rig.Vars
	provider      domain.ProviderKind
	// The rest is how its model spells each deed.
	reads            func(path string) scripted.Turn
	edits            func(path, oldLine, newLine string) scripted.Turn
	shell            string
	serverToolPrefix string
	// askTool is what it calls the server's ask_user, after the prefix.
	askTool string

	startsAfreshAfterAStop bool
}

var agents = []agent{
	{
		name: "harness", provider: domain.ProviderAnthropic, shell: "bash", askTool: "ask_user",
		reads: reading("read", "path"),
		edits: func(path, oldLine, newLine string) scripted.Turn {
			return call("edit", rig.Vars{"path": path, "old_text": oldLine, "new_text": newLine})
		},
	},
	{
		name: "claude-code", program: "claude", settings: rig.Vars{"adapter": "CLAUDE_CODE"},
		provider: domain.ProviderAnthropic, shell: "Bash", serverToolPrefix: "mcp__rouse__", askTool: "ask_user",
		reads: reading("Read", "file_path"),
		edits: func(path, oldLine, newLine string) scripted.Turn {
			return call("Edit", rig.Vars{"file_path": path, "old_string": oldLine, "new_string": newLine})
		},
	},
	{
		name: "opencode", program: "opencode", settings: acpAgent("opencode"), startsAfreshAfterAStop: true,
		provider: domain.ProviderOpenAI, shell: "bash", serverToolPrefix: "rouse_", askTool: "ask_user",
		reads: reading("read", "filePath"),
		// It gives OpenAI's models this tool in place of its edit tool.
		edits: func(path, oldLine, newLine string) scripted.Turn {
			patch := fmt.Sprintf("*** Begin Patch\n*** Update File: %s\n@@\n-%s\n+%s\n*** End Patch", path, oldLine, newLine)
			return call("apply_patch", rig.Vars{"patchText": patch})
		},
	},
	{
		name: "gemini", program: "gemini", settings: acpAgent("gemini"),
		provider: domain.ProviderGemini, shell: "run_shell_command", serverToolPrefix: "mcp_rouse_", askTool: "ask_user_tool",
		reads: reading("read_file", "file_path"),
		edits: func(path, oldLine, newLine string) scripted.Turn {
			return call("replace", rig.Vars{"file_path": path, "old_string": oldLine, "new_string": newLine, "instruction": "Change one line."})
		},
	},
}

func acpAgent(name string) rig.Vars { return rig.Vars{"adapter": "ACP", "acpAgent": name} }

func reading(tool, argument string) func(string) scripted.Turn {
	return func(path string) scripted.Turn { return call(tool, rig.Vars{argument: path}) }
}

func (a agent) runs(command string) scripted.Turn { return call(a.shell, rig.Vars{"command": command}) }

func (a agent) callsServer(tool string, arguments any) scripted.Turn {
	return call(a.serverToolPrefix+tool, arguments)
}

func call(name string, arguments any) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: name, Args: arguments}}}
}

// serverKey is in the server's own environment, where no agent may see it.
const serverKey = "sk-server-0123456789abcdef"

// serve starts a server that has the agent's program.
func (a agent) serve(t *testing.T) *rig.Server {
	t.Helper()
	opts := rig.Options{Env: map[string]string{"ANTHROPIC_API_KEY": serverKey, "OPENAI_API_KEY": serverKey, "GEMINI_API_KEY": serverKey}}
	if a.program != "" {
		opts.Flags = []string{"--agent-command", a.name + "=" + agentcli.Path(t, a.program)}
	}
	return sandboxed(t, opts)
}

// sandboxed starts a server that must have a sandbox.
func sandboxed(t *testing.T, opts rig.Options) *rig.Server {
	t.Helper()
	need.Program(t, "bwrap")
	opts.Flags = append(opts.Flags, "--sandbox", "require")
	return rig.Start(t, opts)
}

func merged(base, more rig.Vars) rig.Vars {
	all := rig.Vars{}
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
}
