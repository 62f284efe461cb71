package modes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	approvePlan = `mutation($id: ID!) { approvePlan(id: $id) { status decidedAt decidedBy { id } conversation { mode } } }`
	rejectPlan  = `mutation($id: ID!) { rejectPlan(id: $id) { status conversation { mode } } }`
)

var (
	planMode    = rig.Vars{"mode": "PLAN"}
	undelivered = is{"status": "COMPLETED", "liveness": "EMPTY", "errorFamily": "SILENT_RUN"}
	productive  = is{"status": "COMPLETED", "liveness": "PRODUCTIVE", "errorFamily": ""}
)

func step(key string, dependsOn ...string) rig.Vars {
	return rig.Vars{"key": key, "title": "Do " + key, "depends_on": dependsOn}
}

func planOf(goal string, steps ...rig.Vars) rig.Vars {
	return rig.Vars{"goal": goal, "steps": append([]rig.Vars{}, steps...)}
}

func submits(goal string) scripted.Turn { return calls("submit_plan", planOf(goal, step("all"))) }

// planID is the argument of a decision about the run's plan.
func (c *crew) planID(o outcome) rig.Vars {
	c.T.Helper()
	return rig.Vars{"id": c.read(o, "plan { id }").Get("plan.id").Str}
}

func TestPlans(t *testing.T) {
	server := serveOnPostgres(t)

	server.Case(t, "a run that never submits is reminded once, and ends empty", func(t *testing.T, owner *rig.Client) {
		o := newCrew(owner, planMode).run("Plan it.", scripted.Turn{Text: "First this."}, scripted.Turn{Text: "All planned."})
		has(t, o.log, undelivered)
		assert.Len(t, o.requests, 2)
		assert.Len(t, o.events.Where("kind", "reminder"), 1)
		assert.Contains(t, o.log.Get("summary").Str, "submit_plan")
		assert.NotContains(t, o.log.Get("summary").Str, "All planned.")
		assert.Contains(t, o.log.Get("reply.text").Str, "All planned.")
	})

	server.Case(t, "a run that heeds the reminder is productive", func(t *testing.T, owner *rig.Client) {
		o := newCrew(owner, planMode).run("Plan it.", scripted.Turn{Text: "First this."}, submits("Ship."))
		has(t, o.log, productive)
		assert.Len(t, o.events.Where("kind", "reminder"), 1)
	})

	server.Case(t, "a member's approval returns the space to CHAT, with the plan in the prompt", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		o := c.run("/plan Add a cache.", calls("submit_plan", planOf("Answer sooner.", step("ship", "test", "code"), step("test", "code"), step("code"), step("tell"))))
		has(t, o.log, productive)
		assert.Empty(t, o.events.Where("kind", "reminder"))
		has(t, c.read(o, "plan { status steps { key dependsOn } } conversation { mode }"), is{
			"plan.status": "PROPOSED", "plan.steps.#.key": `["code","test","ship","tell"]`, "plan.steps.0.dependsOn": "[]", "conversation.mode": "PLAN",
		})

		id := c.planID(o)
		onlooker, _ := owner.Join(c.WorkspaceID, "VIEWER")
		onlooker.Refused("FORBIDDEN", approvePlan, id)
		outsider, _ := owner.Join(owner.Create("Workspace", rig.Vars{"name": "other"}), "OWNER")
		outsider.Refused("NOT_FOUND", approvePlan, id)
		member, memberID := owner.Join(c.WorkspaceID, "MEMBER")
		approved := member.Do(approvePlan, id)
		has(t, approved, is{"status": "APPROVED", "decidedBy.id": memberID, "conversation.mode": "CHAT"})
		assert.Equal(t, approved.Raw, c.Do(approvePlan, id).Raw, "the first decision stands")
		c.Refused("CONFLICT", rejectPlan, id)

		next := c.run("Go ahead.")
		assert.Regexp(t, `(?s)Answer sooner\..*Do code.*Do test.*Do ship`, next.prompt())
		assert.Contains(t, next.requests[0].Tools, "write")
		assert.Equal(t, []string{"APPROVED"}, c.notices("PLAN_DECIDED").Strings("data.status"))
	})

	server.Case(t, "a later plan supersedes an undecided one, and a rejection keeps the mode", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, planMode)
		has(t, c.Do(rejectPlan, c.planID(c.run("Plan it.", submits("Unwanted.")))), is{"status": "REJECTED", "conversation.mode": "PLAN"})
		stale := c.run("Again.", submits("Stale."))
		assert.NotContains(t, stale.prompt(), "Unwanted.")
		c.run("Once more.", submits("Fresh."))
		has(t, c.conversation("plans { edges { node { status } } }"), is{"plans.edges.#.node.status": `["REJECTED","SUPERSEDED","PROPOSED"]`})
		c.Refused("CONFLICT", approvePlan, c.planID(stale))
		assert.Len(t, c.notices("PLAN_SUBMITTED"), 3)
	})

	server.Case(t, "a second call replaces the plan, under a new id, until a person decides", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, planMode)
		second, third := submits("Second."), submits("Third.")
		holdSecond, holdThird := make(chan struct{}), make(chan struct{})
		second.Text, second.Hold, third.Text, third.Hold = "Better.", holdSecond, "Best.", holdThird
		o := outcome{id: c.start("Plan it.", submits("First."), second, third)}
		events := c.RunEvents(o.id, 0)
		events.Until("text", "Better.")
		first := c.planID(o)
		close(holdSecond)
		events.Until("text", "Best.")
		c.Refused("NOT_FOUND", approvePlan, first)
		c.Do(approvePlan, c.planID(o))
		close(holdThird)

		o = c.finish(o.id)
		require.Equal(t, []string{"false", "false", "true"}, o.events.Results().Strings("isError"))
		has(t, o.log, productive)
		has(t, c.conversation("plans { edges { node { goal status } } }"), is{"plans.edges.#.node": `[{"goal":"Second.","status":"APPROVED"}]`})
	})

	server.Case(t, "a bad plan is refused with advice, and delivers nothing", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, planMode)
		many := make([]rig.Vars, 101)
		for i := range many {
			many[i] = step(fmt.Sprint(i))
		}
		o := c.makes("submit_plan",
			mistake{planOf(" ", step("a")), "goal is empty"},
			mistake{planOf(strings.Repeat("é", 10_001), step("a")), "shorten it to 10000"},
			mistake{planOf("Go."), "give 1 to 100"},
			mistake{planOf("Go.", many...), "101 entries"},
			mistake{planOf("Go.", rig.Vars{"key": "a"}), "steps[0].title is empty"},
			mistake{planOf("Go.", step("a"), step(" a")), `two steps have the key "a"`},
			mistake{planOf("Go.", step("a", "z"), step("b")), "use one of a, b"},
			mistake{planOf("Go.", step("a", "b"), step("b", "c"), step("c", "b")), "cycle, b -> c -> b"},
			mistake{planOf("Go.", step("a", "a")), "cycle, a -> a"},
			mistake{planOf("Go.", rig.Vars{"key": "a", "title": "A", "dependsOn": []string{"b"}}), `unknown field "dependsOn"`},
		)
		has(t, o.log, undelivered)
		has(t, c.read(o, "plan { id }"), is{"plan": ""})
	})

	server.Case(t, "a plan is stored without NUL and without secrets", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, planMode)
		o := c.run("Plan it.", calls("submit_plan", planOf("a\x00b", rig.Vars{"key": "k\x00", "title": "Use it", "detail": "The key is " + scripted.Key})))
		stored := c.read(o, "plan { goal steps { key detail } }")
		has(t, stored, is{"plan.goal": "a\uFFFDb", "plan.steps.0.key": "k\uFFFD"})
		assert.NotContains(t, stored.Raw, scripted.Key)
	})
}
