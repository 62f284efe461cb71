package e2e

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/rig/outage"
)

// The statements are counted on the wire to Postgres. SQLite gets the same ones.
func TestALongerPageTakesNoMoreStatements(t *testing.T) {
	t.Parallel()
	const short, long = 1, 9
	link := outage.NewLink(t, dbtest.Postgres(t))
	team := newCrew(rig.Start(t, rig.Options{Database: link.URL}).Client)
	for i := range long {
		agentID := team.AddAgent(fmt.Sprintf("agent%d", i))
		team.Finish(team.elsewhere(rig.Vars{"agentIDs": []string{agentID}, "repoIDs": []string{}}).Say("hello"))
		team.Create("Ticket", rig.Vars{"workspaceID": team.WorkspaceID, "title": "a ticket"})
	}
	member, _ := team.Join(team.WorkspaceID, "MEMBER")

	for name, list := range map[string]struct{ field, selection string }{
		"runs":                   {"runs", `task status waitingFor agent { name } message { text } reply { text } usage { costMicros } totalUsage { costMicros }`},
		"runs with their places": {"runs", `plan { id } proposal { id } conversation { takenOverAt worktrees { path repo { source } } }`},
		"conversations":          {"conversations", `title mode todos { text } space { name }`},
		"spaces":                 {"spaces", `name mode checker { name }`},
		"agents":                 {"agents", `name provider { name } reportsTo { name }`},
		"tickets":                {"tickets", `title status assignee { name } parent { title } space { name }`},
	} {
		t.Run(name, func(t *testing.T) {
			client := rig.NewClient(t, member.URL, member.Token)
			// The server's own polling only ever adds to a count.
			statements := func(size int) int {
				fewest := math.MaxInt
				for range 5 {
					before := link.Statements()
					page := client.Do(fmt.Sprintf(`{ workspace(id: %q) { list: %s(last: %d) { totalCount edges { node { %s } } } } }`,
						team.WorkspaceID, list.field, size, list.selection), nil)
					fewest = min(fewest, link.Statements()-before)
					require.Len(t, page.Get("list.edges").Array(), size)
				}
				return fewest
			}
			few, many := statements(short), statements(long)
			t.Logf("%d statements for %d rows, and %d for %d", few, short, many, long)
			assert.Positive(t, few)
			assert.Less(t, many-few, long-short, "a statement for each row")
		})
	}
}
