package tickets

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestLifecycle(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "assignment waits for blockers, also a parent's, and starts from their work", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		first := c.ticket("first", nil)
		parent := c.ticket("parent", rig.Vars{"blockerIDs": []string{first}})
		second := c.ticket("second", rig.Vars{"parentID": parent, "body": "Read it.", "assigneeID": c.helperID})
		has(t, c.read(second), is{"status": "BLOCKED", "conversation": "", "space.id": c.read(parent).Get("space.id").Str})

		c.on("first ASSIGNMENT", does(rig.Shell("echo laid > first.txt")))
		c.on("second ASSIGNMENT", does(rig.Shell("cat first.txt; echo $ROUSE_WAKE_REASON $ROUSE_TICKET_ID")))
		assert.Equal(t, "IN_PROGRESS", c.assign(first, c.AgentID))
		done := c.await(second, "DONE")
		has(t, done, is{"result": "Did second.", reasons: `["ASSIGNMENT"]`, hops: "[0]"})
		say(t, c.outputs(done, 0), "laid\nASSIGNMENT "+second)
		for _, part := range []string{second, "Read it.", `"Did first."`} {
			assert.Contains(t, done.Get("runs.edges.0.node.task").Str, part)
		}
		has(t, c.read(parent), is{"status": "OPEN", "usage.inputTokens": "0", "totalUsage.inputTokens": "200"})
	})

	server.Case(t, "children that end while the parent's agent is busy make one later wake", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		started, release := c.hold("parent ASSIGNMENT")
		parent := c.ticket("parent", rig.Vars{"assigneeID": c.AgentID})
		started()
		c.on("good ASSIGNMENT", does(rig.Shell("touch good.txt")))
		c.on("bad ASSIGNMENT", does(rig.Shell("touch bad.txt"), refusal))
		c.on("parent CHILD_COMPLETED", does(rig.Shell(`echo "[$(ls *.txt)]"`)))
		c.await(c.ticket("good", rig.Vars{"parentID": parent, "assigneeID": c.helperID}), "DONE")
		c.await(c.ticket("bad", rig.Vars{"parentID": parent, "assigneeID": c.helperID}), "FAILED")
		release()
		done := c.await(parent, "DONE")
		has(t, done, is{reasons: `["ASSIGNMENT","CHILD_COMPLETED"]`, hops: "[0,1]", "runs.edges.1.node.mergedWakes": "1"})
		assert.Regexp(t, `(?s)is DONE.*Did good.*is FAILED.*no such luck`, done.Get("runs.edges.1.node.task").Str)
		say(t, c.outputs(done, 1), "[good.txt]")
	})

	server.Case(t, "checks send work back, and fail the ticket in the end", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.setCheck("test ! -e broken")
		c.on("work ASSIGNMENT", does(rig.Shell("touch broken")))
		work := c.ticket("work", rig.Vars{"assigneeID": c.AgentID, "spaceID": c.spaceID()})
		failed := c.await(work, "FAILED")
		has(t, failed, is{statuses: `["COMPLETED","COMPLETED"]`})
		assert.Contains(t, failed.Get("result").Str, "checks still fail")
		say(t, c.chat(calls("update_ticket", rig.Vars{"id": work, "status": "DONE"})), "checks have not passed")

		c.on("work ASSIGNMENT", does(rig.Shell("rm broken")))
		c.assign(work, c.AgentID)
		has(t, c.await(work, "DONE"), is{"conversation.id": failed.Get("conversation.id").Str, "result": "Did work."})
	})

	server.Case(t, "a stopped run leaves it OPEN, and a retry completes it", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		started, _ := c.hold("work ASSIGNMENT")
		work := c.ticket("work", rig.Vars{"assigneeID": c.AgentID})
		runID := started()
		c.assign(work, c.AgentID)
		c.Refused("CONFLICT", deleteTicket, rig.Vars{"id": work})
		c.Do(stopRun, rig.Vars{"id": runID})
		has(t, c.await(work, "OPEN"), is{"result": "Its run was stopped.", statuses: `["ERROR"]`})

		_, release := c.hold("work ASSIGNMENT")
		c.Do(`mutation($id: ID!) { retryRun(id: $id) { id } }`, rig.Vars{"id": runID})
		c.await(work, "IN_PROGRESS")
		release()
		conversationID := c.await(work, "DONE").Get("conversation.id").Str

		c.Do(deleteTicket, rig.Vars{"id": work})
		c.ConversationID = conversationID
		has(t, c.Finish(c.Say("Still there?")).Of("DoneEvent")[0], is{"status": "COMPLETED"})
	})

	server.Case(t, "a run completes nothing that is in review or unassigned, and cancelling stops it", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		started, release := c.hold("work ASSIGNMENT")
		work := c.ticket("work", rig.Vars{"assigneeID": c.AgentID})
		started()
		c.update(work, rig.Vars{"status": "IN_REVIEW"})
		release()
		has(t, c.until(readTicket, work, "result", "Did work."), is{"status": "IN_REVIEW"})

		started, release = c.hold("work ASSIGNMENT")
		c.assign(work, c.AgentID)
		runID := started()
		c.Do(unassignTicket, rig.Vars{"id": work})
		release()
		c.Finish(runID)
		has(t, c.read(work), is{"status": "OPEN", statuses: `["COMPLETED","COMPLETED"]`})

		started, _ = c.hold("part ASSIGNMENT")
		part := c.ticket("part", rig.Vars{"parentID": work, "assigneeID": c.helperID})
		runID = started()
		c.update(work, rig.Vars{"status": "CANCELLED"})
		c.Finish(runID)
		has(t, c.read(part), is{"status": "CANCELLED", "runs.edges.0.node.errorCode": "STOPPED"})
		assert.Equal(t, "OPEN", c.update(work, rig.Vars{"status": "OPEN"}))
	})

	server.Case(t, "a wake that cannot happen leaves it OPEN with the reason", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		blocker := c.ticket("blocker", nil)
		archived := c.ticket("archived", rig.Vars{"assigneeID": c.helperID, "blockerIDs": []string{blocker}})
		homeless := c.ticket("homeless", rig.Vars{"assigneeID": c.AgentID, "blockerIDs": []string{blocker}, "spaceID": c.spaceID()})
		c.Do(`mutation($id: ID!) { archiveAgent(id: $id) { id } }`, rig.Vars{"id": c.helperID})
		c.Do(`mutation($id: ID!) { deleteSpace(id: $id) }`, rig.Vars{"id": c.spaceID()})
		c.update(blocker, rig.Vars{"status": "DONE"})
		has(t, c.read(archived), is{"status": "OPEN", "result": "helper was not woken, because it is archived."})
		assert.Contains(t, c.await(homeless, "OPEN").Get("result").Str, "space was deleted")
		c.assign(homeless, c.AgentID)
		c.await(homeless, "DONE")
	})

	server.Case(t, "cycles, depth and bad input are refused, and change nothing", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		line := []string{c.ticket("root", nil)}
		for i := range 3 {
			line = append(line, c.ticket("part", rig.Vars{"parentID": line[i]}))
		}
		later := c.ticket("later", rig.Vars{"blockerIDs": line[3:]})
		c.ticket("piece", rig.Vars{"parentID": later})
		c.Refused("LIMIT_EXCEEDED", createTicket, c.input("deep", rig.Vars{"parentID": line[3]}))
		c.Refused("LIMIT_EXCEEDED", createTicket, c.input("long", rig.Vars{"body": strings.Repeat("x", 64<<10+1)}))
		c.Refused("BAD_INPUT", createTicket, c.input("two\nlines", nil))
		c.Refused("BAD_INPUT", createTicket, c.input("loop", rig.Vars{"parentID": line[1], "blockerIDs": line[:1]}))
		for _, input := range []rig.Vars{
			{"blockerIDs": line[:1]}, {"blockerIDs": line[2:3]}, {"blockerIDs": []string{later}}, {"parentID": line[2]}, {"status": "BLOCKED"}, {"body": "\x00"},
		} {
			input["title"] = "changed"
			c.Refused("BAD_INPUT", updateTicket, rig.Vars{"id": line[0], "input": input})
		}
		has(t, c.read(line[0]), is{"title": "root", "status": "OPEN"})
		c.Refused("LIMIT_EXCEEDED", updateTicket, rig.Vars{"id": later, "input": rig.Vars{"parentID": line[2]}})
		c.Refused("CONFLICT", deleteTicket, rig.Vars{"id": line[0]})
		c.Refused("CONFLICT", deleteTicket, rig.Vars{"id": line[3]})
		assert.Equal(t, "BLOCKED", c.update(later, rig.Vars{"parentID": line[1]}))
		assert.Equal(t, "OPEN", c.update(later, rig.Vars{"blockerIDs": []string{}}))
	})

	server.Case(t, "viewers only read, and other workspaces do not exist", func(t *testing.T, owner *rig.Client) {
		c, other := newCrew(owner), newCrew(owner)
		ours, theirs := c.ticket("ours", nil), other.ticket("theirs", nil)
		reader, _ := c.Join(c.WorkspaceID, "VIEWER")
		stranger, _ := c.Join(other.WorkspaceID, "MEMBER")
		for code, client := range map[string]*rig.Client{"FORBIDDEN": reader, "NOT_FOUND": stranger} {
			client.Refused(code, createTicket, c.input("new", nil))
			client.Refused(code, updateTicket, rig.Vars{"id": ours, "input": rig.Vars{"title": "new"}})
			client.Refused(code, assignTicket, rig.Vars{"id": ours, "agentID": c.AgentID})
			client.Refused(code, deleteTicket, rig.Vars{"id": ours})
		}
		has(t, reader.Do(readTicket, rig.Vars{"id": ours}), is{"title": "ours"})
		has(t, stranger.Do(readTicket, rig.Vars{"id": ours}), is{"title": ""})
		stranger.Do(updateTicket, rig.Vars{"id": theirs, "input": rig.Vars{"title": "new"}})
		for _, foreign := range []rig.Vars{{"parentID": theirs}, {"blockerIDs": []string{theirs}}, {"assigneeID": other.AgentID}, {"spaceID": other.spaceID()}} {
			c.Refused("NOT_FOUND", createTicket, c.input("new", foreign))
		}
		say(t, c.chat(calls("get_tickets", rig.Vars{"id": theirs}), calls("update_ticket", rig.Vars{"id": theirs, "title": "x"})), "has no ticket", "has no ticket")
	})
}

