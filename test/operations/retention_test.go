package operations_test

import (
	"net/http"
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
