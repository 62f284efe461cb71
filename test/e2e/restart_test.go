package e2e

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

var lostRun = is{"status": "ERROR", "liveness": "DEAD", "endReason": "LOST", "errorFamily": "PROCESS_LOST", "errorCode": "PROCESS_LOST"}

// cluster returns the options of every node of a new Postgres database.
func cluster(t *testing.T, flags ...string) rig.Options {
	key := base64.StdEncoding.EncodeToString([]byte("a dummy key of thirty-two bytes."))
	return rig.Options{Database: dbtest.Postgres(t), Flags: flags, Env: map[string]string{"ROUSE_SECRET_KEY": key}}
}

func TestAfterACrashTheRunIsLostWithItsEventsAndPendingRunsStart(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		crashing := rig.StartProcess(t, rig.Options{Database: database})
		c := newCrew(crashing.Client)
		runID, requireGone := c.detach()
		pending := c.queue("next")
		seen := c.RunEvents(runID, 0).Until("isPartial", "true")

		crashing.Kill()
		requireGone()
		c = c.as(rig.Start(t, rig.Options{Database: database, Data: crashing.Data}).Client)

		events := c.Finish(runID)
		assert.Equal(t, seen.Strings("@this"), events[:len(seen)].Strings("@this"))
		assert.Equal(t, []string{"true"}, events.Results().Strings("isError"), "the interrupted call has a result")
		has(t, c.Run(runID), lostRun)
		has(t, c.Run(runID), is{"usage.inputTokens": "100"})
		assertOneAfterAnother(c.Client, c.Recovery(runID), pending)
		has(t, c.Run(pending), is{"status": "COMPLETED"})
		assert.Equal(t, crashing.Token, c.Token)
	})
}

func TestAShutdownClosesItsRunsAndStreamsResumeAfterTheRestart(t *testing.T) {
	first := serve(t)
	c := newCrew(first.Client)
	runID, pending := c.busy(), c.queue("next")
	places := beginFollowing(c, runID)
	interrupted := c.Subscribe(followWorkspace, rig.Vars{"id": c.WorkspaceID})

	first.Stop()

	assert.Equal(t, "UNAVAILABLE", interrupted.Failure())
	assert.False(t, interrupted.Completed)
	c = c.as(rig.Start(t, rig.Options{Data: first.Data}).Client)
	assertResumes(c.Client, places, func() {})
	has(t, c.Run(runID), is{"endReason": "LOST", "errorFamily": "PROCESS_LOST", "errorCode": "SERVER_SHUTDOWN"})
	c.release()
	c.Finish(pending)
	has(t, c.Run(c.Recovery(runID)), is{"reply.text": "Working."})
	has(t, c.Run(pending), is{"status": "COMPLETED"})
}

func TestAnotherNode(t *testing.T) {
	t.Parallel()
	nodes := cluster(t)
	holder, other := rig.Start(t, nodes), rig.Start(t, nodes)
	// Either node may claim a conversation's first run, so each case goes through both.
	for name, pair := range map[string][2]*rig.Server{"first": {holder, other}, "second": {other, holder}} {
		pair[0].Case(t, "resumes streams and takes messages and stops and revocations for the "+name, func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			there := c.as(rig.NewClient(t, pair[1].URL, owner.Token))
			first := c.busy()
			worktree := c.Worktree()
			second := there.queue("$ pwd")

			assertResumes(there.Client, beginFollowing(c, first), func() { has(t, there.Do(stopRun(first), nil), is{"endReason": "STOPPED"}) })

			assert.Equal(t, worktree, there.outputOf(second), "a conversation stays on the node that has its worktrees")

			viewer, _ := owner.Join(c.WorkspaceID, "VIEWER")
			watching := rig.NewClient(t, there.URL, viewer.Token).Subscribe(followWorkspace, rig.Vars{"id": c.WorkspaceID})
			owner.Do(revokeOwnToken(viewer), nil)
			assert.Equal(t, "UNAUTHENTICATED", watching.Failure())
		})
	}
}

func TestAnotherNodeClosesTheRunOfADeadOneAndGoesOn(t *testing.T) {
	t.Parallel()
	nodes := cluster(t, "--lease", "2s")
	dying := rig.StartProcess(t, nodes)
	c := newCrew(dying.Client)
	runID, pending := c.busy(), c.queue("next")
	places := beginFollowing(c, runID)

	dying.Kill()
	c = c.as(rig.Start(t, nodes).Client)

	assertResumes(c.Client, places, func() {})
	has(t, c.Run(runID), lostRun)
	c.release()
	c.Finish(pending)
	has(t, c.Run(c.Recovery(runID)), is{"status": "COMPLETED"})
	has(t, c.Run(pending), is{"status": "COMPLETED"})
}
