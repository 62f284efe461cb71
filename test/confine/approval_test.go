package confine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

// askingCrew must ask before it runs touch.
func askingCrew(owner *rig.Client) *crew {
	owner.T.Helper()
	c := newCrew(owner)
	c.setPrefix("touch", "PROMPT")
	return c
}

func TestApproval(t *testing.T) {
	t.Parallel()
	server := confined(t, rig.Options{})

	server.Case(t, "the run is blocked until the first answer, which stands", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		member := c.joinedBy("MEMBER")
		person, run := member.attend(), c.begin()
		run.start("touch made")
		request := person.next("PENDING")
		has(t, request, is{"runID": run.id, "summary": "Run touch made", "decidedAt": "", "decidedBy": ""})
		assert.Contains(t, request.Get("reason").Str, "workspace rule PROMPT `touch`")
		assert.Contains(t, run.awaitLiveness("BLOCKED").Get("waitingFor").Str, "approv")
		assert.NoFileExists(t, c.Worktree()+"/made")

		latecomer := c.attend()
		assert.Equal(t, request.Raw, latecomer.next("PENDING").Raw)
		member.decide(request, true)
		for _, watching := range []*approver{person, latecomer} {
			has(t, watching.next("APPROVED"), is{"id": request.Get("id").Str, "decidedBy.name": "a MEMBER"})
		}
		run.succeeded()
		has(t, c.Run(run.id), is{"liveness": "PRODUCTIVE", "waitingFor": ""})
		has(t, c.decide(request, true), is{"decidedBy.name": "a MEMBER"})
		c.Refused("CONFLICT", decideRequest, answerTo(request, false))

		run.start("touch other")
		person.answer(false)
		assert.Contains(t, run.failed(), "a MEMBER denied it")
		assertEach(t, decisions(run.end()), "^Asking: Run touch made", "^Allowed.*a MEMBER approved it", "^Asking", "^Denied.*a MEMBER denied it")
		assert.FileExists(t, c.Worktree()+"/made")
		assert.NoFileExists(t, c.Worktree()+"/other")
	})

	server.Case(t, "only a member who covers the conversation is an approver", func(t *testing.T, owner *rig.Client) {
		c, away := askingCrew(owner), newCrew(owner)
		viewer := c.joinedBy("VIEWER")
		watching := viewer.attend()
		away.attend()
		c.Subscribe(followRequests, rig.Vars{"id": c.WorkspaceID, "only": c.elsewhere(nil).ConversationID})
		demoted, userID := c.Join(c.WorkspaceID, "MEMBER")
		c.as(demoted).attend()
		c.Do(setting("Member"), rig.Vars{"input": c.within(rig.Vars{"userID": userID, "role": "VIEWER"})})
		run := c.begin()
		assert.Contains(t, run.cannot("touch made"), "No approver is connected")
		assert.Empty(t, run.approvals())

		person := &approver{c.Subscribe(followRequests, rig.Vars{"id": c.WorkspaceID, "only": c.ConversationID}), c}
		run.start("touch made")
		viewer.Refused("FORBIDDEN", decideRequest, answerTo(watching.next("PENDING"), true))
		person.answer(true)
		run.succeeded()
		run.end()
	})

	server.Case(t, "another workspace sees nothing and cannot answer", func(t *testing.T, owner *rig.Client) {
		c, away := askingCrew(owner), askingCrew(owner)
		outsider := away.joinedBy("ADMIN")
		person, theirs, run := c.attend(), outsider.attend(), c.begin()
		run.start("touch ours")
		request := person.next("PENDING")
		outsider.Refused("NOT_FOUND", decideRequest, answerTo(request, true))
		assert.Equal(t, "null", outsider.read("Approval", request.Get("id").Str, "id").Raw)
		for _, vars := range []rig.Vars{{"id": c.WorkspaceID}, {"id": away.WorkspaceID, "only": c.ConversationID}} {
			assert.Equal(t, "NOT_FOUND", outsider.Subscribe(followRequests, vars).Failure())
		}
		c.decide(request, false)
		run.failed()
		run.end()

		other := away.begin()
		other.start("touch theirs")
		assert.Equal(t, "Run touch theirs", theirs.answer(false))
		other.failed()
		other.end()
	})

	server.Case(t, "a workspace can let a request wait for someone to connect", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		c.setPolicy(rig.Vars{"unattendedApprovalSeconds": 600})
		run := c.begin()
		run.start("touch made")
		run.awaitAsking()
		c.attend().answer(true)
		run.succeeded()
		run.end()
	})

	server.Case(t, "an unanswered request expires as denied", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		c.setPolicy(rig.Vars{"approvalTimeoutSeconds": 1})
		person, run := c.attend(), c.begin()
		assert.Contains(t, run.cannot("touch made"), "Nobody answered in time")
		request := person.next("PENDING")
		person.next("EXPIRED")
		assert.Contains(t, c.Refused("CONFLICT", decideRequest, answerTo(request, true)), "expired")
		has(t, c.Run(run.id), is{"liveness": "ALIVE"})
		run.end()
		assert.NoFileExists(t, c.Worktree()+"/made")
	})

	server.Case(t, "stopping a run expires its request", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		person, run := c.attend(), c.begin()
		run.start("touch made")
		request := person.next("PENDING")
		has(t, c.Do(`mutation($id: ID!) { stopRun(id: $id) { endReason liveness waitingFor } }`, rig.Vars{"id": run.id}),
			is{"endReason": "STOPPED", "liveness": "FAILED", "waitingFor": ""})
		person.next("EXPIRED")
		c.Refused("CONFLICT", decideRequest, answerTo(request, true))
		assert.NoFileExists(t, c.Worktree()+"/made")
	})

	server.Case(t, "an action too long to show is denied", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		c.attend()
		run := c.begin()
		assert.Contains(t, run.cannot("touch made #"+strings.Repeat("x", 64<<10)), "too long to show")
		run.end()
		assert.Empty(t, run.approvals())
	})
}

