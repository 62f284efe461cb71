// Package tickets tests tickets and orchestrations through the real server's API.
package tickets

import (
	"maps"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	createTicket   = `mutation($input: CreateTicketInput!) { createTicket(input: $input) { id } }`
	updateTicket   = `mutation($id: ID!, $input: UpdateTicketInput!) { updateTicket(id: $id, input: $input) { status } }`
	assignTicket   = `mutation($id: ID!, $agentID: ID!) { assignTicket(id: $id, agentID: $agentID) { status } }`
	unassignTicket = `mutation($id: ID!) { unassignTicket(id: $id) { status } }`
	deleteTicket   = `mutation($id: ID!) { deleteTicket(id: $id) }`
	stopRun        = `mutation($id: ID!) { stopRun(id: $id) { status } }`
	readTicket     = `query($id: ID!) { ticket(id: $id) { id title status result endedAt assigneeID parentID orchestrationID
		space { id } conversation { id startRef } createdByAgent { name } usage { inputTokens } totalUsage { inputTokens }
		children { edges { node { id } } }
		runs { edges { node { id status errorCode wakeReason hops mergedWakes task agent { name } } } } } }`
)

// scene is a run as its model sees it. Outside a ticket, its title is "chat".
type scene struct{ runID, reason, ticketID, title string }

// play gives a run's turns. After the last, the model says "Did TITLE."
type play func(scene) []scripted.Turn

// crew is a team of coder and helper, whose model goes by the ticket's title and the reason for the wake.
type crew struct {
	*rig.Team
	helperID string

	mu    sync.Mutex
	plays map[string][]play
	turns map[string][]scripted.Turn
}

func newCrew(owner *rig.Client) *crew {
	c := &crew{plays: map[string][]play{}, turns: map[string][]scripted.Turn{}}
	c.Team = owner.NewTeam(domain.ProviderAnthropic, c.answer)
	c.helperID = c.AddAgent("helper")
	return c
}

var (
	wakeInPrompt   = regexp.MustCompile(`Reason: (\w+)\nRun id: (\S+)`)
	ticketInPrompt = regexp.MustCompile(`Ticket id: (\S+)`)
)

func (c *crew) answer(request scripted.Request) scripted.Turn {
	prompt, s := request.System+request.Prompt, scene{title: "chat"}
	if found := wakeInPrompt.FindStringSubmatch(prompt); found != nil {
		s.reason, s.runID = found[1], found[2]
	}
	if found := ticketInPrompt.FindStringSubmatch(prompt); found != nil {
		// The prompt may recall other tickets too.
		s.ticketID, s.title = found[1], regexp.MustCompile(`Ticket ` + found[1] + `: (\w+)`).FindStringSubmatch(prompt)[1]
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if cue := s.title + " " + s.reason; request.Turn == 0 && len(c.plays[cue]) > 0 {
		c.turns[s.runID], c.plays[cue] = c.plays[cue][0](s), c.plays[cue][1:]
	}
	if turns := c.turns[s.runID]; request.Turn < len(turns) {
		return turns[request.Turn]
	}
	return scripted.Turn{Text: "Did " + s.title + "."}
}

// on adds the play of one run. A cue is a title and a reason.
func (c *crew) on(cue string, p play) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.plays[cue] = append(c.plays[cue], p)
}

func does(turns ...scripted.Turn) play { return func(scene) []scripted.Turn { return turns } }

// hold keeps a run in its last answer until it is released. started waits for that answer, and returns the run.
func (c *crew) hold(cue string) (started func() string, release func()) {
	runID, gate := make(chan string, 1), make(chan struct{})
	c.on(cue, func(s scene) []scripted.Turn {
		runID <- s.runID
		return []scripted.Turn{{Text: "Did " + s.title + ".", Hold: gate}}
	})
	return func() string { return <-runID }, func() { close(gate) }
}

func calls(tool string, arguments ...rig.Vars) (turn scripted.Turn) {
	for _, each := range arguments {
		turn.Calls = append(turn.Calls, scripted.Call{Name: tool, Args: each})
	}
	return turn
}

var refusal = scripted.Turn{Status: 400, ErrorMessage: "no such luck"}

func (c *crew) input(title string, more rig.Vars) rig.Vars {
	input := rig.Vars{"workspaceID": c.WorkspaceID, "title": title}
	maps.Copy(input, more)
	return rig.Vars{"input": input}
}

func (c *crew) ticket(title string, more rig.Vars) string {
	c.T.Helper()
	return c.Do(createTicket, c.input(title, more)).Get("id").Str
}

func (c *crew) update(id string, input rig.Vars) (status string) {
	c.T.Helper()
	return c.Do(updateTicket, rig.Vars{"id": id, "input": input}).Get("status").Str
}

func (c *crew) assign(id, agentID string) (status string) {
	c.T.Helper()
	return c.Do(assignTicket, rig.Vars{"id": id, "agentID": agentID}).Get("status").Str
}

func (c *crew) read(id string) gjson.Result {
	c.T.Helper()
	return c.Do(readTicket, rig.Vars{"id": id})
}

// until reads again after each of the workspace's events, until the value at path is as wanted.
func (c *crew) until(document, id, path, want string) gjson.Result {
	c.T.Helper()
	events := c.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { type } }`, rig.Vars{"id": c.WorkspaceID})
	defer events.Close()
	for {
		now := c.Do(document, rig.Vars{"id": id})
		if now.Get(path).String() == want {
			return now
		}
		for kind := ""; kind != "TICKET_CHANGED" && kind != "ORCHESTRATION_CHANGED" && kind != "AGENT_RUN_COMPLETED"; {
			event, more := events.Next()
			require.True(c.T, more, now.Raw)
			kind = event.Get("type").Str
		}
	}
}

func (c *crew) await(id, status string) gjson.Result {
	c.T.Helper()
	return c.until(readTicket, id, "status", status)
}

func (c *crew) spaceID() string {
	c.T.Helper()
	return c.Do(`query($id: ID!) { conversation(id: $id) { space { id } } }`, rig.Vars{"id": c.ConversationID}).Get("space.id").Str
}

// outputs returns what the tools of one of a ticket's runs answered.
func (c *crew) outputs(ticket gjson.Result, run int) []string {
	c.T.Helper()
	return c.Finish(ticket.Get("runs.edges").Array()[run].Get("node.id").Str).Results().Strings("output")
}

// chat runs coder in the crew's conversation, and returns what its tools answered.
func (c *crew) chat(turns ...scripted.Turn) []string {
	c.T.Helper()
	c.on("chat USER_MESSAGE", does(turns...))
	return c.Finish(c.Say("Go.")).Results().Strings("output")
}

func (c *crew) setCheck(command string) {
	c.T.Helper()
	c.Do(`mutation($input: SetChecksInput!) { setChecks(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"repoID": c.RepoID, "retries": 1, "checks": []rig.Vars{{"name": "sound", "command": command}}}})
}

const (
	reasons  = "runs.edges.#.node.wakeReason"
	statuses = "runs.edges.#.node.status"
	hops     = "runs.edges.#.node.hops"
)

// is holds the values at paths of a result. Null reads as an empty string.
type is = map[string]string

func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.3000s", result.Raw)
}

// say requires that each text contains its part.
func say(t testing.TB, texts []string, parts ...string) {
	t.Helper()
	require.Len(t, texts, len(parts), texts)
	for i, part := range parts {
		assert.Contains(t, texts[i], part)
	}
}
