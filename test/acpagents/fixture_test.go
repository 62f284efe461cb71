// Package acpagents tests what is particular to each ACP preset, with the real programs behind a real server.
package acpagents

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// serve starts a sandboxing server that knows an agent by this name and command.
func serve(t *testing.T, name, command string) *rig.Server {
	t.Helper()
	need.Program(t, "bwrap")
	return rig.Start(t, rig.Options{Flags: []string{"--sandbox", "require", "--agent-command", name + "=" + command}})
}

func servePreset(t *testing.T, name string) *rig.Server {
	t.Helper()
	return serve(t, name, agentcli.Path(t, name))
}

// team has one ACP agent, whose model plays the turns that each run is given.
type team struct {
	*rig.Team

	mu       sync.Mutex
	turns    []scripted.Turn
	requests []scripted.Request
}

func newTeam(owner *rig.Client, name string, provider domain.ProviderKind) *team {
	owner.T.Helper()
	team := &team{}
	team.Team = owner.NewTeam(provider, scripted.ForCLI(team.answer))
	team.updateAgent(rig.Vars{"adapter": "ACP", "acpAgent": name, "systemPrompt": instructions})
	return team
}

// instructions holds what one program or another would expand.
const instructions = "Ask @alice about $HOME, ${AgentSkills} and {env:HOME}."

// answer repeats the last turn.
func (team *team) answer(request scripted.Request) scripted.Turn {
	team.mu.Lock()
	defer team.mu.Unlock()
	team.requests = append(team.requests, request)
	return team.turns[min(len(team.requests), len(team.turns))-1]
}

func (team *team) updateAgent(input rig.Vars) {
	team.T.Helper()
	team.Do(`mutation($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }`, rig.Vars{"id": team.AgentID, "input": input})
}

func (team *team) deny(rule rig.Vars) {
	team.T.Helper()
	rule["workspaceID"], rule["decision"] = team.WorkspaceID, "DENY"
	team.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`, rig.Vars{"input": rule})
}

// outcome is a run that has ended.
type outcome struct {
	events   rig.Items
	requests []scripted.Request
}

// run requires that the run ends with the error code, or with none.
func (team *team) run(message, errorCode string, turns ...scripted.Turn) outcome {
	team.T.Helper()
	team.mu.Lock()
	team.turns, team.requests = turns, nil
	team.mu.Unlock()
	id := team.Say(message)
	events := team.Finish(id)
	require.Equal(team.T, errorCode, team.Run(id).Get("errorCode").Str, events)
	if team.Run(id).Get("errorFamily").Str == "TRANSIENT_UPSTREAM" {
		team.StopRun(team.Recovery(id))
	}
	team.mu.Lock()
	defer team.mu.Unlock()
	require.NotEmpty(team.T, team.requests, events)
	return outcome{events, team.requests}
}

func (o outcome) text() string { return strings.Join(o.events.Of("TextEvent").Strings("text"), "") }

func (o outcome) decisions() string {
	return strings.Join(o.events.Where("kind", "guardrail").Strings("message"), "\n")
}

func call(name string, arguments rig.Vars) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: name, Args: arguments}}}
}
