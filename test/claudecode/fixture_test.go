package claudecode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// serve starts a server that has the pinned CLI, with a sandbox that is "require"d or "off".
func serve(t *testing.T, sandbox string, opts rig.Options) *rig.Server {
	t.Helper()
	t.Parallel()
	if sandbox == "require" {
		need.Program(t, "bwrap")
	}
	opts.Flags = append(opts.Flags, "--sandbox", sandbox, "--agent-command", "claude-code='"+agentcli.Path(t, "claude")+"'")
	return rig.Start(t, opts)
}

// crew is a team whose one agent, in a conversation of its own, is Claude Code.
type crew struct{ *rig.Team }

// newCrew's model plays the turns in the order that requests arrive.
func newCrew(owner *rig.Client, turns ...scripted.Turn) crew {
	owner.T.Helper()
	c := crew{owner.NewTeam(domain.ProviderAnthropic, scripted.Sequence(turns...))}
	c.AgentID = c.Create("Agent", rig.Vars{"workspaceID": c.WorkspaceID, "name": "claude", "adapter": "CLAUDE_CODE", "providerID": c.ProviderID})
	c.converseIn("CHAT")
	return c
}

func (c crew) converseIn(mode string) {
	c.T.Helper()
	c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "agentIDs": []string{c.AgentID}, "mode": mode})
}

func (c crew) update(typeName, id string, input rig.Vars) {
	c.T.Helper()
	c.Do(`mutation($id: ID!, $input: Update`+typeName+`Input!) { update`+typeName+`(id: $id, input: $input) { id } }`, rig.Vars{"id": id, "input": input})
}

// set calls the mutation of that name for the workspace, such as Guardrail for setGuardrail.
func (c crew) set(name string, input rig.Vars) {
	c.T.Helper()
	input["workspaceID"] = c.WorkspaceID
	c.Do(`mutation($input: Set`+name+`Input!) { set`+name+`(input: $input) { id } }`, rig.Vars{"input": input})
}

// complete waits for a run, which must end cleanly with this reply.
func (c crew) complete(runID, reply string) rig.Items {
	c.T.Helper()
	events := c.Finish(runID)
	run := c.Run(runID)
	require.Equal(c.T, "COMPLETED", run.Get("status").Str, run.Get("summary").Str)
	require.Equal(c.T, reply, run.Get("reply.text").Str)
	return events
}

func (c crew) lastRequest() scripted.Request {
	requests := c.Model.Requests()
	return requests[len(requests)-1]
}

func (c crew) file(name string) string { return filepath.Join(c.Worktree(), name) }

func (c crew) content(name string) string {
	c.T.Helper()
	content, err := os.ReadFile(c.file(name))
	require.NoError(c.T, err)
	return strings.TrimSpace(string(content))
}

func say(text string) scripted.Turn { return scripted.Turn{Text: text} }

func call(tool string, arguments rig.Vars) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: tool, Args: arguments}}}
}

func bash(command string) scripted.Turn { return call("Bash", rig.Vars{"command": command}) }

func notes(events rig.Items, kind string) rig.Items {
	return events.Of("DebugEvent").Where("kind", kind)
}