func TestCrashExpiresRequestsAndForgetsApprovers(t *testing.T) {
	t.Parallel()
	opts := rig.Options{Flags: []string{"--sandbox", "off"}}
	crashing := rig.StartProcess(t, opts)
	c := askingCrew(crashing.Client)
	person, run := c.attend(), c.begin()
	run.start("touch made")
	request := person.next("PENDING")
	crashing.Kill()

	opts.Data = crashing.Data
	c = c.as(rig.Start(t, opts).Client)
	c.Finish(run.id)
	has(t, c.read("Approval", request.Get("id").Str, "status run { endReason }"), is{"status": "EXPIRED", "run.endReason": "LOST"})
	c.Refused("CONFLICT", decideRequest, answerTo(request, true))
	c.StopRun(c.Recovery(run.id))
	again := c.begin()
	assert.Contains(t, again.cannot("touch made"), "No approver is connected")
	again.end()
}

// twoNodes returns two servers on one Postgres database, each of which holds one run at a time.
func twoNodes(t *testing.T) (first *rig.Server, join func() *rig.Client) {
	t.Helper()
	opts := rig.Options{
		Database: dbtest.Postgres(t), Flags: []string{"--max-runs", "1"},
		Env: map[string]string{"ROUSE_SECRET_KEY": strings.Repeat("A", 43) + "="},
	}
	first = confined(t, opts)
	return first, func() *rig.Client {
		opts.Data = t.TempDir()
		copyFile(t, first.Data+"/owner.token", opts.Data+"/owner.token")
		return confined(t, opts).Client
	}
}

func TestApproverOnAnotherNodeCountsAndDecides(t *testing.T) {
	t.Parallel()
	first, join := twoNodes(t)
	c := askingCrew(first.Client)
	run := c.begin()
	person := c.as(join()).attend()
	for _, approve := range []bool{true, false} {
		run.start("touch made")
		person.answer(approve)
		run.result(!approve)
	}
	run.end()
	assert.Equal(t, []string{"APPROVED", "DENIED"}, run.approvals().Strings("status"))
}
