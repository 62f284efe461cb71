package confine

import (
	"maps"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// patience turns a hang into a failure that names its run.
const patience = 3 * time.Minute

// confined starts a server that must have a sandbox.
func confined(t *testing.T, opts rig.Options) *rig.Server {
	t.Helper()
	need.Program(t, "bwrap")
	need.Program(t, "curl")
	opts.Flags = append([]string{"--sandbox", "require"}, opts.Flags...)
	return rig.Start(t, opts)
}

// unconfined starts a server with no sandbox.
func unconfined(t *testing.T, opts rig.Options) *rig.Server {
	t.Helper()
	opts.Flags = append([]string{"--sandbox", "off"}, opts.Flags...)
	return rig.Start(t, opts)
}

// crew is a team whose model the test plays turn by turn.
type crew struct {
	*rig.Team
	puppets *sync.Map
}

var taskName = regexp.MustCompile(`task-[0-9a-f-]{36}`)

// newCrew's model answers "Proxied." to a request that is no run's own.
func newCrew(owner *rig.Client) *crew {
	owner.T.Helper()
	puppets := new(sync.Map)
	return &crew{puppets: puppets, Team: owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
		tasks := taskName.FindAllString(req.Prompt, -1)
		if len(tasks) == 0 {
			return scripted.Turn{Text: "Proxied."}
		}
		found, _ := puppets.Load(tasks[len(tasks)-1])
		p := found.(*puppet)
		p.requests <- req
		select {
		case turn := <-p.turns:
			return turn
		case <-owner.T.Context().Done():
			return scripted.Turn{Text: "Abandoned."}
		}
	})}
}

// as is the same crew through another client.
func (c *crew) as(client *rig.Client) *crew {
	team := *c.Team
	team.Client = client
	return &crew{Team: &team, puppets: c.puppets}
}

// joinedBy is the same crew through the client of a new user.
func (c *crew) joinedBy(role string) *crew {
	c.T.Helper()
	client, _ := c.Join(c.WorkspaceID, role)
	return c.as(client)
}

// elsewhere is the same crew in a new conversation.
func (c *crew) elsewhere(settings rig.Vars) *crew {
	c.T.Helper()
	moved := c.as(c.Client)
	moved.ConversationID = c.Create("Conversation", c.within(settings))
	return moved
}

// within adds the crew's workspace to an input.
func (c *crew) within(settings rig.Vars) rig.Vars {
	input := rig.Vars{"workspaceID": c.WorkspaceID}
	maps.Copy(input, settings)
	return input
}

