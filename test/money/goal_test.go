package money

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/runtime/prompt"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const topUp = `mutation($id: ID!, $cents: Int, $tokens: Int64) { topUpGoal(id: $id, cents: $cents, tokens: $tokens) { status budgetCents tokenCap } }`

var (
	lookAround = []scripted.Call{{Name: "find", Args: rig.Vars{"pattern": "*"}}}

	progress = scripted.Turn{Text: "Some progress.", Tokens: costing(1)}
	failure  = scripted.Turn{Status: http.StatusBadRequest}
	declare  = scripted.Turn{Calls: []scripted.Call{{Name: "complete_goal", Args: rig.Vars{"summary": "All green."}}}, Tokens: costing(1)}
)

func holding(release <-chan struct{}) scripted.Turn {
	return scripted.Turn{Text: "Working.", Hold: release, Tokens: costing(1)}
}

// tireless never ends a run. Each answer costs so much, or what the request's output limit allows.
func tireless(cents int64) scripted.Script {
	return func(req scripted.Request) scripted.Turn {
		tokens := costing(cents)
		tokens.OutputTokens = min(tokens.OutputTokens, gjson.GetBytes(req.Body, "max_tokens").Int())
		return scripted.Turn{Calls: []scripted.Call{{Name: "find", Args: rig.Vars{"pattern": fmt.Sprint("*.", req.Turn)}}}, Tokens: tokens}
	}
}

// setGoal sends a command, and returns its goal's id.
func (f *firm) setGoal(command string) string {
	f.T.Helper()
	return f.read("Run", f.Say(command), "goalID").Get("goalID").Str
}

// goal reads a goal, and its runs as "segments".
func (f *firm) goal(id string) gjson.Result {
	f.T.Helper()
	return f.read("Goal", id, `kind text status reason budgetCents segmentCents tokenCap everySeconds failures usage { costMicros priced }
		runs { edges { node { id status wakeReason endReason errorCode capMicros capTokens startedAt endedAt } } }`).
		Get(`{kind,text,status,reason,budgetCents,segmentCents,tokenCap,everySeconds,failures,usage,"segments":runs.edges.#.node}`)
}

// await returns a goal as soon as it is as wanted.
func (f *firm) await(id string, wanted func(goal gjson.Result) bool) gjson.Result {
	f.T.Helper()
	events := f.follow()
	defer events.Close()
	for {
		goal := f.goal(id)
		if wanted(goal) {
			return goal
		}
		require.False(f.T, atRest(goal), "nothing more will happen to %s", goal.Raw)
		_, open := events.Next()
		require.True(f.T, open)
	}
}

func atRest(goal gjson.Result) bool {
	return goal.Get("status").Str != "ACTIVE" && !slices.ContainsFunc(goal.Get("segments").Array(), func(run gjson.Result) bool { return run.Get("endedAt").Str == "" })
}

// awaitHold returns a goal's segment of that number, from 1, once its model is holding.
func (f *firm) awaitHold(id string, number int) string {
	f.T.Helper()
	goal := f.await(id, func(goal gjson.Result) bool { return len(goal.Get("segments").Array()) >= number })
	runID := goal.Get("segments").Array()[number-1].Get("id").Str
	f.RunEvents(runID, 0).Until("__typename", "TextEvent")
	return runID
}

