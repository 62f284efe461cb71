package tickets

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestAgents(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{Flags: []string{"--max-hops", "3"}})
	delegate := func(title, assignee string) scripted.Turn {
		return calls("create_ticket", rig.Vars{"title": title, "assignee": assignee})
	}

	server.Case(t, "a delegated ticket starts from the agent's work, in its space, and is a hop each way", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.ConversationID = c.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "startRef": "main"})
		c.on("parent ASSIGNMENT", does(rig.Shell("echo two >> notes"), delegate("part", "@Helper")))
		c.on("part ASSIGNMENT", does(rig.Shell("cat notes"), delegate("back", "coder")))
		created := c.chat(rig.Shell("echo one > notes"), delegate("parent", c.AgentID))[1]
		parent := c.await(created[len("Created: "):][:36], "DONE")
		has(t, parent, is{hops: "[1,3]", "space.id": c.spaceID(), "conversation.startRef": "main", "createdByAgent.name": "coder", "parentID": ""})
		part := c.read(parent.Get("children.edges.0.node.id").Str)
		has(t, part, is{hops: "[2]", "space.id": c.spaceID(), "children.edges": "[]"})
		say(t, c.outputs(part, 0), "one\ntwo", "delegation in a cycle")
	})

	server.Case(t, "a chain that returns by children is cut", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		for _, cue := range []string{"parent ASSIGNMENT", "parent CHILD_COMPLETED", "parent CHILD_COMPLETED"} {
			c.on(cue, does(delegate("part", "helper")))
		}
		parent := c.ticket("parent", rig.Vars{"assigneeID": c.AgentID})
		cut := c.await(parent, "OPEN")
		has(t, cut, is{hops: "[0,2]"})
		assert.Contains(t, cut.Get("result").Str, "3 wakes in a row")
	})

	server.Case(t, "a run that reassigns its own ticket still finishes", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.on("work ASSIGNMENT", func(s scene) []scripted.Turn {
			return []scripted.Turn{calls("update_ticket", rig.Vars{"id": s.ticketID, "assignee": "helper"}), rig.Shell("echo mine > left"), {Text: "Passed on."}}
		})
		c.on("work ASSIGNMENT", does(rig.Shell("cat left")))
		done := c.await(c.ticket("work", rig.Vars{"assigneeID": c.AgentID}), "DONE")
		has(t, done, is{statuses: `["COMPLETED","COMPLETED"]`, hops: "[0,1]", "runs.edges.#.node.agent.name": `["coder","helper"]`, "result": "Did work."})
		say(t, c.outputs(done, 1), "mine")
	})

	server.Case(t, "an agent cannot end its work early, but can wait for a blocker or give up", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		work, blocker := c.ticket("work", nil), c.ticket("blocker", nil)
		part := c.ticket("part", rig.Vars{"parentID": work})
		c.on("work ASSIGNMENT", does(calls("update_ticket",
			rig.Vars{"id": work, "status": "DONE"}, rig.Vars{"id": part, "status": "cancelled"}, rig.Vars{"id": work, "status": "DONE"},
			rig.Vars{"id": blocker, "status": "DONE"}, rig.Vars{"id": work, "blocked_by": []string{blocker}})))
		c.assign(work, c.AgentID)
		blocked := c.until(readTicket, work, statuses, `["COMPLETED"]`)
		say(t, c.outputs(blocked, 0), "has open children", "is CANCELLED", "is IN_PROGRESS. It is completed when", "another space", "is BLOCKED")

		c.on("work ASSIGNMENT", does(calls("update_ticket", rig.Vars{"id": work, "status": "FAILED", "result": "No way."})))
		c.update(blocker, rig.Vars{"status": "DONE"})
		has(t, c.until(readTicket, work, statuses, `["COMPLETED","COMPLETED"]`), is{"status": "FAILED", "result": "No way.", hops: "[0,1]"})
	})

	server.Case(t, "mistakes get advice, and lists have pages", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		reviewed := c.ticket("reviewed", rig.Vars{"spaceID": c.spaceID(), "body": "All of it."})
		c.update(reviewed, rig.Vars{"status": "IN_REVIEW"})
		say(t, c.chat(delegate("x", "nobody"), delegate(" ", ""),
			calls("update_ticket", rig.Vars{"id": "7", "title": "x"}, rig.Vars{"id": reviewed}, rig.Vars{"id": reviewed, "status": "DONE"}, rig.Vars{"id": reviewed, "title": "renamed"}),
			calls("get_tickets", rig.Vars{"id": reviewed}), calls("get_tickets", rig.Vars{"status": "late"})),
			"use one of "+c.AgentID, "title is empty", "must be a ticket's id", "something to change", "for a person", `"renamed"`, "All of it.", "must be one of OPEN")

		many := slices.Repeat([]rig.Vars{{"title": "one"}}, 51)
		outputs := c.chat(calls("create_ticket", many...), calls("get_tickets", rig.Vars{}), calls("get_tickets", rig.Vars{"status": "in_review"}))
		say(t, outputs[49:], "Created", "at most 50 tickets", "There are more", reviewed)
	})

	server.Case(t, "guardrails judge changes, and not reading", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		work := c.ticket("work", rig.Vars{"spaceID": c.spaceID()})
		c.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`,
			rig.Vars{"input": rig.Vars{"workspaceID": c.WorkspaceID, "effect": "WORKSPACE_MUTATION", "decision": "DENY"}})
		outputs := c.chat(delegate("new", "helper"), calls("update_ticket", rig.Vars{"id": work, "status": "DONE"}), calls("get_tickets", rig.Vars{}))
		say(t, outputs, "WORKSPACE_MUTATION", "WORKSPACE_MUTATION", `"work" is OPEN`)
		assert.NotContains(t, outputs[2], `"new"`)
	})
}