func (c *crew) read(typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

func (c *crew) update(typeName, id string, input rig.Vars) {
	c.T.Helper()
	c.Do(`mutation($id: ID!, $input: Update`+typeName+`Input!) { update`+typeName+`(id: $id, input: $input) { id } }`, rig.Vars{"id": id, "input": input})
}

// setting is the mutation of that name, such as Guardrail for setGuardrail.
func setting(name string) string {
	return `mutation($input: Set` + name + `Input!) { set` + name + `(input: $input) { id } }`
}

func (c *crew) setRule(rule rig.Vars) string {
	c.T.Helper()
	return c.Do(setting("Guardrail"), rig.Vars{"input": c.within(rule)}).Get("id").Str
}

func (c *crew) setEffect(effect, decision string) string {
	c.T.Helper()
	return c.setRule(rig.Vars{"effect": effect, "decision": decision})
}

func (c *crew) setPrefix(prefix, decision string) string {
	c.T.Helper()
	return c.setRule(rig.Vars{"commandPrefix": prefix, "decision": decision})
}

func (c *crew) setPolicy(settings rig.Vars) {
	c.T.Helper()
	c.Do(setting("WorkspacePolicy"), rig.Vars{"input": c.within(settings)})
}

func (c *crew) spaceID() string {
	c.T.Helper()
	return c.read("Conversation", c.ConversationID, "spaceID").Get("spaceID").Str
}

func (c *crew) setAutonomy(autonomy string) {
	c.T.Helper()
	c.update("Space", c.spaceID(), rig.Vars{"autonomy": autonomy})
}

func (c *crew) branch() string {
	c.T.Helper()
	return c.read("Conversation", c.ConversationID, "worktrees { branch }").Get("worktrees.0.branch").Str
}

// addRemote gives the crew's repo a bare repository to push to.
func (c *crew) addRemote() string {
	c.T.Helper()
	remote := c.T.TempDir()
	gittest.Git(c.T, remote, "clone", "--quiet", "--bare", "--no-hardlinks", c.Source, ".")
	c.update("Repo", c.RepoID, rig.Vars{"remoteURL": remote})
	return remote
}

// tip is empty if the repository lacks the branch.
func tip(t testing.TB, repository, branch string) string {
	t.Helper()
	return gittest.Git(t, repository, "for-each-ref", "--format=%(objectname)", "refs/heads/"+branch)
}

// puppet is a run whose model waits for the test to give it each turn.
type puppet struct {
	*crew
	id       string
	requests chan scripted.Request
	turns    chan scripted.Turn
	// last is the request that awaits a turn, or that was given the latest.
	last scripted.Request
}

// dispatch sends a message with these variables, as name and value in turn.
func (c *crew) dispatch(variables ...string) *puppet {
	c.T.Helper()
	p := &puppet{crew: c, requests: make(chan scripted.Request, 8), turns: make(chan scripted.Turn, 1)}
	task := "task-" + uuid.NewString()
	c.puppets.Store(task, p)
	var environment []rig.Vars
	for i := 0; i < len(variables); i += 2 {
		environment = append(environment, rig.Vars{"name": variables[i], "value": variables[i+1]})
	}
	p.id = c.Send(rig.Vars{"conversationID": c.ConversationID, "text": task, "environment": environment}).Get("runs.0.id").Str
	return p
}

// begin returns a run that has made its first model request.
func (c *crew) begin(variables ...string) *puppet {
	c.T.Helper()
	p := c.dispatch(variables...)
	p.awaitRequest()
	return p
}

func (p *puppet) awaitRequest() {
	p.T.Helper()
	select {
	case p.last = <-p.requests:
	case <-time.After(patience):
		require.FailNow(p.T, "the run made no further model request", p.Run(p.id).Raw)
	}
}

// start returns while the command is being judged or run.
func (p *puppet) start(command string) { p.turns <- rig.Shell(command) }

func (p *puppet) startTool(name string, arguments rig.Vars) {
	p.turns <- scripted.Turn{Calls: []scripted.Call{{Name: name, Args: arguments}}}
}

func (p *puppet) result(isError bool) string {
	p.T.Helper()
	p.awaitRequest()
	result := p.last.ToolResults[len(p.last.ToolResults)-1]
	require.Equal(p.T, isError, result.IsError, result.Output)
	return strings.TrimSpace(result.Output)
}

// succeeded and failed wait for the call that was started, and return what the model was told.
func (p *puppet) succeeded() string { p.T.Helper(); return p.result(false) }
func (p *puppet) failed() string    { p.T.Helper(); return p.result(true) }

func (p *puppet) does(command string) string {
	p.T.Helper()
	p.start(command)
	return p.succeeded()
}

func (p *puppet) cannot(command string) string {
	p.T.Helper()
	p.start(command)
	return p.failed()
}

func (p *puppet) cannotCall(name string, arguments rig.Vars) string {
	p.T.Helper()
	p.startTool(name, arguments)
	return p.failed()
}

// commit returns the id of a new commit.
func (p *puppet) commit(subject string) string {
	p.T.Helper()
	return p.does("echo " + subject + " >>README.md && git commit -qam " + subject + " && git rev-parse HEAD")
}

// script writes an executable file, whose text no guardrail reads.
func (p *puppet) script(name, text string) {
	p.T.Helper()
	p.startTool("write", rig.Vars{"path": name, "content": "#!/bin/bash\n" + text + "\n"})
	p.succeeded()
	p.does("chmod +x " + name)
}

// end lets the run finish, which it must do cleanly, and returns its events.
func (p *puppet) end() rig.Items {
	p.T.Helper()
	return p.endWith(scripted.Turn{Text: "Done."})
}

func (p *puppet) endWith(turn scripted.Turn) rig.Items {
	p.T.Helper()
	p.turns <- turn
	events := p.Finish(p.id)
	require.Equal(p.T, "COMPLETED", events[len(events)-1].Get("status").Str, events.Of("ErrorEvent"))
	return events
}

func violations(events rig.Items, inferred string) []string {
	return events.Of("SandboxViolationEvent").Where("inferred", inferred).Strings("message")
}

func decisions(events rig.Items) []string {
	return events.Of("DebugEvent").Where("kind", "guardrail").Strings("message")
}

// assertEach asserts that there are as many messages as patterns, and that each matches its own.
func assertEach(t testing.TB, messages []string, patterns ...string) {
	t.Helper()
	if assert.Len(t, messages, len(patterns)) {
		for i, pattern := range patterns {
			assert.Regexp(t, "(?s)"+pattern, messages[i])
		}
	}
}

// has asserts the values at paths of a result. Null reads as an empty string.
func has(t testing.TB, result gjson.Result, want is) {
	t.Helper()
	got := is{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}

// is names the argument of has.
type is = map[string]string

func copyFile(t testing.TB, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(to, content, 0o600))
}
