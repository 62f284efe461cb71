package wakes

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func checkerCases(t *testing.T, server *rig.Server) {
	server.Case(t, "the checker reviews another's changes, but not its own or a mere answer", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(req request) scripted.Turn {
			switch {
			case req.Turn > 0 || req.task == "@coder explain.":
				return done
			case req.task[0] == '@':
				return scripted.Turn{Calls: []scripted.Call{call("write", rig.Vars{"path": "new.txt", "content": req.task})}}
			}
			return scripted.Turn{Calls: []scripted.Call{call("get_diff", rig.Vars{}), call("submit_verdict", rig.Vars{"verdict": "APPROVE", "summary": "Sound."})}}
		}, "checker")
		spaceID := c.Create("Space", rig.Vars{"workspaceID": c.WorkspaceID, "name": "room", "checkerID": c.ids["checker"]})
		c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "spaceID": spaceID})

		changed := c.Say("@coder add it.")
		runs := c.settle()
		require.Equal(t, []string{"CHAT", "REVIEW"}, runs.Strings("mode"))
		assert.Equal(t, "checker", runs[1].Get("agent.name").Str)
		assert.Equal(t, changed, runs[1].Get("reviewOfID").Str)
		reviewID := runs[1].Get("id").Str
		assert.Contains(t, c.Finish(reviewID).Results()[0].Raw, "+@coder add it.")
		assert.Equal(t, "APPROVE", c.read("Run", reviewID, "verdict").Get("verdict").Str)

		c.Finish(c.Say("@coder explain."))
		c.Finish(c.Say("@checker change it."))
		c.update("Space", spaceID, rig.Vars{"clearChecker": true})
		c.Finish(c.Say("@coder change it again."))
		assert.Equal(t, []string{"CHAT", "REVIEW", "CHAT", "CHAT", "CHAT"}, c.runs().Strings("mode"))
	})

	server.Case(t, "a checker is an active agent of the workspace", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling(), "retired")
		c.archive("retired")
		foreign := c.Create("Agent", rig.Vars{"workspaceID": c.Create("Workspace", rig.Vars{"name": "other"}), "name": "foreign"})
		spaceID := c.Create("Space", rig.Vars{"workspaceID": c.WorkspaceID, "name": "room"})
		for _, id := range []string{c.ids["retired"], foreign} {
			c.Refused("NOT_FOUND", mutation("Space"), rig.Vars{"id": spaceID, "input": rig.Vars{"checkerID": id}})
			c.Refused("NOT_FOUND", `mutation($input: CreateSpaceInput!) { createSpace(input: $input) { id } }`,
				rig.Vars{"input": rig.Vars{"workspaceID": c.WorkspaceID, "name": "room", "checkerID": id}})
		}
		c.Refused("BAD_INPUT", mutation("Space"), rig.Vars{"id": spaceID, "input": rig.Vars{"checkerID": c.AgentID, "clearChecker": true}})
		c.update("Space", spaceID, rig.Vars{"checkerID": c.AgentID})
		assert.Equal(t, "coder", c.read("Space", spaceID, "checker { name }").Get("checker.name").Str)
	})
}
