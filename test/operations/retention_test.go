package operations_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent/domainevent"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/store"
	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
)

// Neither a round of retention nor a metric sends a signal.
const (
	patience = time.Minute
	poll     = 50 * time.Millisecond
)

func TestRetentionLeavesNoSilentGapAndLosesNoWork(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		s := rig.Start(t, rig.Options{Database: database})
		team := s.NewTeam(domain.ProviderAnthropic, commands("echo unpushed > notes.txt", "cat notes.txt"))
		runID, _ := work(team)
		run, tree, conversation := team.Run(runID), team.Worktree(), rig.Vars{"id": team.ConversationID}
		s.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } handBack(conversationID: $id) { id } }`, conversation)
		s.Create("Ticket", rig.Vars{"workspaceID": team.WorkspaceID, "title": "Later"})
		s.Stop()

		s = rig.Start(t, rig.Options{Data: s.Data, Database: database, Flags: []string{"--keep-events=2s", "--keep-audit=2s", "--keep-worktrees=2s"}})
		team.Client = s.Client
		const progress = `query($id: ID!) { conversation(id: $id) { lastSeq prunedSeq worktreesReclaimedAt workspace { lastSeq prunedSeq } } }`
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			c := s.Do(progress, conversation)
			assert.Equal(t, c.Get("lastSeq").Int(), c.Get("prunedSeq").Int())
			assert.Equal(t, c.Get("workspace.lastSeq").Int(), c.Get("workspace.prunedSeq").Int())
			assert.NotEmpty(t, c.Get("worktreesReclaimedAt").Str)
			assert.NoDirExists(t, tree)
			assert.Empty(t, entries(s.Client, nil))
		}, patience, poll)

		assert.JSONEq(t, run.Raw, team.Run(runID).Raw)
		assert.Equal(t, "PRUNED", s.RunEvents(runID, 1).Failure())
		assert.Empty(t, s.RunEvents(runID, int(run.Get("lastSeq").Int())).Failure())
		s.Refused("PRUNED", `query($id: ID!) { run(id: $id) { transcript { __typename } } }`, rig.Vars{"id": runID})
		s.Refused("PRUNED", `query($id: ID!) { run(id: $id) { prompt { __typename } } }`, rig.Vars{"id": runID})
		assert.Equal(t, http.StatusGone, s.Fetch(http.MethodGet, run.Get("logPath").Str, nil, "").Status)
		assert.Equal(t, "PRUNED", s.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { seq } }`, rig.Vars{"id": team.WorkspaceID}).Failure())
		const follow = `subscription($id: ID!, $after: Int!) { conversationEvents(conversationID: $id, after: $after) { seq } }`
		pruned := s.Do(progress, conversation).Get("prunedSeq").Int()
		assert.Equal(t, "PRUNED", s.Subscribe(follow, rig.Vars{"id": team.ConversationID, "after": pruned - 1}).Failure())

		// The rule for the owner's personal token reads these, and so does the judging of tickets.
		found, err := store.Inspect(t.Context(), s.Data, database)
		require.NoError(t, err)
		kept, err := found.DB.DomainEvent.Query().Unique(true).Select(domainevent.FieldType).Strings(viewer.System(t.Context()))
		require.NoError(t, err)
		require.NoError(t, found.DB.Close())
		assert.ElementsMatch(t, []string{string(journal.ConversationChanged), string(journal.TicketChanged)}, kept)

		stream := s.Subscribe(follow, rig.Vars{"id": team.ConversationID, "after": pruned})
		_, output := work(team)
		assert.Equal(t, "unpushed", output)
		assert.Equal(t, pruned+1, stream.Take(1)[0].Get("seq").Int())
	})
}

func TestIdleWorktreesGoOnlyIfACheckpointHasAllTheirWork(t *testing.T) {
	t.Parallel()
	s := rig.Start(t, rig.Options{})
	idle := func(lines ...string) *rig.Team {
		team := s.NewTeam(domain.ProviderAnthropic, commands(lines...))
		work(team)
		return team
	}
	const commit = "echo work > file && git add file && git commit -qm Work"
	kept := map[string]*rig.Team{
		"a stash":             idle("echo work > README.md && git stash -q"),
		"another branch":      idle("git switch -qc side && " + commit + " && git switch -q -"),
		"a packed branch":     idle("git switch -qc side && " + commit + " && git switch -q - && git pack-refs --all"),
		"a tag":               idle(commit + " && git tag mark && git reset -q --hard HEAD^"),
		"a packed tag":        idle(commit + " && git tag mark && git reset -q --hard HEAD^ && git pack-refs --all"),
		"a nested repository": idle("git init -q inner && cd inner && " + commit),
		"a take-over":         idle("true"),
	}
	const takeOver = `mutation($id: ID!) { takeOver(conversationID: $id) { worktreesReclaimedAt } }`
	s.Do(takeOver, rig.Vars{"id": kept["a take-over"].ConversationID})
	saved := s.NewTeam(domain.ProviderAnthropic, commands(commit+" && git pack-refs --all", "git log -1 --format=%s && cat by-hand"))
	gittest.Git(t, saved.Source, "tag", "--message", "Released", "v1")
	work(saved)
	tree, conversation := saved.Worktree(), rig.Vars{"id": saved.ConversationID}
	require.NoError(t, os.WriteFile(filepath.Join(tree, "by-hand"), []byte("edited"), 0o600))
	s.Stop()

	s = rig.Start(t, rig.Options{Data: s.Data, Flags: []string{"--keep-worktrees=1s"}})
	saved.Client = s.Client
	reclaimed := func(t *assert.CollectT) { assert.NoDirExists(t, filepath.Dir(tree)) }
	require.EventuallyWithT(t, reclaimed, patience, poll)
	assert.JSONEq(t, `["by-hand", "file"]`,
		s.Do(`query($id: ID!) { conversation(id: $id) { diff { repos { files { path } } } } }`, conversation).Get("diff.repos.0.files.#.path").Raw)
	_, output := work(saved)
	assert.Equal(t, "Work\nedited", output)

	// Rounds do not overlap, so by now one has judged all the others.
	require.EventuallyWithT(t, reclaimed, patience, poll)
	for what, team := range kept {
		team.Client = s.Client
		assert.DirExists(t, team.Worktree(), what)
	}
	assert.Empty(t, s.Do(takeOver, conversation).Get("worktreesReclaimedAt").Str)
	assert.FileExists(t, filepath.Join(tree, "by-hand"))
}
