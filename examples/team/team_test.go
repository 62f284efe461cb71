package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/cli"
	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const record = `query($id: ID!) { node(id: $id) { ... on Orchestration {
	status usage { costMicros priced } decidedBy { id } pipelineRun { status usage { costMicros } }
	run { agent { name } usage { costMicros } conversation { workspace { monthToDateMicros } } }
	rootTicket { status assignee { name } totalUsage { costMicros } conversation { worktrees { path } }
		children { edges { node { title status endedAt checkResults { passed } usage { costMicros } } } } }
	runs(orderBy: {field: CREATED_AT, direction: ASC}) { edges { node {
		id agent { name } status wakeReason startedAt endedAt causedByID reviewOfID verdict checkRound checksPassed continued
		checkResults { exitCode output } usage { costMicros } diff { repos { files { path } } }
	} } }
} } }`

func TestAnApprovedOrchestrationRunsInParallelIsCheckedAndReviewedAndCostsWhatWasServed(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		server := rig.Start(t, rig.Options{Database: database})
		var story strings.Builder
		result, err := play(t.Context(), cli.Connection{Data: server.Data}.Client(func(string) string { return "" }), &story)
		t.Log(story.String())
		require.NoError(t, err)

		whole := server.Do(record, rig.Vars{"id": result.orchestrationID})
		runs := map[string][]gjson.Result{}
		var costOfRuns int64
		for _, run := range nodes(whole, "runs") {
			require.Equal(t, "COMPLETED", run.Get("status").Str, run.Raw)
			runs[run.Get("agent.name").Str] = append(runs[run.Get("agent.name").Str], run)
			costOfRuns += run.Get("usage.costMicros").Int()
		}
		require.Len(t, runs[coderA], 1)
		require.Len(t, runs[coderB], 2)
		require.Len(t, runs[coderC], 1)
		trim, slug, mend, link := runs[coderA][0], runs[coderB][0], runs[coderB][1], runs[coderC][0]

		t.Run("the lead proposed three tickets and a person approved", func(t *testing.T) {
			require.Equal(t, lead, whole.Get("run.agent.name").Str)
			require.Equal(t, server.Do(`{ viewer { id } }`, nil).Get("id").Str, whole.Get("decidedBy.id").Str)
			require.JSONEq(t, `["DONE","DONE","DONE"]`, whole.Get("rootTicket.children.edges.#.node.status").Raw)
		})
		t.Run("two agents worked at once", func(t *testing.T) {
			require.Equal(t, "ASSIGNMENT", trim.Get("wakeReason").Str)
			require.Equal(t, "ASSIGNMENT", slug.Get("wakeReason").Str)
			require.Less(t, trim.Get("startedAt").Time(), slug.Get("endedAt").Time())
			require.Less(t, slug.Get("startedAt").Time(), trim.Get("endedAt").Time())
		})
		t.Run("failed checks were sent back", func(t *testing.T) {
			require.JSONEq(t, `[false,true,1]`, slug.Get("[checksPassed,continued,checkResults.0.exitCode]").Raw)
			require.Contains(t, slug.Get("checkResults.0.output").Str, "got 'Getting-Started'")
			require.Equal(t, slug.Get("id").Str, mend.Get("causedByID").Str)
			require.JSONEq(t, `[true,false,1]`, mend.Get("[checksPassed,continued,checkRound]").Raw)
			require.JSONEq(t, `[[true],[true],[true]]`, whole.Get("rootTicket.children.edges.#.node.checkResults.#.passed").Raw)
		})
		t.Run("the third waited for its blocker and started from its code", func(t *testing.T) {
			blocker := whole.Get(`rootTicket.children.edges.#(node.title=="Add slug").node`)
			require.LessOrEqual(t, mend.Get("endedAt").Time(), blocker.Get("endedAt").Time())
			require.LessOrEqual(t, blocker.Get("endedAt").Time(), link.Get("startedAt").Time())
			require.JSONEq(t, `["link.sh","test_link.sh"]`, link.Get("diff.repos.0.files.#.path").Raw)
			require.True(t, link.Get("checksPassed").Bool())
		})
		t.Run("the checker reviewed each ticket's finished work", func(t *testing.T) {
			var reviewed []string
			for _, review := range runs[checker] {
				require.Equal(t, "APPROVE", review.Get("verdict").Str)
				reviewed = append(reviewed, review.Get("reviewOfID").Str)
			}
			require.Subset(t, reviewed, []string{trim.Get("id").Str, mend.Get("id").Str, link.Get("id").Str})
			require.NotContains(t, reviewed, slug.Get("id").Str)
		})
		t.Run("the lead woke with CHILD_COMPLETED and has everyone's work", func(t *testing.T) {
			require.NotEmpty(t, runs[lead])
			last := runs[lead][len(runs[lead])-1]
			require.Equal(t, "CHILD_COMPLETED", last.Get("wakeReason").Str)
			require.Less(t, link.Get("endedAt").Time(), last.Get("startedAt").Time())
			for _, name := range []string{"trim.sh", "slug.sh", "link.sh"} {
				_, err := os.Stat(filepath.Join(whole.Get("rootTicket.conversation.worktrees.0.path").Str, name))
				require.NoError(t, err)
			}
		})
		t.Run("it completed at the cost that the model billed", func(t *testing.T) {
			require.JSONEq(t, `["COMPLETED","COMPLETED","DONE",true]`, whole.Get("[status,pipelineRun.status,rootTicket.status,usage.priced]").Raw)
			require.Positive(t, result.billedMicros)
			require.Equal(t, result.billedMicros, costOfRuns)
			for _, total := range []string{"usage", "pipelineRun.usage", "rootTicket.totalUsage"} {
				require.Equal(t, result.billedMicros, whole.Get(total+".costMicros").Int(), total)
			}
			require.Equal(t, result.billedMicros+whole.Get("run.usage.costMicros").Int(), whole.Get("run.conversation.workspace.monthToDateMicros").Int())
		})
		t.Run("the story is told and no provider is left", func(t *testing.T) {
			require.Regexp(t, `(?s)model is scripted.*proposes.*fails: MISMATCH.*sent back.*CHILD_COMPLETED.*is COMPLETED`, story.String())
			require.NotContains(t, server.Do(`{ providers { edges { node { name } } } }`, nil).Raw, "team-example")
		})
	})
}
