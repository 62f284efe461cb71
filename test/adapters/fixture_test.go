package adapters

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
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

const (
	// patience turns a hang into a failure that names its run.
	patience = 3 * time.Minute
	pollTime = 20 * time.Millisecond
)

// crew is a team whose model the test plays turn by turn.
type crew struct {
	*rig.Team
	requests chan exchange
}

// exchange is a model request that waits for its turn.
type exchange struct {
	scripted.Request
	answer chan<- scripted.Turn
}

// newCrew gives the team's one agent these settings.
func newCrew(owner *rig.Client, provider domain.ProviderKind, settings rig.Vars) *crew {
	owner.T.Helper()
	c := &crew{requests: make(chan exchange, 8)}
	c.Team = owner.NewTeam(provider, scripted.ForCLI(func(req scripted.Request) scripted.Turn {
		answer := make(chan scripted.Turn, 1)
		c.requests <- exchange{req, answer}
		select {
		case turn := <-answer:
			return turn
		case <-owner.T.Context().Done():
			return scripted.Turn{Text: "Abandoned."}
		}
	}))
	c.update("Agent", c.AgentID, merged(settings, nil))
	return c
}

func (c *crew) update(typeName, id string, input rig.Vars) {
	c.T.Helper()
	c.Do(`mutation($id: ID!, $input: Update`+typeName+`Input!) { update`+typeName+`(id: $id, input: $input) { id } }`, rig.Vars{"id": id, "input": input})
}

func (c *crew) setRule(rule rig.Vars) {
	c.T.Helper()
	c.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`, rig.Vars{"input": merged(rule, rig.Vars{"workspaceID": c.WorkspaceID})})
}

func (c *crew) setMode(mode string) {
	c.T.Helper()
	space := c.Do(`query($id: ID!) { conversation(id: $id) { spaceID } }`, rig.Vars{"id": c.ConversationID}).Get("spaceID").Str
	c.update("Space", space, rig.Vars{"mode": mode})
}

// attend makes the crew's client an approver.
func (c *crew) attend() *rig.Stream {
	c.T.Helper()
	stream := c.Subscribe(`subscription($id: ID!) { approvals(workspaceID: $id) { id status summary } }`, rig.Vars{"id": c.WorkspaceID})
	limit := time.AfterFunc(patience, stream.Close)
	c.T.Cleanup(func() { limit.Stop() })
	return stream
}

func (c *crew) approve(request gjson.Result) {
	c.T.Helper()
	c.Do(`mutation($id: ID!) { decideApproval(id: $id, approve: true) { id } }`, rig.Vars{"id": request.Get("id").Str})
}

// run is one run of a crew's agent.
type run struct {
	*crew
	id    string
	ended chan struct{}
	// last is the latest model request.
	last exchange
}

func (c *crew) dispatch(text string) *run {
	c.T.Helper()
	return c.follow(c.Say(text))
}

func (c *crew) follow(runID string) *run {
	c.T.Helper()
	r := &run{crew: c, id: runID, ended: make(chan struct{})}
	stream := c.RunEvents(r.id, 0)
	go func() {
		defer close(r.ended)
		stream.Rest()
	}()
	return r
}

// begin returns a run that has made its first model request.
func (c *crew) begin(text string) *run {
	c.T.Helper()
	r := c.dispatch(text)
	r.awaitRequest()
	return r
}

func (r *run) awaitRequest() {
	r.T.Helper()
	select {
	case r.last = <-r.requests:
	case <-r.ended:
		require.FailNow(r.T, "the run ended before its next model request", "%.6000s", r.Finish(r.id))
	case <-time.After(patience):
		require.FailNow(r.T, "the run made no further model request", r.Run(r.id).Raw)
	}
}

// start returns while the turn is being carried out.
func (r *run) start(turn scripted.Turn) { r.last.answer <- turn }

// result waits for the call that was started, and returns what the model was told.
func (r *run) result() string {
	r.T.Helper()
	before := len(r.last.ToolResults)
	r.awaitRequest()
	require.Len(r.T, r.last.ToolResults, before+1)
	return r.last.ToolResults[before].Output
}

func (r *run) play(turn scripted.Turn) string {
	r.T.Helper()
	r.start(turn)
	return r.result()
}

func (r *run) stop() {
	r.T.Helper()
	r.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": r.id})
}

// end waits for the run to end with these values in its log, and returns its events.
func (r *run) end(want is) rig.Items {
	r.T.Helper()
	select {
	case <-r.ended:
	case <-time.After(patience):
		require.FailNow(r.T, "the run did not end", r.Run(r.id).Raw)
	}
	has(r.T, r.Run(r.id), want)
	return r.Finish(r.id)
}

func (r *run) pid() int {
	r.T.Helper()
	return int(r.Do(`query($id: ID!) { run(id: $id) { pid } }`, rig.Vars{"id": r.id}).Get("pid").Int())
}

// eventually polls, for changes that have no event.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pollTime) {
		require.True(t, time.Now().Before(deadline), "waited in vain until %s", what)
	}
}

// sleeper is a command line that no other process on the machine has.
type sleeper string

func newSleeper() sleeper { return sleeper(fmt.Sprintf("sleep 600.%d", rand.Uint32())) }

// detached starts it outside the caller's session, with none of the caller's streams.
func (s sleeper) detached() string { return "setsid -f " + string(s) + " </dev/null >/dev/null 2>&1" }

func (s sleeper) alive(t testing.TB) bool {
	t.Helper()
	return exec.Command(need.Program(t, "pgrep"), "-fx", string(s)).Run() == nil
}

func (s sleeper) await(t testing.TB) {
	t.Helper()
	eventually(t, string(s)+" runs", func() bool { return s.alive(t) })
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
