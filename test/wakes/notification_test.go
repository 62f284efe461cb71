package wakes

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const markRead = `mutation($id: ID!, $ids: [ID!]) { markNotificationsRead(workspaceID: $id, ids: $ids) }`

func notificationCases(t *testing.T, server *rig.Server) {
	server.Case(t, "agent finished is the reply's event, for its caller alone", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling())
		member := c.joinedBy("MEMBER")
		runID := member.Say("Hello.")
		member.Finish(runID)
		first := member.notifications()[0]
		assert.Equal(t, "AGENT_FINISHED", first.Get("kind").Str)
		assert.Equal(t, c.Run(runID).Get("reply.id").Str, first.Get("subjectID").Str)
		assert.Equal(t, c.ConversationID, first.Get("conversationID").Str)
		events := c.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { seq type } }`, byID(c.WorkspaceID))
		assert.Equal(t, "MESSAGE_RECEIVED", last(events.Until("seq", first.Get("seq").Raw)).Get("type").Str)

		later := member.Subscribe(followNotifications, rig.Vars{"id": c.WorkspaceID, "after": first.Get("seq").Int()})
		member.Say("Again.")
		assert.Greater(t, later.Take(1)[0].Get("seq").Int(), first.Get("seq").Int())

		only := rig.Vars{"id": c.WorkspaceID, "ids": []string{first.Get("id").Str}}
		assert.Empty(t, c.notifications())
		assert.EqualValues(t, 0, c.Do(markRead, only).Int())
		c.outsider().Refused("NOT_FOUND", markRead, only)
		assert.EqualValues(t, 0, member.Do(markRead, rig.Vars{"id": c.WorkspaceID, "ids": []string{}}).Int())
		assert.EqualValues(t, 1, member.Do(markRead, only).Int())
		assert.EqualValues(t, 1, member.Do(markRead, byID(c.WorkspaceID)).Int())
		assert.Empty(t, member.notifications().Where("readAt", ""))
	})

	server.Case(t, "an approval is told, and a stop is not", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling(followUp("Later.", 60)))
		c.guardChanges("PROMPT")
		c.Subscribe(`subscription($id: ID!) { approvals(workspaceID: $id) { id } }`, byID(c.WorkspaceID))
		runID := c.Say("Go.")
		c.Subscribe(followNotifications, byID(c.WorkspaceID)).Until("kind", "APPROVAL_NEEDED")
		c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, byID(runID))
		c.Finish(runID)
		assert.Equal(t, []string{"coder needs an approval."}, c.notifications().Strings("text"))
		assert.Equal(t, "IDLE", c.presence("coder", "state").Get("state").Str)
	})

	server.Case(t, "a plan and a goal's end are told", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(req request) scripted.Turn {
			if req.task == "Ship." && req.Turn == 0 {
				return scripted.Turn{Calls: []scripted.Call{call("complete_goal", rig.Vars{"summary": "Shipped."})}}
			}
			return calling(call("submit_plan", rig.Vars{"goal": "Greet", "steps": []rig.Vars{{"key": "a", "title": "Say hello"}}}))(req)
		})
		c.Finish(c.Say("/goal Ship."))
		c.Finish(c.Say("/plan Go."))
		assert.Equal(t, []string{"A goal ended as MET: Ship."}, c.notifications().Where("kind", "GOAL_ENDED").Strings("text"))
		assert.Equal(t, []string{"coder submitted a plan."}, c.notifications().Where("kind", "DECISION_NEEDED").Strings("text"))
	})

	server.Case(t, "a ticket's end is told once", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling())
		id := c.Create("Ticket", rig.Vars{"workspaceID": c.WorkspaceID, "title": "Greet", "assigneeID": c.AgentID})
		c.Subscribe(followNotifications, byID(c.WorkspaceID)).Until("text", "A ticket ended as DONE: Greet")
		c.update("Ticket", id, rig.Vars{"title": "Greet all"})
		assert.Equal(t, []string{id}, c.notifications().Where("kind", "TICKET_ENDED").Strings("subjectID"))
	})

	server.Case(t, "a pipeline's approval step and its end are told", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling())
		id := c.Do(`mutation($id: ID!) { savePipeline(workspaceID: $id, definition: {name: "release", steps: [{key: "gate", kind: APPROVAL, message: "Ship?"}]}) { id } }`,
			byID(c.WorkspaceID)).Get("id").Str
		c.Do(`mutation($id: ID!) { startPipeline(id: $id) { id } }`, byID(id))
		told := c.Subscribe(followNotifications, byID(c.WorkspaceID))
		step := last(told.Until("kind", "DECISION_NEEDED")).Get("subjectID").Str
		c.Do(`mutation($id: ID!) { decideStep(id: $id, approve: true) { id } }`, byID(step))
		assert.Equal(t, []string{"A pipeline ended as COMPLETED: release"}, told.Take(1).Strings("text"))
	})

	server.Case(t, "a budget's threshold is told to admins", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(request) scripted.Turn {
			return scripted.Turn{Text: "Done.", Tokens: domain.Tokens{InputTokens: 100_000, OutputTokens: 10}}
		})
		admin, member := c.joinedBy("ADMIN"), c.joinedBy("MEMBER")
		policy := c.Create("BudgetPolicy", rig.Vars{"workspaceID": c.WorkspaceID, "name": "small", "monthlyCents": 1, "enforcement": "REACT"})
		c.Do(`mutation($id: ID!, $policy: ID) { setWorkspaceBudget(workspaceID: $id, policyID: $policy) { id } }`, rig.Vars{"id": c.WorkspaceID, "policy": policy})
		member.Finish(member.Say("Hello."))
		told := admin.notifications()
		require.NotEmpty(t, told)
		assert.Contains(t, told[0].Get("text").Str, "of a budget of $0.01")
		assert.Len(t, c.notifications(), len(told))
		assert.Empty(t, member.notifications().Where("kind", "BUDGET_THRESHOLD"))
	})
}
