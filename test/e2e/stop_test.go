package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

func stopRun(runID string) string {
	return mutation(`stopRun(id: %s) { status endReason liveness errorFamily errorCode startedAt endedAt reply { text } }`, runID)
}

func TestStopAndRetry(t *testing.T) {
	server := serve(t)

	server.Case(t, "a stopped run keeps what it said and lets the next one start", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		running, pending, next := c.busy(), c.queue("never"), c.queue("next")

		has(t, owner.Do(stopRun(pending), nil), is{"status": "ERROR", "endReason": "STOPPED", "startedAt": "", "reply": ""})
		has(t, c.Run(running), is{"status": "RUNNING"})
		stopped := owner.Do(stopRun(running), nil)

		has(t, stopped, is{"status": "ERROR", "endReason": "STOPPED", "liveness": "FAILED", "errorFamily": "", "errorCode": "STOPPED", "reply.text": "Working."})
		assert.Equal(t, stopped.Raw, owner.Do(stopRun(running), nil).Raw, "stopping it again changes nothing")
		c.Finish(pending)
		assertOneAfterAnother(owner, running, next)
		has(t, owner.Do(stopRun(next), nil), is{"status": "COMPLETED"})
		assert.Len(t, c.Model.Requests(), 2)
	})

	server.Case(t, "a retry is a fresh run of the same message in the same worktree", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		first := c.Say("$ test -e work && echo kept || { touch work; echo started; sleep 600; }")
		c.RunEvents(first, 0).Until("isPartial", "true")
		retry := mutation(`retryRun(id: %s) { id attempt retryOfID parentRun { id } }`, first)
		owner.Refused("CONFLICT", retry, nil)
		owner.Do(stopRun(first), nil)
		assert.FileExists(t, filepath.Join(c.Worktree(), "work"))

		second := owner.Do(retry, nil)

		has(t, second, is{"attempt": "0", "retryOfID": first, "parentRun": ""})
		assert.Equal(t, "kept", c.outputOf(second.Get("id").Str))
		assert.Equal(t, 1, strings.Count(lastRequest(c.Team).Prompt, "test -e work"))
		has(t, c.Run(first), is{"endReason": "STOPPED"})
	})
}

func TestStoppingARunKillsWhatItDetachedAndAnswersItsCall(t *testing.T) {
	t.Parallel()
	for _, sandbox := range []string{"auto", "off"} {
		t.Run("sandbox "+sandbox, func(t *testing.T) {
			c := newCrew(serve(t, "--sandbox", sandbox).Client)
			runID, requireGone := c.detach()

			has(t, c.Do(stopRun(runID), nil), is{"endReason": "STOPPED"})

			requireGone()
			assert.Equal(t, []string{"true"}, c.Finish(runID).Results().Strings("isError"))
		})
	}
}
