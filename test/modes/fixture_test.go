// Package modes tests modes, their deliverables and the commands that act at once, through the API.
package modes

import (
	"maps"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// serve makes the test parallel, and starts its server.
func serve(t *testing.T) *rig.Server {
	t.Helper()
	t.Parallel()
	return rig.Start(t, rig.Options{})
}

// serveOnPostgres is for text and transactions that SQLite would be more lenient with.
func serveOnPostgres(t *testing.T) *rig.Server {
	t.Helper()
	t.Parallel()
	return rig.Start(t, rig.Options{Database: dbtest.Postgres(t)})
}

// crew is a team whose model plays the turns that each run is given, and then says "Done."
type crew struct {
	*rig.Team

	mu       sync.Mutex
	turns    []scripted.Turn
	requests []scripted.Request
}

// newCrew's conversation has these settings.
func newCrew(owner *rig.Client, settings rig.Vars) *crew {
	owner.T.Helper()
	c := &crew{}
	c.Team = owner.NewTeam(domain.ProviderAnthropic, c.answer)
	c.converse(settings)
	return c
}

// converse moves the crew to a new conversation.
func (c *crew) converse(settings rig.Vars) {
	c.T.Helper()
	input := rig.Vars{"workspaceID": c.WorkspaceID}
	maps.Copy(input, settings)
	c.ConversationID = c.Create("Conversation", input)
}

func (c *crew) answer(request scripted.Request) scripted.Turn {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.requests = append(c.requests, request); len(c.requests) <= len(c.turns) {
		return c.turns[len(c.requests)-1]
	}
	return scripted.Turn{Text: "Done."}
}

// outcome is a run that has ended.
type outcome struct {
	id       string
	log      gjson.Result
	events   rig.Items
	requests []scripted.Request
}

func (c *crew) start(message string, turns ...scripted.Turn) (runID string) {
	c.T.Helper()
	c.mu.Lock()
	c.turns, c.requests = turns, nil
	c.mu.Unlock()
	return c.Say(message)
}

func (c *crew) finish(runID string) outcome {
	c.T.Helper()
	o := outcome{id: runID, events: c.Finish(runID), log: c.Run(runID)}
	c.mu.Lock()
	defer c.mu.Unlock()
	o.requests = c.requests
	return o
}

// run requires that the run completes.
func (c *crew) run(message string, turns ...scripted.Turn) outcome {
	c.T.Helper()
	o := c.finish(c.start(message, turns...))
	require.Equal(c.T, "COMPLETED", o.log.Get("status").Str, o.log.Raw)
	return o
}

// prompt is all that the model was told at first.
func (o outcome) prompt() string { return o.requests[0].System + o.requests[0].Prompt }

func (c *crew) conversation(fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { conversation(id: $id) { `+fields+` } }`, rig.Vars{"id": c.ConversationID})
}

func (c *crew) read(o outcome, fields string) gjson.Result {
	c.T.Helper()
	return c.Do(`query($id: ID!) { run(id: $id) { `+fields+` } }`, rig.Vars{"id": o.id})
}

// notices returns the workspace's domain events of one type, up to the end of a run that it starts as a marker.
func (c *crew) notices(kind string) rig.Items {
	c.T.Helper()
	marker := c.run("Anything else?").id
	stream := c.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id, after: 0) { type subjectID data } }`, rig.Vars{"id": c.WorkspaceID})
	defer stream.Close()
	return stream.Until("subjectID", marker).Where("type", kind)
}

// calls is a turn that calls one tool with each of the arguments.
func calls(tool string, arguments ...rig.Vars) (turn scripted.Turn) {
	for _, each := range arguments {
		turn.Calls = append(turn.Calls, scripted.Call{Name: tool, Args: each})
	}
	return turn
}

// mistake is a call that must be refused with advice.
type mistake struct {
	arguments rig.Vars
	advice    string
}

// makes has the model make each mistake in one run.
func (c *crew) makes(tool string, mistakes ...mistake) outcome {
	c.T.Helper()
	var arguments []rig.Vars
	for _, m := range mistakes {
		arguments = append(arguments, m.arguments)
	}
	o := c.run("Go.", calls(tool, arguments...))
	results := o.events.Results()
	require.Len(c.T, results, len(mistakes))
	for i, m := range mistakes {
		assert.True(c.T, results[i].Get("isError").Bool(), m.advice)
		assert.Contains(c.T, results[i].Get("output").Str, m.advice)
	}
	return o
}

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
