package money

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// incidents lists the workspace's, oldest first, as "coder HARD 105/100": whose, the level, and the cents spent and allowed.
func (f *firm) incidents() (lines []string) {
	f.T.Helper()
	found := f.read("Workspace", f.WorkspaceID, "budgetIncidents { edges { node { agent { name } level spentMicros ceilingCents } } }")
	for _, i := range found.Get("budgetIncidents.edges.#.node").Array() {
		lines = append(lines, fmt.Sprintf("%s %s %d/%d",
			cmp.Or(i.Get("agent.name").Str, "workspace"), i.Get("level").Str, i.Get("spentMicros").Int()/10_000, i.Get("ceilingCents").Int()))
	}
	return lines
}

func TestAMonthlyBudget(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "warns and then pauses, once each, and a paused agent still runs", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		f.configure(rig.Vars{"monthlyBudgetCents": 100})
		f.spend(79)
		assert.Empty(t, f.incidents())
		f.spend(1)
		f.spend(19)
		assert.Equal(t, []string{"coder WARNING 80/100"}, f.incidents())
		assert.Equal(t, "ACTIVE", f.status())

		f.spend(1)
		assert.Equal(t, "PAUSED", f.status())
		f.spend(5)
		assert.Equal(t, "ACTIVE", f.act("resumeAgent", f.AgentID))
		f.spend(5)
		assert.Equal(t, "ACTIVE", f.status(), "a resumed agent is not paused again for the same incident")
		assert.Equal(t, []string{"coder WARNING 80/100", "coder HARD 100/100"}, f.incidents())

		seen := f.read("Workspace", f.WorkspaceID, "lastSeq monthToDateMicros budgetIncidents { edges { node { id } } }")
		crossed := f.follow().Until("seq", seen.Get("lastSeq").String()).Where("type", "BUDGET_THRESHOLD_CROSSED")
		require.Len(t, crossed, 2)
		has(t, seen, is{"monthToDateMicros": "1100000", "budgetIncidents.edges.1.node.id": crossed[1].Get("subjectID").Str})
		has(t, crossed[1].Get("data"), is{"agentID": f.AgentID, "level": "HARD", "period": time.Now().UTC().Format("2006-01")})

		f.configure(rig.Vars{"monthlyBudgetCents": 200})
		f.spend(90)
		assert.Equal(t, []string{"coder WARNING 200/200", "coder HARD 200/200"}, f.incidents()[2:], "a new ceiling has new incidents")
		assert.Equal(t, "PAUSED", f.status())
	})

	server.Case(t, "is the linked policy's before the agent's own, and zero is unlimited", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		f.spend(50)
		f.configure(rig.Vars{"monthlyBudgetCents": 10, "budgetPolicyID": f.newPolicy(0, nil)})
		f.spend(50)
		assert.Empty(t, f.incidents())
		f.configure(rig.Vars{"clearBudgetPolicy": true})
		f.spend(1)
		assert.Equal(t, []string{"coder WARNING 101/10", "coder HARD 101/10"}, f.incidents())
	})

	server.Case(t, "that reacts judges each linked agent by its own spend", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		policy := f.newPolicy(100, rig.Vars{"softPercent": 50})
		one, other := f.hire("one", rig.Vars{"budgetPolicyID": policy}), f.hire("other", rig.Vars{"budgetPolicyID": policy})
		one.spend(60)
		other.spend(70)
		f.spend(7)
		assert.Equal(t, []string{"one WARNING 60/100", "other WARNING 70/100"}, f.incidents())
		has(t, f.read("BudgetPolicy", policy, "enforcement monthToDateMicros"), is{"enforcement": "REACT", "monthToDateMicros": "1300000"})
	})

	server.Case(t, "that gates is one pool, and pauses the agent that it refuses", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		policy := f.newPolicy(100, rig.Vars{"enforcement": "GATE"})
		one, other := f.hire("one", rig.Vars{"budgetPolicyID": policy}), f.hire("other", rig.Vars{"budgetPolicyID": policy})
		one.spend(50)
		other.spend(30)
		one.spend(5)
		assert.Equal(t, []string{"other WARNING 80/100"}, f.incidents())

		f.Do(updatePolicy, rig.Vars{"id": policy, "input": rig.Vars{"monthlyCents": 85}})
		refused := one.Say("go")
		f.Finish(refused)
		has(t, f.Run(refused), is{"status": "ERROR", "errorFamily": "BUDGET_EXCEEDED"})
		assert.ElementsMatch(t, []string{"one WARNING 85/85", "one HARD 85/85"}, f.incidents()[1:])
		assert.Equal(t, []string{"PAUSED", "ACTIVE"}, []string{one.status(), other.status()})
		has(t, f.read("BudgetPolicy", policy, "monthToDateMicros reservedMicros"), is{"monthToDateMicros": "850000", "reservedMicros": "0"})
	})

	server.Case(t, "of a workspace pauses each agent that runs while it is exhausted, once", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		policy := f.newPolicy(100, nil)
		has(t, f.Do(setBudget, rig.Vars{"id": f.WorkspaceID, "policy": policy}), is{"budgetPolicy.id": policy})
		other := f.hire("other", nil)
		other.spend(85)
		f.spend(15)
		assert.Equal(t, []string{"PAUSED", "ACTIVE"}, []string{f.status(), other.status()})

		f.act("resumeAgent", f.AgentID)
		f.spend(1)
		other.spend(1)
		assert.Equal(t, []string{"ACTIVE", "PAUSED"}, []string{f.status(), other.status()})
		assert.Equal(t, []string{"workspace WARNING 85/100", "workspace HARD 100/100", "coder HARD 100/100", "other HARD 102/100"}, f.incidents())
		has(t, f.read("BudgetPolicy", policy, "monthToDateMicros"), is{"monthToDateMicros": "1020000"})
	})

	server.Case(t, "counts a deleted conversation, and not last month", func(t *testing.T, owner *rig.Client) {
		f, books, now := newFirm(owner), openLedger(t, server, ""), time.Now().UTC()
		books.entry(f, now.AddDate(0, 0, -now.Day()).Format(time.DateOnly), house).SetCostMicros(9_000_000).ExecX(books.ctx)
		f.configure(rig.Vars{"monthlyBudgetCents": 100})
		f.spend(60)
		f.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": f.ConversationID})
		f.elsewhere("again").spend(30)
		assert.Equal(t, []string{"coder WARNING 90/100"}, f.incidents())
		has(t, f.read("Agent", f.AgentID, "monthToDateMicros"), is{"monthToDateMicros": "900000"})
	})

	server.Case(t, "leaves an archived agent archived", func(t *testing.T, owner *rig.Client) {
		f := newScriptedFirm(owner, scripted.Turns(
			scripted.Turn{Calls: lookAround, Tokens: costing(20)}, scripted.Turn{Text: "Working.", Hold: make(chan struct{})}))
		f.configure(rig.Vars{"monthlyBudgetCents": 10})
		runID := f.Say("go")
		f.RunEvents(runID, 0).Until("__typename", "TextEvent")
		f.act("archiveAgent", f.AgentID)
		f.Finish(runID)
		assert.Len(t, f.incidents(), 2)
		assert.Equal(t, "ARCHIVED", f.status())
		for _, mutation := range []string{"pauseAgent", "resumeAgent"} {
			f.Refused("CONFLICT", acting(mutation), rig.Vars{"id": f.AgentID})
		}
	})
}

