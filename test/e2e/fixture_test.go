package e2e

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const unknownID = "01900000-0000-7000-8000-000000000000"

// serve makes the test parallel, and starts its server.
func serve(t *testing.T, flags ...string) *rig.Server {
	t.Helper()
	t.Parallel()
	return rig.Start(t, rig.Options{Flags: flags})
}

// crew is a team whose model does as the last line of its task says. After "$ " it runs the
// rest as a command. On a line that ends in "wait" it says "Working." and holds until release.
// Otherwise, and after a command, it says "Done."
type crew struct {
	*rig.Team
	release func()
}

func newCrew(owner *rig.Client) *crew {
	owner.T.Helper()
	hold := make(chan struct{})
	team := owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
		task := req.Prompt[strings.LastIndex(req.Prompt, "\n")+1:]
		if _, command, ok := strings.Cut(task, "$ "); ok && req.Turn == 0 {
			return rig.Shell(command)
		} else if strings.HasSuffix(task, "wait") {
			return scripted.Turn{Text: "Working.", Hold: hold}
		}
		return scripted.Turn{Text: "Done."}
	})
	return &crew{Team: team, release: sync.OnceFunc(func() { close(hold) })}
}

// as is the same crew through another client.
func (c *crew) as(client *rig.Client) *crew {
	team := *c.Team
	team.Client = client
	return &crew{Team: &team, release: c.release}
}

// elsewhere is the same crew in a new conversation.
func (c *crew) elsewhere(settings rig.Vars) *crew {
	c.T.Helper()
	input := rig.Vars{"workspaceID": c.WorkspaceID}
	for name, value := range settings {
		input[name] = value
	}
	moved := c.as(c.Client)
	moved.ConversationID = c.Create("Conversation", input)
	return moved
}

// busy returns a run whose model is holding.
func (c *crew) busy() string {
	c.T.Helper()
	runID := c.Say("wait")
	c.awaitText(runID)
	return runID
}

// queue sends a message that cannot steer a running run, because it brings an identity of its own.
func (c *crew) queue(text string) string {
	c.T.Helper()
	identity := rig.Vars{"name": "Queued", "email": "queued@example.com"}
	return c.Send(rig.Vars{"conversationID": c.ConversationID, "text": text, "gitIdentity": identity}).Get("runs.0.id").Str
}

func (c *crew) awaitText(runID string) {
	c.T.Helper()
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	stream.Until("__typename", "TextEvent")
}

// shell has the agent run a command that must succeed, and returns its trimmed output.
func (c *crew) shell(command string) string {
	c.T.Helper()
	return c.outputOf(c.Say("$ " + command))
}

func (c *crew) outputOf(runID string) string {
	c.T.Helper()
	events := c.Finish(runID)
	require.Equal(c.T, []string{"false"}, events.Results().Strings("isError"), events)
	return strings.TrimSpace(events.Results()[0].Get("output").Str)
}

func (c *crew) spaceID() string {
	c.T.Helper()
	return read(c.Client, "Conversation", c.ConversationID, "spaceID").Get("spaceID").Str
}

// detach starts a run that stays in a command, having left a process in a session of its own.
// The process holds a pipe open, which is how requireGone sees it end, in or out of a sandbox.
func (c *crew) detach() (runID string, requireGone func()) {
	c.T.Helper()
	need.Program(c.T, "setsid")
	c.Finish(c.Say("hello"))
	path := filepath.Join(c.Worktree(), "alive")
	require.NoError(c.T, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(c.T, err)
	c.T.Cleanup(func() { _ = pipe.Close() })

	runID = c.Say("$ exec 3>alive; setsid sleep 600 >/dev/null 2>&1 & exec 3>&-; echo started; sleep 600")
	stream := c.RunEvents(runID, 0)
	defer stream.Close()
	stream.Until("isPartial", "true")
	return runID, func() {
		c.T.Helper()
		require.NoError(c.T, pipe.SetReadDeadline(time.Now().Add(time.Minute)))
		_, err := io.ReadAll(pipe)
		require.NoError(c.T, err, "the detached process is still alive")
	}
}

// lastRequest is the newest that the team's model got.
func lastRequest(team *rig.Team) scripted.Request {
	team.T.Helper()
	requests := team.Model.Requests()
	require.NotEmpty(team.T, requests)
	return requests[len(requests)-1]
}

// read selects fields of any node, and is null if the client cannot see it.
func read(c *rig.Client, typeName, id, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, rig.Vars{"id": id})
}

// inline writes each %s of an operation as the next value, in quotes.
func inline(document string, values ...string) string {
	return regexp.MustCompile("%s").ReplaceAllStringFunc(document, func(string) string {
		quoted, _ := json.Marshal(values[0]) // Strings always encode.
		values = values[1:]
		return string(quoted)
	})
}

// mutation is an operation of one field, written as for inline.
func mutation(field string, values ...string) string {
	return inline("mutation { "+field+" }", values...)
}

// has asserts the values at paths of a result. Null reads as an empty string.
func has(t testing.TB, result gjson.Result, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for path := range want {
		got[path] = result.Get(path).String()
	}
	assert.Equal(t, want, got, "in %.2000s", result.Raw)
}

// is names the argument of has.
type is = map[string]string

func listOf(result gjson.Result, path string) []string {
	return rig.Items(result.Get(path).Array()).Strings("@this")
}

// counting lists the numbers from to to, both included.
func counting(from, to int) []string {
	numbers := []string{}
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// messagesOf lists the texts in the team's conversation.
func messagesOf(team *rig.Team) []string {
	team.T.Helper()
	return listOf(read(team.Client, "Conversation", team.ConversationID, "messages { edges { node { text } } }"), "messages.edges.#.node.text")
}

// assertOneAfterAnother asserts that each run started once the one before it had ended.
func assertOneAfterAnother(c *rig.Client, runIDs ...string) {
	c.T.Helper()
	var ended time.Time
	for i, id := range runIDs {
		c.Finish(id)
		run := c.Run(id)
		assert.False(c.T, run.Get("startedAt").Time().Before(ended), "run %d started before run %d ended", i, i-1)
		ended = run.Get("endedAt").Time()
		require.False(c.T, ended.IsZero())
	}
}

// The three subscriptions. Each takes $id and $after.
const (
	followRun          = `subscription($id: ID!, $after: Int! = 0) { runEvents(runID: $id, after: $after) { ` + rig.EventFields + ` } }`
	followConversation = `subscription($id: ID!, $after: Int! = 0) { conversationEvents(conversationID: $id, after: $after) {
		seq at kind message { id text } run { id } event { __typename runID seq } } }`
	followWorkspace = `subscription($id: ID!, $after: Int! = 0) { workspaceEvents(workspaceID: $id, after: $after) {
		seq at type subjectID subject { __typename id } data } }`
)

// subscriptions maps each subscription to the id that it follows.
func (c *crew) subscriptions(runID string) map[string]string {
	return map[string]string{followRun: runID, followConversation: c.ConversationID, followWorkspace: c.WorkspaceID}
}
