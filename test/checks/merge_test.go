package checks

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// ticket has the agent work on a new ticket with moves, and returns the ticket once it has ended.
func (c *crew) ticket(blockers []gjson.Result, moves ...scripted.Turn) (ticket gjson.Result) {
	c.T.Helper()
	c.plan(moves...)
	ids := []string{}
	for _, blocker := range blockers {
		ids = append(ids, blocker.Get("id").Str)
	}
	id := c.Create("Ticket", rig.Vars{"workspaceID": c.WorkspaceID, "title": "Work", "assigneeID": c.AgentID, "blockerIDs": ids})
	require.Eventually(c.T, func() bool {
		ticket = c.Do(`query($id: ID!) { ticket(id: $id) { id status endedAt checkResults { name passed } conversation { id worktrees { path } } } }`, rig.Vars{"id": id})
		return ticket.Get("endedAt").Str != ""
	}, time.Minute, 20*time.Millisecond)
	return ticket
}

func worktreeOf(ticket gjson.Result) string { return ticket.Get("conversation.worktrees.0.path").Str }

func TestMerging(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "a conflict goes to the agent, and must be resolved", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		blockers := []gjson.Result{c.ticket(nil, rig.Shell(`echo one >README.md`)), c.ticket(nil, rig.Shell(`echo two >README.md`))}
		both := c.ticket(blockers, rig.Shell(`git merge --abort`), rig.Shell(`grep -q '^<<<<<<<' README.md && echo both >README.md && git commit -qa --no-edit`))
		assert.Equal(t, `["DONE",[]]`, both.Get("[status,checkResults]").Raw)
		assert.Regexp(t, `conflicts with the worktree "app" in \["README.md"\]\. That merge is in progress`, c.prompt(2))
		assert.Equal(t, `[["rouse:merge"],[]]`, c.settle(both.Get("conversation.id").Str).Get("#.checkResults.#.name").Raw)
		assert.Equal(t, "both\n", readFile(t, worktreeOf(both), "README.md"))

		c.require(0, check("true"))
		ignored := c.ticket(blockers)
		assert.Equal(t, `["FAILED",[{"name":"rouse:merge","passed":false}]]`, ignored.Get("[status,checkResults]").Raw)
	})

	server.Case(t, "merged work is checked, and a deleted blocker is no obstacle", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		blockers := []gjson.Result{c.ticket(nil, rig.Shell(`touch one`)), c.ticket(nil, rig.Shell(`touch two`))}
		c.require(0, check("test ! -e one"))
		c.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": blockers[1].Get("conversation.id").Str})
		idle := c.ticket(blockers)
		assert.Equal(t, `["FAILED",[{"name":"test","passed":false}]]`, idle.Get("[status,checkResults]").Raw)
	})
}

func TestAnotherNodeMergesCommitsAndUncommittedWork(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	first := rig.Start(t, rig.Options{Database: database})
	c := newCrew(first.Client)
	blockers := []gjson.Result{
		c.ticket(nil, rig.Shell(`echo one >one; git add one; git commit -qm One; echo loose >loose`)),
		c.ticket(nil, rig.Shell(`echo two >README.md`)),
	}
	first.Stop()

	data := t.TempDir()
	for _, shared := range []string{"owner.token", "secret.key"} {
		require.NoError(t, os.WriteFile(filepath.Join(data, shared), []byte(readFile(t, first.Data, shared)), 0o600))
	}
	c.Client = rig.Start(t, rig.Options{Database: database, Data: data}).Client
	last := c.ticket(blockers, rig.Shell(`cat one loose README.md >all`))
	assert.Equal(t, "one\nloose\ntwo\n", readFile(t, worktreeOf(last), "all"))
	assert.Contains(t, gittest.Git(t, worktreeOf(last), "log", "--format=%s"), "One")
	assert.Equal(t, `["all"]`, c.settle(last.Get("conversation.id").Str).Get("0.diff.repos.0.files.#.path").Raw)
}