func TestRunsThatCloseTogetherRecordEachIncidentOnce(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	server := rig.Start(t, rig.Options{Database: dbtest.Postgres(t)})
	f := newScriptedFirm(server.Client, scripted.Turns(scripted.Turn{Text: "Done.", Hold: release, Tokens: costing(100)}))
	f.configure(rig.Vars{"monthlyBudgetCents": 50})
	policy := f.newPolicy(60, nil)
	f.Do(setBudget, rig.Vars{"id": f.WorkspaceID, "policy": policy})
	var runs []string
	for range 8 {
		runID := f.elsewhere("side by side").Say("go")
		f.RunEvents(runID, 0).Until("__typename", "TextEvent")
		runs = append(runs, runID)
	}
	close(release)
	for _, runID := range runs {
		f.Finish(runID)
	}

	var kinds []string
	for _, line := range f.incidents() {
		kinds = append(kinds, line[:strings.LastIndex(line, " ")]+line[strings.Index(line, "/"):])
	}
	assert.Equal(t, []string{"coder WARNING/50", "coder HARD/50", "workspace WARNING/60", "workspace HARD/60", "coder HARD/60"}, kinds)
	has(t, f.read("Agent", f.AgentID, "status monthToDateMicros"), is{"status": "PAUSED", "monthToDateMicros": "8000000"})
	f.Do(setBudget, rig.Vars{"id": f.WorkspaceID})
	f.Do(deletePolicy, rig.Vars{"id": policy})
	assert.Len(t, f.incidents(), 5, "incidents outlive their policy")
}
