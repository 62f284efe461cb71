package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestAMessageWakesAnAgentThatCommitsInItsOwnWorktree(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		for _, kind := range []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI} {
			t.Run(string(kind), func(t *testing.T) {
				team := rig.Start(t, rig.Options{Database: database}).NewTeam(kind, scripted.Turns(
					scripted.Turn{Text: "Editing.", Calls: []scripted.Call{
						{Name: "edit", Args: rig.Vars{"path": "README.md", "old_text": "hello", "new_text": "goodbye"}},
					}},
					rig.Shell(`grep -q goodbye README.md && git commit -qam "Say goodbye"`),
					scripted.Turn{Text: "Done."},
				))
				before := gittest.Snapshot(t, team.Source)

				runID := team.Say("say goodbye")
				events := team.Finish(runID)

				require.Equal(t, []string{"false", "false"}, events.Results().Strings("isError"), events)
				run := team.Run(runID)
				assert.Equal(t, "COMPLETED", run.Get("status").Str)
				assert.Equal(t, "PRODUCTIVE", run.Get("liveness").Str)
				assert.Equal(t, "Done.", run.Get("summary").Str)
				assert.Equal(t, "Editing.\n\nDone.", run.Get("reply.text").Str)
				assert.Equal(t, team.Model.Served().OutputTokens, run.Get("usage.outputTokens").Int())
				assert.Equal(t, "Say goodbye by coder (agent)", gittest.Git(t, team.Worktree(), "log", "-1", "--format=%s by %an"))
				assert.Equal(t, before, gittest.Snapshot(t, team.Source))
			})
		}
	})
}
