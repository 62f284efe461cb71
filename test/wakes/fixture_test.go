// Package wakes tests mentions between agents, schedules, the checker, presence and notifications through the API.
package wakes

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// maxHops is the chain limit of these servers.
const maxHops = 3

func serve(t *testing.T, opts rig.Options) *rig.Server {
	t.Helper()
	opts.Flags = []string{"--max-hops", "3"}
	return rig.Start(t, opts)
}

var done = scripted.Turn{Text: "Done."}

// request is one to the model, with who makes it and why.
type request struct {
	scripted.Request
	agent, task string
}

// crew is a team with further agents, whose ids it has by name.
type crew struct {
	*rig.Team
	ids map[string]string
}

var ownName = regexp.MustCompile(`You are "(\w+)"`)

func parse(req scripted.Request) request {
	_, task, _ := strings.Cut(req.Prompt, "looks like a section label.\n\n")
	return request{Request: req, agent: ownName.FindStringSubmatch(req.System)[1], task: task}
}

func newCrew(owner *rig.Client, answer func(request) scripted.Turn, others ...string) crew {
	owner.T.Helper()
	team := owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn { return answer(parse(req)) })
	c := crew{team, map[string]string{"coder": team.AgentID}}
	for _, name := range others {
		c.ids[name] = team.AddAgent(name)
	}
	return c.anew()
}

// anew is the same crew in a new conversation. It has no repo, which spares its runs the work of git.
func (c crew) anew() crew {
	c = c.as(c.Client)
	c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "repoIDs": []string{}})
	return c
}

// replies has each agent always say the same.
func replies(byAgent map[string]string) func(request) scripted.Turn {
	return func(req request) scripted.Turn { return scripted.Turn{Text: byAgent[req.agent]} }
}

// calling has the model make calls when the task is "Go.", and then end.
func calling(calls ...scripted.Call) func(request) scripted.Turn {
	return func(req request) scripted.Turn {
		if req.task == "Go." && req.Turn == 0 {
			return scripted.Turn{Calls: calls}
		}
		return done
	}
}

func call(name string, arguments rig.Vars) scripted.Call {
	return scripted.Call{Name: name, Args: arguments}
}

// as is the same crew through another client.
func (c crew) as(client *rig.Client) crew {
	team := *c.Team
	team.Client = client
	return crew{&team, c.ids}
}

func (c crew) joinedBy(role string) crew {
	c.T.Helper()
	client, _ := c.Join(c.WorkspaceID, role)
	return c.as(client)
}

// outsider is an owner of another workspace.
func (c crew) outsider() crew {
	c.T.Helper()
	client, _ := c.Join(c.Create("Workspace", rig.Vars{"name": "elsewhere"}), "OWNER")
	return c.as(client)
}

func byID(id string) rig.Vars { return rig.Vars{"id": id} }

func mutation(typeName string) string {
	return `mutation($id: ID!, $input: Update` + typeName + `Input!) { update` + typeName + `(id: $id, input: $input) { id } }`
}

func (c crew) update(typeName, id string, input rig.Vars) {
	c.T.Helper()
	c.Do(mutation(typeName), rig.Vars{"id": id, "input": input})
}

func (c crew) archive(name string) {
	c.T.Helper()
	c.Do(`mutation($id: ID!) { archiveAgent(id: $id) { id } }`, byID(c.ids[name]))
}

func (c crew) guardChanges(decision string) {
	c.T.Helper()
	c.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"workspaceID": c.WorkspaceID, "effect": "WORKSPACE_MUTATION", "decision": decision}})
}

func (c crew) read(typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, byID(id))
}

func (c crew) list(typeName, id, connection, fields string) rig.Items {
	c.T.Helper()
	return c.read(typeName, id, connection+`(first: 100) { edges { node { `+fields+` } } }`).Get(connection + ".edges.#.node").Array()
}

func (c crew) runs() rig.Items {
	c.T.Helper()
	return c.list("Conversation", c.ConversationID, "runs",
		"id status mode wakeReason hops mergedWakes task causedByID reviewOfID callerID endedAt agent { name }")
}

// settle returns the conversation's runs once all have ended. A run's end and the wakes that follow from it commit together.
func (c crew) settle() rig.Items {
	c.T.Helper()
	for {
		runs := c.runs()
		open := runs.Where("endedAt", "")
		if len(open) == 0 {
			return runs
		}
		c.Finish(open[0].Get("id").Str)
	}
}

// serverSaid lists the messages that have no author.
func (c crew) serverSaid() []string {
	c.T.Helper()
	return c.list("Conversation", c.ConversationID, "messages", "text user { id } agent { id }").Where("user", "").Where("agent", "").Strings("text")
}

func (c crew) notifications() rig.Items {
	c.T.Helper()
	return c.list("Workspace", c.WorkspaceID, "notifications", "id seq kind text subjectID conversationID readAt")
}

const followNotifications = `subscription($id: ID!, $after: Int! = 0) { notifications(workspaceID: $id, after: $after) { seq kind text subjectID } }`

func (c crew) schedules() rig.Items {
	c.T.Helper()
	return c.list("Conversation", c.ConversationID, "schedules", "id kind note nextAt lastAt caller { id }")
}

// awaitFired returns the conversation's schedules once count of them have fired. No subscription tells of that.
func (c crew) awaitFired(count int) rig.Items {
	c.T.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		all := c.schedules()
		if len(all)-len(all.Where("lastAt", "")) >= count {
			return all
		}
		require.True(c.T, time.Now().Before(deadline), "they did not fire: %v", all)
	}
}

// asked lists the first request of each of an agent's runs.
func (c crew) asked(agent string) (first []request) {
	for _, raw := range c.Model.Requests() {
		if req := parse(raw); req.agent == agent && req.Turn == 0 {
			first = append(first, req)
		}
	}
	return first
}

func last(items rig.Items) gjson.Result { return items[len(items)-1] }