func TestAGoal(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "runs segments until the agent declares it met, and a later turn has no cap", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Sequence(progress, progress, declare, progress))
		has(t, f.await(f.setGoal("/goal make the tests pass"), atRest), is{
			"kind": "GOAL", "text": "make the tests pass", "status": "MET", "reason": "All green.", "budgetCents": "5000", "segmentCents": "500",
			"segments.#.wakeReason": `["USER_MESSAGE","FOLLOW_UP","FOLLOW_UP"]`, "segments.#.capMicros": "[5000000,5000000,5000000]",
			"usage.costMicros": "40000",
		})
		assert.Contains(t, string(f.Model.Requests()[2].Body), "make the tests pass")

		runID := f.Say("thanks")
		f.Finish(runID)
		has(t, f.read("Run", runID, "status goalID capMicros capTokens"), is{"status": "COMPLETED", "goalID": "", "capMicros": "", "capTokens": ""})
		assert.NotContains(t, f.Model.Requests()[4].Tools, "complete_goal")
	})

	server.Case(t, "takes its limits from flags", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Turns(declare, progress))
		for command, want := range map[string]is{
			"/goal --budget 20 tidy up":            {"budgetCents": "2000"},
			"/goal tidy up --budget=$20":           {"budgetCents": "2000"},
			"/goal --budget 20.50 tidy up":         {"budgetCents": "2050"},
			"/goal --budget 2 tidy up":             {"segments.0.capMicros": "2000000"},
			"/goal --segment 1.25 tidy up":         {"segmentCents": "125", "segments.0.capMicros": "1250000"},
			"/goal --tokens 2m --every 1m tidy up": {"tokenCap": "2000000", "segments.0.capTokens": "2000000", "everySeconds": "60"},
		} {
			there := f.elsewhere(command)
			want["text"] = "tidy up"
			has(t, there.await(there.setGoal(command), atRest), want)
		}
	})

	server.Case(t, "with a bad amount is refused, and nothing is stored", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		for _, flags := range []string{"--budget -5", "--budget 0", "--budget 2O", "--budget 1000001", "--budget 20,50", "--bugdet 20", "--segment -1", "--tokens 1.5", "--every 5"} {
			message := f.Refused("BAD_INPUT", rig.SendMessage, rig.Vars{"input": rig.Vars{"conversationID": f.ConversationID, "text": "/goal " + flags + " tidy up"}})
			assert.Contains(t, message, strings.Fields(flags)[0])
		}
		f.assertEmptyConversation()
	})

	server.Case(t, "is steered at 80% of a segment, stays within its budget, and goes on after a top-up", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, tireless(20))
		id := f.setGoal("/goal --budget 4.50 --segment 1 polish")
		goal := f.await(id, atRest)
		has(t, goal, is{"status": "EXHAUSTED", "failures": "0", "segments.#.capMicros": "[1000000,1000000,1000000,1000000,500000]", "usage.costMicros": "4500000"})
		assert.EqualValues(t, 450*tokensPerCent, f.Model.Served().OutputTokens)
		steered := slices.IndexFunc(f.Model.Requests(), func(req scripted.Request) bool { return strings.Contains(string(req.Body), prompt.WrapUp()) })
		assert.Equal(t, 4, steered, "the request after the fourth answer of 20 cents")

		for _, vars := range []rig.Vars{{}, {"cents": -1}, {"cents": 0}, {"cents": 100_000_001}, {"tokens": -1}} {
			f.Refused("BAD_INPUT", topUp, merged(vars, rig.Vars{"id": id}))
		}
		has(t, f.Do(topUp, rig.Vars{"id": id, "cents": 30}), is{"status": "ACTIVE", "budgetCents": "480"})
		has(t, f.await(id, atRest), is{"status": "EXHAUSTED", "segments.5.capMicros": "300000", "usage.costMicros": "4800000"})
	})

	server.Case(t, "that is topped up while a segment waits is not exhausted by that segment's cap", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Sequence(declare, progress))
		f.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } }`, rig.Vars{"id": f.ConversationID})
		id := f.setGoal("/goal --budget 0.02 polish")
		f.Do(topUp, rig.Vars{"id": id, "cents": 100})
		f.Do(`mutation($id: ID!) { handBack(conversationID: $id) { id } }`, rig.Vars{"id": f.ConversationID})
		has(t, f.await(id, atRest), is{"status": "MET", "segments.0.errorCode": "CAP_REACHED", "segments.1.capMicros": "1020000"})
	})

	server.Case(t, "stops after three failures in a row, until it is resumed", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Sequence(failure, failure, progress, failure, failure, failure, failure, declare, progress))
		id := f.setGoal("/goal persist")
		has(t, f.await(id, atRest), is{"status": "FAILED", "failures": "3", "segments.#.status": `["ERROR","ERROR","COMPLETED","ERROR","ERROR","ERROR"]`})
		assert.Equal(t, "ACTIVE", f.act("resumeGoal", id))
		has(t, f.await(id, atRest), is{"status": "MET", "segments.#": "8"})
	})

	server.Case(t, "on an unpriced model needs a token cap", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, tireless(200))
		f.configure(rig.Vars{"model": "mystery"})
		assert.Contains(t, f.Refused("UNPRICED", rig.SendMessage, rig.Vars{"input": rig.Vars{"conversationID": f.ConversationID, "text": "/goal explore"}}), "--tokens")
		f.assertEmptyConversation()

		id := f.setGoal("/goal --tokens 100k explore")
		has(t, f.await(id, atRest), is{"status": "EXHAUSTED", "usage.priced": "false"})
		before := f.Model.Served().Total()
		assert.InDelta(t, 75_000, before, 25_000)
		has(t, f.Do(topUp, rig.Vars{"id": id, "tokens": 50_000}), is{"status": "ACTIVE", "tokenCap": "150000"})
		f.await(id, atRest)
		assert.Greater(t, f.Model.Served().Total(), before)
		assert.LessOrEqual(t, f.Model.Served().Total(), int64(150_000))
	})

	server.Case(t, "that loops goes on until it is paused or cancelled, by a member", func(t *testing.T, owner *rig.Client) {
		release := make(chan struct{})
		f := newScriptedFirm(owner, scripted.Sequence(progress, holding(release), holding(make(chan struct{}))))
		id := f.setGoal("/loop watch the build")
		f.awaitHold(id, 2)
		assert.NotContains(t, f.Model.Requests()[0].Tools, "complete_goal")

		reader, _ := owner.Join(f.WorkspaceID, "VIEWER")
		outsider, _ := owner.Join(newFirm(owner).WorkspaceID, "ADMIN")
		for _, document := range []string{acting("pauseGoal"), acting("resumeGoal"), acting("cancelGoal"), `mutation($id: ID!) { topUpGoal(id: $id, cents: 1) { id } }`} {
			reader.Refused("FORBIDDEN", document, rig.Vars{"id": id})
			outsider.Refused("NOT_FOUND", document, rig.Vars{"id": id})
		}
		member, _ := owner.Join(f.WorkspaceID, "MEMBER")
		f = f.as(member)

		assert.Equal(t, "PAUSED", f.act("pauseGoal", id))
		close(release)
		has(t, f.await(id, atRest), is{"kind": "LOOP", "status": "PAUSED", "segments.#.status": `["COMPLETED","COMPLETED"]`})

		assert.Equal(t, "ACTIVE", f.act("resumeGoal", id))
		f.awaitHold(id, 3)
		assert.Equal(t, "CANCELLED", f.act("cancelGoal", id))
		has(t, f.await(id, atRest), is{"status": "CANCELLED", "segments.#": "3", "segments.2.endReason": "STOPPED"})
		f.Refused("CONFLICT", acting("resumeGoal"), rig.Vars{"id": id})
		f.Refused("CONFLICT", topUp, rig.Vars{"id": id, "cents": 1})
	})

	server.Case(t, "that waits between segments holds up no message, and allows no second goal", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		id := f.setGoal("/loop --every 1h watch the build")
		f.await(id, func(goal gjson.Result) bool { return goal.Get("segments.1").Exists() })
		f.spend(1)
		has(t, f.goal(id), is{"status": "ACTIVE", "segments.#.status": `["COMPLETED","PENDING"]`})
		f.Refused("CONFLICT", rig.SendMessage, rig.Vars{"input": rig.Vars{"conversationID": f.ConversationID, "text": "/goal something else"}})

		f.act("pauseGoal", id)
		has(t, f.await(id, atRest), is{"status": "PAUSED", "segments.1.endReason": "STOPPED"})
	})

	server.Case(t, "is paused when a person stops its segment", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Turns(holding(make(chan struct{}))))
		id := f.setGoal("/loop watch the build")
		f.act("stopRun", f.awaitHold(id, 1))
		has(t, f.await(id, atRest), is{"status": "PAUSED", "segments.#": "1"})
	})

	server.Case(t, "is paused when a policy refuses it", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, tireless(20))
		f.configure(rig.Vars{"budgetPolicyID": f.newPolicy(40, rig.Vars{"enforcement": "GATE"})})
		has(t, f.await(f.setGoal("/goal polish"), atRest), is{"status": "PAUSED", "segments.#.errorCode": `["BUDGET_EXCEEDED"]`})
	})
}

func (f *firm) assertEmptyConversation() {
	f.T.Helper()
	assert.JSONEq(f.T, `{"lastSeq": 0, "goals": {"edges": []}}`, f.read("Conversation", f.ConversationID, "lastSeq goals { edges { cursor } }").Raw)
}

func TestAGoalSurvivesACrashAndPaysForItsOpenRequest(t *testing.T) {
	t.Parallel()
	first := rig.StartProcess(t, rig.Options{})
	f := newScriptedFirm(first.Client, scripted.Sequence(holding(make(chan struct{})), declare, progress))
	id := f.setGoal("/goal --budget 50 outlast the server")
	f.awaitHold(id, 1)
	first.Kill()

	f = f.as(rig.Start(t, rig.Options{Data: first.Data}).Client)
	has(t, f.await(id, atRest), is{
		"status": "MET", "segments.#.errorCode": `["PROCESS_LOST",null]`,
		// The lost request's whole output limit, and two answers of a cent.
		"usage.costMicros": "1658400",
	})
}
