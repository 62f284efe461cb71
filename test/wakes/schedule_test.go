package wakes

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	createHeartbeat = `mutation($input: CreateHeartbeatInput!) { createHeartbeat(input: $input) { id nextAt } }`
	deleteSchedule  = `mutation($id: ID!) { deleteSchedule(id: $id) }`
)

// heartbeat is the variables of createHeartbeat.
func (c crew) heartbeat(changes rig.Vars) rig.Vars {
	input := rig.Vars{"conversationID": c.ConversationID, "agentID": c.AgentID, "note": "Look at the queue.", "cron": "@every 1s"}
	maps.Copy(input, changes)
	return rig.Vars{"input": input}
}

func followUp(note string, seconds int64) scripted.Call {
	return call("schedule_follow_up", rig.Vars{"note": note, "in_seconds": seconds})
}

func scheduleCases(t *testing.T, server *rig.Server) {
	server.Case(t, "a heartbeat is read in its zone, and keeps its time through an edit", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling())
		created := c.Do(createHeartbeat, c.heartbeat(rig.Vars{"cron": "0 9 29 2 *", "timeZone": "Asia/Kolkata"}))
		id := created.Get("id").Str
		assert.Contains(t, created.Get("nextAt").Str, "-02-29T03:30:00")

		c.update("Heartbeat", id, rig.Vars{"cron": "@every 24h"})
		before := c.schedules()[0]
		member, memberID := c.Join(c.WorkspaceID, "MEMBER")
		c.as(member).update("Heartbeat", id, rig.Vars{"note": "Other words."})
		after := c.schedules()[0]
		assert.Equal(t, before.Get("nextAt").Str, after.Get("nextAt").Str)
		assert.Equal(t, memberID, after.Get("caller.id").Str)

		c.update("Heartbeat", id, rig.Vars{"enabled": false})
		c.update("Heartbeat", id, rig.Vars{"cron": "@weekly"})
		assert.Len(t, c.schedules().Where("nextAt", ""), 1)
		c.update("Heartbeat", id, rig.Vars{"enabled": true})
		assert.Empty(t, c.schedules().Where("nextAt", ""))
		c.Do(deleteSchedule, byID(id))
		assert.Empty(t, c.schedules())
	})

	server.Case(t, "a heartbeat needs a member, good input and an agent of its workspace", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling(), "retired")
		c.archive("retired")
		foreign := c.Create("Agent", rig.Vars{"workspaceID": c.Create("Workspace", rig.Vars{"name": "other"}), "name": "foreign"})
		c.Refused("NOT_FOUND", createHeartbeat, c.heartbeat(rig.Vars{"agentID": foreign}))
		c.Refused("CONFLICT", createHeartbeat, c.heartbeat(rig.Vars{"agentID": c.ids["retired"]}))
		c.Refused("LIMIT_EXCEEDED", createHeartbeat, c.heartbeat(rig.Vars{"note": strings.Repeat("x", 40_000)}))
		id := c.Do(createHeartbeat, c.heartbeat(rig.Vars{"cron": "@every 24h"})).Get("id").Str
		for _, bad := range []rig.Vars{{"note": " "}, {"cron": "soon"}, {"timeZone": "Mars/Olympus"}} {
			c.Refused("BAD_INPUT", createHeartbeat, c.heartbeat(bad))
			c.Refused("BAD_INPUT", mutation("Heartbeat"), rig.Vars{"id": id, "input": bad})
		}
		for code, other := range map[string]crew{"FORBIDDEN": c.joinedBy("VIEWER"), "NOT_FOUND": c.outsider()} {
			other.Refused(code, createHeartbeat, c.heartbeat(nil))
			other.Refused(code, mutation("Heartbeat"), rig.Vars{"id": id, "input": rig.Vars{"enabled": false}})
			other.Refused(code, deleteSchedule, byID(id))
		}
	})

	server.Case(t, "follow-ups are bounded, and an agent cancels only its own", func(t *testing.T, owner *rig.Client) {
		bad := []scripted.Call{
			followUp(" ", 60), followUp("Past.", -1), followUp("Far.", 100*24*3600), followUp("Overflows.", 1<<62),
			call("schedule_follow_up", rig.Vars{"note": "No time."}),
			call("schedule_follow_up", rig.Vars{"note": "No offset.", "at": "2030-01-01 09:00"}),
			call("schedule_follow_up", rig.Vars{"note": "Both.", "at": "2030-01-01T09:00:00Z", "in_seconds": 5}),
		}
		tomorrow := time.Now().Add(24 * time.Hour).Truncate(time.Second)
		good := call("schedule_follow_up", rig.Vars{"note": "Use\x00 " + scripted.Key, "at": tomorrow.In(time.FixedZone("", 7200)).Format(time.RFC3339)})
		c := newCrew(owner, func(req request) scripted.Turn {
			if _, id, cancels := strings.Cut(req.task, "cancel "); cancels && req.Turn == 0 {
				return scripted.Turn{Calls: []scripted.Call{call("cancel_follow_up", byID(id))}}
			}
			return calling(slices.Concat(bad, slices.Repeat([]scripted.Call{good}, 11))...)(req)
		}, "tester")
		failed := func(text string) []string { return c.Finish(c.Say(text)).Results().Strings("isError") }
		assert.Equal(t, strings.Fields(strings.Repeat("true ", len(bad))+strings.Repeat("false ", 10)+"true"), failed("Go."))
		first := c.schedules()[0]
		assert.True(t, tomorrow.Equal(first.Get("nextAt").Time()))
		assert.NotContains(t, first.Get("note").Str, scripted.Key)

		id := first.Get("id").Str
		c.Refused("BAD_INPUT", mutation("Heartbeat"), rig.Vars{"id": id, "input": rig.Vars{"cron": "@daily"}})
		assert.Equal(t, []string{"true"}, failed("@tester cancel "+id))
		assert.Equal(t, []string{"false"}, failed("@coder cancel "+id))
		assert.Len(t, c.schedules(), 9)
	})

	server.Case(t, "a guardrail can deny a follow-up", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, calling(followUp("Later.", 60)))
		c.guardChanges("DENY")
		assert.Equal(t, []string{"true"}, c.Finish(c.Say("Go.")).Results().Strings("isError"))
		assert.Empty(t, c.schedules())
	})

	server.Case(t, "a follow-up past the chain limit is refused at once", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, func(req request) scripted.Turn {
			next := map[string]string{"Go.": "@tester 1", "@tester 1": "@coder 2", "@coder 2": "@tester 3"}[req.task]
			if next != "" {
				return scripted.Turn{Text: next}
			}
			return scripted.Turns(scripted.Turn{Calls: []scripted.Call{followUp("Later.", 60)}}, done)(req.Request)
		}, "tester")
		c.Say("Go.")
		assert.Contains(t, c.Finish(last(c.settle()).Get("id").Str).Results()[0].Raw, "nothing was scheduled")
		assert.Empty(t, c.schedules())
		assert.Len(t, c.notifications().Where("kind", "CHAIN_CUT"), 1)
	})
}