func TestWhatFollowsARunsEndHappensOnceAcrossARestart(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})
	c := newCrew(server.Client)
	started, _ := c.hold("part ASSIGNMENT")
	parent := c.ticket("parent", nil)
	part := c.ticket("part", rig.Vars{"parentID": parent, "assigneeID": c.helperID})
	c.assign(parent, c.AgentID)
	c.until(readTicket, parent, statuses, `["COMPLETED"]`)
	started()

	server.Stop()
	c.Client = rig.Start(t, rig.Options{Data: server.Data}).Client
	has(t, c.await(part, "DONE"), is{reasons: `["ASSIGNMENT","RECOVERY"]`})
	has(t, c.await(parent, "DONE"), is{reasons: `["ASSIGNMENT","CHILD_COMPLETED"]`})
}

func TestBlockersThatEndTogetherWakeOnceOnPostgres(t *testing.T) {
	t.Parallel()
	c := newCrew(rig.Start(t, rig.Options{Database: dbtest.Postgres(t)}).Client)
	var blockers []string
	for range 6 {
		blockers = append(blockers, c.ticket("blocker", nil))
	}
	work := c.ticket("work", rig.Vars{"assigneeID": c.AgentID, "blockerIDs": blockers})
	c.on("work ASSIGNMENT", does(calls("create_ticket", rig.Vars{"title": "part", "body": "a\x00b", "assignee": "helper"})))
	var group sync.WaitGroup
	for _, id := range blockers {
		group.Go(func() {
			assert.Empty(t, c.Post(updateTicket, rig.Vars{"id": id, "input": rig.Vars{"status": "DONE"}}).Get("errors").Raw)
		})
	}
	group.Wait()
	has(t, c.await(work, "DONE"), is{reasons: `["ASSIGNMENT","CHILD_COMPLETED"]`, "totalUsage.inputTokens": "400"})
}
