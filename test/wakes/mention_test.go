package wakes

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestWakes(t *testing.T) {
	t.Parallel()
	server := serve(t, rig.Options{})
	for _, cases := range []func(*testing.T, *rig.Server){mentionCases, checkerCases, scheduleCases, presenceCases, notificationCases} {
		cases(t, server)
	}
}

func mentionCases(t *testing.T, server *rig.Server) {
	server.Case(t, "two agents that mention each other are cut, and a person's message restarts the count", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, replies(map[string]string{"coder": "Over to @Tester.", "tester": "Back to @coder."}), "tester")
		c.Say("Go.")
		runs := c.settle()
		assert.Equal(t, []string{"coder", "tester", "coder", "tester"}, runs.Strings("agent.name"))
		assert.Equal(t, runs.Strings("id")[:maxHops], runs.Strings("causedByID")[1:])
		assert.Len(t, runs.Where("callerID", runs[0].Get("callerID").Str), len(runs))
		summoned := c.asked("tester")[0]
		assert.Equal(t, "Over to @Tester.", summoned.task)
		assert.Contains(t, summoned.Prompt, `The agent "coder" summoned you`)

		why := c.serverSaid()
		require.Len(t, why, 1)
		assert.Contains(t, why[0], "coder was not woken: agents have caused 3 wakes")
		assert.Equal(t, why, c.notifications().Where("kind", "CHAIN_CUT").Strings("text"))

		c.Say("@coder go on.")
		assert.Equal(t, strings.Fields("0 1 2 3 0 1 2 3"), c.settle().Strings("hops"))
		assert.Contains(t, c.asked("coder")[2].Prompt, `"Rouse" (server): "coder was not woken`)
	})

	server.Case(t, "a ring of three is cut", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, replies(map[string]string{"coder": "@tester", "tester": "@lead", "lead": "@coder"}), "tester", "lead")
		c.Say("Go.")
		assert.Equal(t, []string{"coder", "tester", "lead", "coder"}, c.settle().Strings("agent.name"))
		assert.Len(t, c.serverSaid(), 1)
		assert.Len(t, c.notifications().Where("kind", "CHAIN_CUT"), 1)
	})

	server.Case(t, "three that each mention both others are merged and cut", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(req request) scripted.Turn {
			return scripted.Turn{Text: "@coder @tester @lead from " + req.agent}
		}, "tester", "lead")
		c.Say("Go.")
		// Unmerged, there would be 15.
		assert.LessOrEqual(t, len(c.settle()), 1+2*maxHops)
		assert.Regexp(t, `(?s)from coder.*from tester`, c.asked("lead")[0].task)
		assert.NotEmpty(t, c.serverSaid())
		assert.NotEmpty(t, c.notifications().Where("kind", "CHAIN_CUT"))
	})

	server.Case(t, "a person who steers a run of the chain restarts the count", func(t *testing.T, owner *rig.Client) {
		reached, release := make(chan struct{}), make(chan struct{})
		c := newCrew(owner, func(req request) scripted.Turn {
			if req.agent == "tester" && req.Turn == 0 {
				close(reached)
				return scripted.Turn{Text: "Looking.", Hold: release}
			}
			return replies(map[string]string{"coder": "@tester", "tester": "@lead", "lead": "Done."})(req)
		}, "tester", "lead")
		c.Say("Go.")
		<-reached
		c.Say("@tester mind the dates.")
		close(release)
		assert.Equal(t, []string{"1"}, c.settle().Where("agent.name", "lead").Strings("hops"))
	})

	server.Case(t, "its own name, a code span, an address and an archived agent wake nobody", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, replies(map[string]string{"coder": "I am @coder. See `@tester`, me@tester.example and @lead."}), "tester", "lead")
		c.archive("lead")
		c.Say("Go.")
		assert.Len(t, c.settle(), 1)
	})

	server.Case(t, "a wake for a busy agent is delivered once, afterwards", func(t *testing.T, owner *rig.Client) {
		reached, release := make(chan struct{}), make(chan struct{})
		c := newCrew(owner, func(req request) scripted.Turn {
			if req.task == "@tester wait." {
				close(reached)
				return scripted.Turn{Text: "Waited.", Hold: release}
			}
			return replies(map[string]string{"coder": "@tester check the dates.", "tester": "Checked."})(req)
		}, "tester")
		// Runs that change nothing go side by side.
		c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "mode": "REVIEW"})
		c.Say("@tester wait.")
		<-reached
		c.Finish(c.Say("@coder go."))
		assert.Equal(t, []string{"RUNNING", "COMPLETED", "PENDING"}, c.runs().Strings("status"))
		close(release)
		assert.Len(t, c.settle(), 3)
		asked := c.asked("tester")
		require.Len(t, asked, 2)
		assert.Equal(t, 1, strings.Count(asked[1].Prompt, "check the dates."))
	})
}