// These share one wait, since a scheduled job can start seconds late.
func TestSchedulesOutliveARestart(t *testing.T) {
	t.Parallel()
	server := serve(t, rig.Options{})
	once := newCrew(server.Client, calling(followUp("See if the build passed.", 2)))
	beating, orphaned, stale := once.anew(), once.anew(), once.anew()
	member, memberID := once.Join(once.WorkspaceID, "MEMBER")
	cause := once.Say("Go.")
	once.Finish(cause)

	staleID := stale.Do(createHeartbeat, stale.heartbeat(rig.Vars{"cron": "@every 2s"})).Get("id").Str
	stale.update("Heartbeat", staleID, rig.Vars{"cron": "@every 24h"})
	member.Do(createHeartbeat, orphaned.heartbeat(rig.Vars{"cron": "@every 2s"}))
	membership := once.list("Workspace", once.WorkspaceID, "members", "id user { id }").Where("user.id", memberID)[0]
	once.Do(`mutation($id: ID!) { removeMember(id: $id) }`, byID(membership.Get("id").Str))
	beating.Do(createHeartbeat, beating.heartbeat(rig.Vars{"cron": "@every 2s"}))
	server.Stop()

	owner := serve(t, rig.Options{Data: server.Data}).Client
	once, beating, orphaned, stale = once.as(owner), beating.as(owner), orphaned.as(owner), stale.as(owner)

	assert.Len(t, once.awaitFired(1).Where("nextAt", ""), 1)
	runs := once.settle()
	require.Equal(t, []string{"USER_MESSAGE", "FOLLOW_UP"}, runs.Strings("wakeReason"))
	assert.Equal(t, []string{"0", "1"}, runs.Strings("hops"))
	assert.Equal(t, cause, runs[1].Get("causedByID").Str)
	assert.Equal(t, runs[0].Get("callerID").Str, runs[1].Get("callerID").Str)
	assert.Contains(t, runs[1].Get("task").Str, "See if the build passed.")

	beat := beating.awaitFired(1)[0]
	assert.True(t, beat.Get("nextAt").Time().After(beat.Get("lastAt").Time()), beat.Raw)
	beating.Do(deleteSchedule, byID(beat.Get("id").Str))
	tick := beating.settle()[0]
	assert.Equal(t, "COMPLETED FOLLOW_UP 0", tick.Get("status").Str+" "+tick.Get("wakeReason").Str+" "+tick.Get("hops").Raw)
	assert.Contains(t, tick.Get("task").Str, "Look at the queue.")

	assert.Len(t, orphaned.awaitFired(1).Where("nextAt", ""), 1)
	assert.Empty(t, orphaned.runs())
	assert.Contains(t, orphaned.serverSaid()[0], "no longer a member")
	assert.Empty(t, stale.runs())
}

func TestFollowUpsMergeAndAreFollowedOnPostgres(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	c := newCrew(serve(t, rig.Options{Database: dbtest.Postgres(t)}).Client, func(req request) scripted.Turn {
		if req.task == "Go." && req.Turn > 0 {
			return scripted.Turn{Text: "Over to @tester.", Hold: release}
		}
		return calling(followUp("First.", 1), followUp("Second.", 1))(req)
	}, "tester")
	told := c.Subscribe(followNotifications, byID(c.WorkspaceID))
	root := c.Say("Go.")
	tree := c.Subscribe(`subscription($id: ID!) { runTree(runID: $id) { run { status } } }`, byID(root))
	c.awaitFired(2)
	assert.JSONEq(t, `{"state": "WORKING", "running": 1, "pending": 1}`, c.presence("coder", "state running pending").Raw)
	close(release)

	runs := c.settle()
	assert.Equal(t, []string{"0", "1", "0"}, runs.Strings("mergedWakes"))
	assert.Contains(t, runs[1].Get("task").Str, "First.")
	assert.Contains(t, runs[1].Get("task").Str, "Second.")
	tree.Until("#.run.status", `["COMPLETED","COMPLETED","COMPLETED"]`)
	assert.Equal(t, []string{"coder replied: Over to @tester.", "coder replied: Done.", "tester replied: Done."}, told.Take(3).Strings("text"))
	assert.Equal(t, "IDLE", c.presence("tester", "state").Get("state").Str)
}
