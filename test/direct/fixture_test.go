package direct

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	patience = 30 * time.Second

	stopRun   = `mutation($id: ID!) { stopRun(id: $id) { status endReason } }`
	pauseRun  = `mutation($id: ID!) { pauseRun(id: $id) { paused } }`
	resumeRun = `mutation($id: ID!) { resumeRun(id: $id) { paused } }`
	takeOver  = `mutation($id: ID!) { takeOver(conversationID: $id) { takenOverAt takenOverBy { name } } }`
	handBack  = `mutation($id: ID!, $note: String) { handBack(conversationID: $id, note: $note) { takenOverAt } }`
)

var done = scripted.Turn{Text: "Done."}

func serve(t *testing.T) *rig.Server {
	t.Helper()
	t.Parallel()
	return rig.Start(t, rig.Options{})
}

// crew is a team whose model waits for the test to give each answer.
type crew struct {
	*rig.Team
	requests chan request
}

// request is one that the model has not answered yet.
type request struct {
	scripted.Request
	answers chan scripted.Turn
}

func newCrew(owner *rig.Client) *crew {
	owner.T.Helper()
	requests, ended := make(chan request, 100), owner.T.Context().Done()
	return &crew{requests: requests, Team: owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
		open := request{req, make(chan scripted.Turn, 1)}
		requests <- open
		select {
		case turn := <-open.answers:
			return turn
		case <-ended:
			return done
		}
	})}
}

// as is the same crew through another client.
func (c *crew) as(client *rig.Client) *crew {
	team := *c.Team
	team.Client = client
	return &crew{Team: &team, requests: c.requests}
}

func (c *crew) joinedBy(role string) *crew {
	c.T.Helper()
	client, _ := c.Join(c.WorkspaceID, role)
	return c.as(client)
}

// next waits for the model's next request.
func (c *crew) next() request {
	c.T.Helper()
	select {
	case req := <-c.requests:
		return req
	case <-time.After(patience):
		require.FailNow(c.T, "the model got no request")
		return request{}
	}
}

// begin starts a run, and returns it with its first request.
func (c *crew) begin() (runID string, first request) {
	c.T.Helper()
	return c.Say("Work."), c.next()
}

// step answers a request and waits for the one after it.
func (c *crew) step(req request, turn scripted.Turn) request {
	c.T.Helper()
	req.answer(turn)
	return c.next()
}

// end has the model stop, and requires that the run completes.
func (c *crew) end(runID string, last request) rig.Items {
	c.T.Helper()
	last.answer(done)
	events := c.Finish(runID)
	require.Equal(c.T, "COMPLETED", events[len(events)-1].Get("status").Str, events)
	return events
}

func (r request) answer(turn scripted.Turn) { r.answers <- turn }

// told is the text that the model got since its last answer, less the results of its calls.
func (r request) told() (text string) {
	for _, message := range gjson.GetBytes(r.Body, "messages").Array() {
		if message.Get("role").Str == "assistant" {
			text = ""
			continue
		}
		for _, block := range message.Get(`content.#(type=="text")#.text`).Array() {
			text += block.Str + "\n"
		}
	}
	return text
}

// result is that of the model's last call.
func (r request) result() scripted.ToolResult {
	if len(r.ToolResults) == 0 {
		return scripted.ToolResult{}
	}
	return r.ToolResults[len(r.ToolResults)-1]
}

func call(name string, arguments rig.Vars) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: name, Args: arguments}}}
}

var readReadme = call("read", rig.Vars{"path": "README.md"})

func byID(id string) rig.Vars { return rig.Vars{"id": id} }

func (c *crew) read(typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, byID(id))
}

// awaitNote waits for a run's first debug event of a kind, and returns its message.
func (c *crew) awaitNote(runID, kind string) string {
	c.T.Helper()
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	events := stream.Until("kind", kind)
	return events[len(events)-1].Get("message").Str
}

// awaitBlocked returns what the run waits for, once it is BLOCKED.
func (c *crew) awaitBlocked(runID string) string {
	c.T.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		run := c.Run(runID)
		if run.Get("liveness").Str == "BLOCKED" {
			return run.Get("waitingFor").Str
		}
		require.True(c.T, time.Now().Before(deadline), "the run is not blocked: %s", run.Raw)
	}
}

// notices lists the subjects of the workspace's events of a type, so far.
func (c *crew) notices(noticeType string) []string {
	c.T.Helper()
	stream := c.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { seq type subjectID } }`, byID(c.WorkspaceID))
	defer stream.Close()
	last := c.read("Workspace", c.WorkspaceID, "lastSeq").Get("lastSeq").String()
	return stream.Until("seq", last).Where("type", noticeType).Strings("subjectID")
}

func listOf(result gjson.Result, path string) []string {
	return rig.Items(result.Get(path).Array()).Strings("@this")
}

// is names the argument of has.
type is = map[string]string

// has asserts the values at paths of a result. Null reads as an empty string.
func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}
