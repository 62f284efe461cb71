// Package prompts tests what agents are told, and the commands and skills that shape it, through the API.
package prompts

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

func serve(t *testing.T) *rig.Server {
	t.Parallel()
	return rig.Start(t, rig.Options{})
}

// newTeam has a model that makes the calls, if any, and then says "Done."
func newTeam(owner *rig.Client, calls ...scripted.Call) *rig.Team {
	turns := []scripted.Turn{{Text: "Done."}}
	if len(calls) > 0 {
		turns = append([]scripted.Turn{{Calls: calls}}, turns...)
	}
	return owner.NewTeam(domain.ProviderAnthropic, scripted.Turns(turns...))
}

// briefing is what an ended run was told: as the API gives it, and as the model first got it.
type briefing struct {
	scripted.Request
	runID    string
	labels   []string
	sections map[string]string
	events   rig.Items
}

func ask(team *rig.Team, text string) briefing {
	team.T.Helper()
	earlier := len(team.Model.Requests())
	b := briefing{runID: team.Say(text), sections: map[string]string{}}
	b.events = team.Finish(b.runID)
	if len(team.Model.Requests()) == earlier {
		team.T.Fatalf("the model was not asked: %v", b.events)
	}
	b.Request = team.Model.Requests()[earlier]
	for _, section := range read(team.Client, "Run", b.runID, "prompt { label text }").Get("prompt").Array() {
		b.labels = append(b.labels, section.Get("label").Str)
		b.sections[section.Get("label").Str] = section.Get("text").Str
	}
	return b
}

// task is the Task section without the server's words before it.
func (b briefing) task() string {
	_, text, _ := strings.Cut(b.sections["Task"], "\n\n")
	return text
}

func (b briefing) notes() string {
	return strings.Join(b.events.Of("DebugEvent").Strings("message"), "\n")
}

// in is the same team in a new conversation.
func in(team *rig.Team, settings rig.Vars) *rig.Team {
	settings["workspaceID"] = team.WorkspaceID
	moved := *team
	moved.ConversationID = team.Create("Conversation", settings)
	return &moved
}

func read(c *rig.Client, typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

func addSkill(team *rig.Team, name, body string) string {
	team.T.Helper()
	return team.Create("Skill", rig.Vars{"workspaceID": team.WorkspaceID, "name": name, "description": "About " + name + ".", "content": body})
}

func updateAgent(team *rig.Team, input rig.Vars) {
	team.T.Helper()
	team.Do(`mutation($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }`, rig.Vars{"id": team.AgentID, "input": input})
}
