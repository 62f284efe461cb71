package recovery

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func (c *crew) file(name string) string {
	c.T.Helper()
	text, err := os.ReadFile(filepath.Join(c.Worktree(), name))
	require.NoError(c.T, err)
	return string(text)
}

func TestRecoveryFromACrash(t *testing.T) {
	t.Parallel()
	opts := rig.Options{Flags: []string{"--sandbox", "off"}}
	crashing := rig.StartProcess(t, opts)

	calling := newCrew(crashing.Client, domain.ProviderAnthropic)
	inCall := calling.Say("Work.")
	calling.play(rig.Shell("echo ran >>count; echo started; sleep 600"))
	calling.await(inCall, "isPartial", "true")

	speaking := newCrew(crashing.Client, domain.ProviderOpenAI)
	inAnswer := speaking.Say("Work.")
	speaking.play(scripted.Turn{Text: "Half.", Hold: make(chan struct{})})
	speaking.await(inAnswer, "text", "Half.")
	speaking.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } }`, rig.Vars{"id": speaking.ConversationID})

	checked, restarted := newCrew(crashing.Client, domain.ProviderAnthropic), filepath.Join(t.TempDir(), "restarted")
	checked.Do(`mutation($id: ID!, $command: String!) { setChecks(input: {repoID: $id, checks: [{name: "slow", command: $command}]}) { id } }`,
		rig.Vars{"id": checked.RepoID, "command": "test -e " + restarted + " || sleep 600"})
	inCheck := checked.Say("Work.")
	checked.play(write("a.txt"), done)
	checked.await(inCheck, "kind", "check")

	crashing.Kill()
	require.NoError(t, os.WriteFile(restarted, nil, 0o600))
	opts.Data = crashing.Data
	server := rig.Start(t, opts)

	server.Case(t, "gives a call that was cut short an error, and does not run it again", func(t *testing.T, owner *rig.Client) {
		calling.Client = owner
		results := calling.play(done).ToolResults
		require.Len(t, results, 1)
		assert.True(t, results[0].IsError)
		has(t, calling.ended(inCall), is{"liveness": "DEAD", "errorCode": "PROCESS_LOST"})
		recovered := calling.ended(calling.Recovery(inCall))
		has(t, recovered, is{"status": "COMPLETED", "liveness": "PRODUCTIVE"})
		assert.Contains(t, recovered.Get("continuationSummary").Str, "echo ran")
		assert.Equal(t, "ran\n", calling.file("count"))
	})

	server.Case(t, "waits for a hand-back, and asks again for half an answer", func(t *testing.T, owner *rig.Client) {
		speaking.Client = owner
		next := speaking.Recovery(inAnswer)
		assert.Contains(t, speaking.Run(next).Get("waitingFor").Str, "hand the conversation back")
		speaking.Do(`mutation($id: ID!) { handBack(conversationID: $id) { id } }`, rig.Vars{"id": speaking.ConversationID})
		assert.NotContains(t, string(speaking.play(done).Body), "Half.")
		has(t, speaking.ended(next), is{"status": "COMPLETED", "reply.text": "Done."})
		has(t, speaking.read("Conversation", speaking.ConversationID, "runs(first: 9) { totalCount }"), is{"runs.totalCount": "2"})
	})

	server.Case(t, "checks finished work without asking the model", func(t *testing.T, owner *rig.Client) {
		checked.Client = owner
		next := checked.Recovery(inCheck)
		has(t, checked.ended(next), is{"status": "COMPLETED", "reply.text": "Done."})
		has(t, checked.read("Run", next, "checksPassed"), is{"checksPassed": "true"})
		assert.Len(t, checked.Model.Requests(), 2)
	})
}

func TestADrainLetsRunsEndAndASecondSignalHandsOverTheRest(t *testing.T) {
	t.Parallel()
	opts := rig.Options{Flags: []string{"--sandbox", "off"}}
	leaving := rig.StartProcess(t, rig.Options{Flags: append([]string{"--drain", "1h"}, opts.Flags...)})
	quick, slow := newCrew(leaving.Client, domain.ProviderAnthropic), newCrew(leaving.Client, domain.ProviderAnthropic)
	ending, handed := quick.Say("Work."), slow.Say("Work.")
	lastWords := quick.next()
	slow.play(write("a.txt"))
	slow.next()

	require.NoError(t, leaving.Signal(syscall.SIGTERM))
	for deadline := time.Now().Add(patience); leaving.Fetch(http.MethodGet, "/readyz", nil, "").Status == http.StatusOK; time.Sleep(5 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "the node stays ready")
	}
	lastWords.answer <- done
	has(t, quick.ended(ending), is{"status": "COMPLETED"})
	unclaimed := quick.Say("More.")
	leaving.Stop()

	opts.Data = leaving.Data
	quick.Client = rig.Start(t, opts).Client
	slow.Client = quick.Client
	assert.True(t, strings.HasSuffix(quick.play(done).Prompt, "More."))
	has(t, quick.ended(unclaimed), is{"status": "COMPLETED", "attempt": "0"})

	has(t, slow.ended(handed), is{"endReason": "LOST", "errorCode": "SERVER_SHUTDOWN"})
	assert.Len(t, slow.play(down, down, down, done).ToolResults, 1)
	for range 4 {
		handed = slow.Recovery(handed)
	}
	has(t, slow.ended(handed), is{"status": "COMPLETED", "attempt": "4"})
}
