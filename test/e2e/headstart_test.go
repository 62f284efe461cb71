package e2e

import (
	"database/sql"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestARunThatCompetesWithNoneIsClaimedInItsMessagesCommit(t *testing.T) {
	t.Parallel()
	url := dbtest.Postgres(t)
	team := rig.Start(t, rig.Options{Database: url}).NewTeam(domain.ProviderOpenAI, scripted.Turns(scripted.Turn{Text: "Done."}))
	db, err := sql.Open("postgres", url)
	require.NoError(t, err)
	defer db.Close()

	// A message that comes while the claim loop is looking leaves its run to the loop.
	for range 10 {
		team.ConversationID = team.Create("Conversation", rig.Vars{"workspaceID": team.WorkspaceID})
		runID := team.Say("go")
		team.Finish(runID)
		var transactions int
		require.NoError(t, db.QueryRowContext(t.Context(), `SELECT count(DISTINCT xmin::text) FROM journal_entries
			WHERE subject_id = $1 AND kind IN ('RUN_QUEUED', 'RUN_STARTED') HAVING count(*) = 2`, runID).Scan(&transactions))
		if transactions == 1 {
			return
		}
	}
	t.Error("every run was claimed in a commit of its own")
}

func TestMessagesThatComeAtOnceOverfillNoNodeAndLoseNoRun(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, url string) {
		const slots, senders, messages = 2, 4, 3
		server := rig.Start(t, rig.Options{Database: url, Flags: []string{"--max-runs", fmt.Sprint(slots)}})
		team := server.NewTeam(domain.ProviderOpenAI, scripted.Turns(scripted.Turn{Text: "Done."}))
		var sending sync.WaitGroup
		for range senders {
			own := *team
			own.ConversationID = team.Create("Conversation", rig.Vars{"workspaceID": team.WorkspaceID})
			sending.Go(func() {
				for range messages {
					own.Finish(own.Say("go"))
				}
			})
		}
		sending.Wait()

		runs := team.Do(`{ runs(first: 100) { edges { node { status attempt startedAt endedAt } } } }`, nil).Get("edges.#.node").Array()
		require.Len(t, runs, senders*messages)
		for _, run := range runs {
			has(t, run, is{"status": "COMPLETED", "attempt": "0"})
			began, atOnce := run.Get("startedAt").Time(), 0
			for _, other := range runs {
				if !other.Get("startedAt").Time().After(began) && other.Get("endedAt").Time().After(began) {
					atOnce++
				}
			}
			assert.LessOrEqual(t, atOnce, slots)
		}
	})
}
