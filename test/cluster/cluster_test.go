package cluster

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/ent/viewer"
	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/rig/outage"
	"rouse/test/scripted"
)

func TestAVanishedWorktreeIsRebuiltWithoutItsSource(t *testing.T) {
	t.Parallel()
	_, err := rig.TryStart(t, node("", "worker"))
	require.ErrorContains(t, err, "--database")

	c := newCrew(rig.Start(t, rig.Options{}).Client)
	_, before := c.shell(work + " && " + state)
	require.NoError(t, os.RemoveAll(c.Worktree()))
	require.NoError(t, os.RemoveAll(c.Source))
	runID, after := c.shell(state)
	assert.Equal(t, before, after)
	assert.Contains(t, c.notes(runID), "vanished")

	c.shell(`rm -rf "$PWD"`)
	_, after = c.shell(state)
	assert.Equal(t, before, after)
}

func TestAnAPINodeDirectsWorkersAndConversationsMoveBetweenThem(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	c := newCrew(rig.Start(t, node(database, "api")).Client)
	runID := c.Say("Begin.")
	assert.Contains(t, c.Run(runID).Get("waitingFor").Str, "none is up")

	first := rig.Start(t, node(database, "worker"))
	req := c.next()
	assert.JSONEq(t, `[["API", "WORKER"], [0, 1]]`, c.nodes().Get("[#.role,#.running]").Raw)
	for path, status := range map[string]int{"/readyz": http.StatusOK, "/graphql": http.StatusNotFound, "/": http.StatusNotFound, "/sign-in": http.StatusNotFound} {
		response, err := first.HTTP.Get(first.URL + path)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, status, response.StatusCode, path)
	}

	c.mutate("pauseRun", runID)
	assert.Equal(t, runID, c.Say("Mind the gap."))
	req.answer <- rig.Shell("true")
	eventually(t, "the run pauses", func() bool { return c.Run(runID).Get("liveness").Str == "BLOCKED" })
	c.mutate("resumeRun", runID)
	req = c.next()
	assert.Contains(t, string(req.Body), "Mind the gap.")
	req.answer <- scripted.Turn{Calls: []scripted.Call{{Name: "ask_user", Args: rig.Vars{"question": "Which?"}}}}
	c.RunEvents(runID, 0).Until("kind", "question")
	asked := c.Do(`query($id: ID!) { run(id: $id) { questions { edges { node { id } } } } }`, rig.Vars{"id": runID}).Get("questions.edges.0.node.id").Str
	c.Do(`mutation($id: ID!) { answerQuestion(id: $id, answer: "Both.") { id } }`, rig.Vars{"id": asked})
	req = c.next()
	assert.Contains(t, req.output(), "Both.")
	c.Do(`mutation($id: ID!) { setGuardrail(input: {workspaceID: $id, commandPrefix: "uname", decision: PROMPT}) { id } }`, rig.Vars{"id": c.WorkspaceID})
	approvals := c.Subscribe(`subscription($id: ID!) { approvals(workspaceID: $id) { id } }`, rig.Vars{"id": c.WorkspaceID})
	req.answer <- rig.Shell("uname && echo approved")
	c.Do(`mutation($id: ID!) { decideApproval(id: $id, approve: true) { id } }`, rig.Vars{"id": approvals.Take(1)[0].Get("id").Str})
	assert.Contains(t, c.next().output(), "approved")
	c.mutate("stopRun", runID)
	assert.Equal(t, "STOPPED", c.Run(runID).Get("endReason").Str)

	_, before := c.shell(work + " && " + state)
	bad, _ := c.shell("touch bad")
	c.mutate("revertRun", bad)
	old := c.Worktree()
	assert.NoFileExists(t, filepath.Join(old, "bad"))

	// A conversation stays where a person has it.
	conversation := rig.Vars{"id": c.ConversationID}
	c.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } }`, conversation)
	first.Stop()
	require.NoError(t, os.WriteFile(filepath.Join(old, "by-hand"), nil, 0o600))
	second := rig.Start(t, node(database, "worker"))
	c.Refused("CONFLICT", `mutation($id: ID!) { revertRun(id: $id) { id } }`, rig.Vars{"id": bad})
	c.Do(`mutation($id: ID!) { handBack(conversationID: $id) { id } }`, conversation)

	runID, after := c.shell(state + ` && ! test -e cache && ! test -e "$HOME/note" && touch later`)
	assert.Equal(t, before, after)
	assert.Contains(t, c.notes(runID), "moved to another server")
	assert.True(t, strings.HasPrefix(c.Worktree(), second.Data))

	second.Stop()
	again := node(database, "worker")
	again.Data = first.Data
	rig.Start(t, again)
	runID, _ = c.shell("true")
	dir := filepath.Dir(filepath.Dir(old))
	assert.FileExists(t, filepath.Join(old, "later"))
	assert.NoFileExists(t, filepath.Join(old, "by-hand"))
	assert.FileExists(t, filepath.Join(dir, "stale-3", "work", "app", "by-hand"))
	assert.Contains(t, c.notes(runID), "stale-3")

	c.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, conversation)
	eventually(t, "the worker deletes its copies", func() bool {
		_, err := os.Stat(dir)
		return os.IsNotExist(err)
	})
}

func TestAFrozenNodeLosesItsRunAndDoesNothingWhenItWakes(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	frozen := rig.StartProcess(t, node(database, "all", "--lease", "2s"))
	t.Cleanup(func() { _ = frozen.Signal(syscall.SIGCONT) })
	c := newCrew(frozen.Client)
	runID := c.Say("Begin.")
	c.next().answer <- rig.Shell(work + " && " + state)
	held := c.next()
	old := c.Worktree()
	c.Client = rig.Start(t, node(database, "all", "--lease", "2s")).Client

	// This transaction stands for one that the node has open when it freezes.
	id, err := os.ReadFile(filepath.Join(frozen.Data, "node.id"))
	require.NoError(t, err)
	lockAs(t, database, uuid.MustParse(strings.TrimSpace(string(id))), uuid.MustParse(c.ConversationID))
	require.NoError(t, frozen.Signal(syscall.SIGSTOP))
	held.answer <- rig.Shell("touch late")

	req := c.next()
	assert.Contains(t, string(req.Body), "moved to another server")
	events := c.Finish(runID)
	require.NoError(t, frozen.Signal(syscall.SIGCONT))
	eventually(t, "the node is back", func() bool { return c.nodes().Get("0.alive").Bool() })
	req.answer <- rig.Shell(state)
	req = c.next()
	assert.Equal(t, held.output(), req.output())
	req.answer <- scripted.Turn{Text: "Done."}
	c.Finish(c.Recovery(runID))

	frozen.Stop()
	assert.NoFileExists(t, filepath.Join(old, "late"))
	assert.Len(t, c.Finish(runID), len(events))
	assert.Empty(t, c.requests)
}

func TestNodesDoNotReapEachOtherAfterAnOutageAndForgetOneLongGone(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	link, db, system := outage.NewLink(t, database), dbtest.Open(t, database), viewer.System(t.Context())
	require.NoError(t, db.Worker.Create().SetID(uuid.New()).SetLeaseUntil(time.Now().AddDate(0, 0, -8)).Exec(system))
	c := newCrew(rig.Start(t, node(link.URL, "all", "--lease", "2s")).Client)
	c.shell("true")
	path := c.Worktree()
	c.Client = rig.Start(t, node(link.URL, "all", "--lease", "2s")).Client
	eventually(t, "the old node is forgotten", func() bool { return c.nodes().Get("#").Int() == 2 })
	runID := c.Say("Begin.")
	c.next()

	link.Cut()
	eventually(t, "both leases lapse", func() bool {
		nodes := db.Worker.Query().AllX(system)
		return nodes[0].LeaseUntil.Before(time.Now()) && nodes[1].LeaseUntil.Before(time.Now())
	})
	link.Mend()

	c.next().answer <- scripted.Turn{Text: "Done."}
	c.Finish(c.Recovery(runID))
	assert.Contains(t, c.Run(runID).Get("summary").Str, "could not renew")
	assert.Equal(t, path, c.Worktree())
}
