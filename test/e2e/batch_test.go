package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/catalog"
	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestFieldsReadForAWholeList(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		a := newArchive(t, rig.Start(t, rig.Options{Database: database}), database)
		asMember := func(name string, test func(t *testing.T, member *rig.Client)) {
			t.Run(name, func(t *testing.T) { test(t, rig.NewClient(t, a.member.URL, a.member.Token)) })
		}
		// A row by itself has no siblings, so entgql pages its connections.
		sameAsAlone := func(client *rig.Client, l list) {
			rows := a.rows(client, l, projects)
			require.Len(client.T, rows, projects)
			for _, row := range rows {
				assert.JSONEq(client.T, read(client, l.typeName, row.Get("id").Str, "id "+l.selection).Raw, row.Raw, l.selection)
			}
		}

		for name, l := range batched {
			asMember(name+" are as for one row", func(_ *testing.T, member *rig.Client) { sameAsAlone(member, l) })
		}

		asMember("pages are as for one row", func(t *testing.T, member *rig.Client) {
			for _, order := range []string{"", "orderBy: {field: CREATED_AT}", "orderBy: {field: CREATED_AT, direction: DESC}"} {
				messages := func(arguments, selection string) list {
					return list{"Conversation", "conversations", "", fmt.Sprintf("messages(%s %s) %s", order, arguments, selection)}
				}
				cursors := listOf(a.rows(member, messages("first: 9", wholePage), projects)[4], "messages.edges.#.cursor")
				for _, arguments := range []string{
					"first: null", "first: 0", "last: 0", "first: 3", "last: 3", `first: 2, where: {or: [{textHasSuffix: "1"}, {textHasSuffix: "4"}]}`,
					inline("first: 2, after: %s", cursors[1]), inline("last: 2, before: %s", cursors[3]), inline("after: %s, before: %s", cursors[0], cursors[4]),
				} {
					sameAsAlone(member, messages(arguments, wholePage))
				}
				sameAsAlone(member, messages("first: 3", "{ pageInfo { hasNextPage endCursor } }"))
				sameAsAlone(member, messages("last: 3", "{ pageInfo { hasPreviousPage } edges { node { text } } }"))
			}
		})

		asMember("aliases keep their own arguments", func(t *testing.T, member *rig.Client) {
			const selection = `oldest: messages(first: 1) { all: totalCount rows: edges { row: node { text } } } newest: messages(last: 1) { edges { node { text } } }`
			for _, size := range []int{1, projects} {
				rows := a.rows(member, list{field: "conversations", selection: selection}, size)
				has(t, rows[size-1], is{"oldest.all": "9", "oldest.rows.0.row.text": "message 0", "newest.edges.0.node.text": "message 8"})
			}
		})

		asMember("sums are each row's own", func(t *testing.T, member *rig.Client) {
			check := func(l list, want func(n int) is) {
				for i, row := range a.rows(member, l, projects) {
					has(t, row, want(i+1))
				}
			}
			spentAt := func(paths ...string) func(int) is {
				return func(n int) is {
					want := is{}
					for _, path := range paths {
						want[path+".costMicros"], want[path+".inputTokens"], want[path+".priced"] = fmt.Sprint(2*n*n), fmt.Sprint(n), fmt.Sprint(n != 2)
					}
					return want
				}
			}
			tickets := func(title string) list {
				return list{field: "tickets", filter: inline("titleHasPrefix: %s", title), selection: batched["tickets' usage"].selection}
			}
			check(batched["goals"], spentAt("usage"))
			check(batched["orchestrations"], spentAt("usage"))
			check(batched["pipeline runs"], spentAt("usage", "steps.0.usage", "steps.1.usage"))
			check(batched["pipeline runs"], func(int) is { return is{"steps.#.key": `["work","follow"]`} })
			check(tickets("task"), spentAt("usage", "totalUsage"))
			check(tickets("epic"), spentAt("totalUsage"))
			check(tickets("epic"), func(int) is { return is{"usage.costMicros": "0", "usage.priced": "true"} })
			check(batched["agents"], func(n int) is { return is{"monthToDateMicros": fmt.Sprint(n)} })
			check(batched["budget policies"], func(n int) is { return is{"monthToDateMicros": fmt.Sprint(n)} })
			check(batched["workspaces"], func(n int) is {
				return is{"monthToDateMicros": fmt.Sprint(n), "budgetPolicy.monthToDateMicros": fmt.Sprint(n)}
			})
			check(batched["tickets' checks"], func(n int) is {
				return is{"checkResults.#": "2", "checkResults.0.output": fmt.Sprint(n - 1), "checkResults.1.name": catalog.OwnCheckPrefix + fmt.Sprint(n-1)}
			})
		})

		asMember("a page holds only what the viewer may see", func(t *testing.T, member *rig.Client) {
			// Each workspace's oldest notification is another person's.
			notifications := list{field: "workspaces", selection: `notifications(first: 1) { totalCount edges { node { text } } }`}
			for _, row := range a.rows(member, notifications, projects) {
				has(t, row, is{"notifications.totalCount": "2", "notifications.edges.#.node.text": `["1"]`})
			}
			for _, row := range a.rows(rig.NewClient(t, a.owner.URL, a.owner.Token), notifications, projects) {
				has(t, row, is{"notifications.totalCount": "0", "notifications.edges.#": "0"})
			}
		})
	})
}

func TestAReadIsNotKeptForTheNextMutationOrEvent(t *testing.T) {
	t.Parallel()
	team := newCrew(rig.Start(t, rig.Options{}).Client)
	helperID := team.AddAgent("helper")
	const loads = `agents { edges { node { tickets { totalCount } } } }`
	chart := team.Subscribe(inline(`subscription { orgChart(workspaceID: %s) { agent { runs { totalCount } } } }`, team.WorkspaceID), nil)
	defer chart.Close()
	assert.Equal(t, []string{"0", "0"}, listOf(chart.Take(1)[0], "#.agent.runs.totalCount"))

	assign := inline(`createTicket(input: {workspaceID: %s, title: "work", assigneeID: %s}) { workspace { `+loads+` } }`, team.WorkspaceID, helperID)
	response := team.Post(`mutation { once: `+assign+` twice: `+assign+` }`, nil)
	assert.Equal(t, []string{"0", "1"}, listOf(response, "data.once.workspace.agents.edges.#.node.tickets.totalCount"), response.Raw)
	assert.Equal(t, []string{"0", "2"}, listOf(response, "data.twice.workspace.agents.edges.#.node.tickets.totalCount"))

	chart.Until("1.agent.runs.totalCount", "2")
}

func TestEachRunOfAListSaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	team := newCrew(rig.Start(t, rig.Options{}).Client)
	defer team.release()
	var want []string
	for _, room := range []*crew{team, team.elsewhere(nil)} {
		want = append(want, "", "the agent's earlier run "+room.busy()+" in this conversation")
		room.queue("next")
	}
	assert.Equal(t, want, listOf(team.Do(`{ runs { edges { node { waitingFor } } } }`, nil), "edges.#.node.waitingFor"))
}

func TestMoreSiblingsThanOneStatementTakes(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		const each = 600
		a := newArchive(t, rig.Start(t, rig.Options{Database: database}), database)
		tops := a.rows(a.member, list{field: "tickets", filter: `titleHasPrefix: "sequel"`}, 2).Strings("id")
		add := func(parents ...uuid.UUID) (added []uuid.UUID) {
			var rows []*ent.TicketCreate
			for _, parent := range parents {
				rows = append(rows, a.db.Ticket.Create().SetWorkspaceID(a.workspaceID).SetTitle(parent.String()).SetBody("").SetStatus(domain.TicketDone).SetParentID(parent))
			}
			for _, row := range a.db.Ticket.CreateBulk(rows...).SaveX(a.system) {
				added = append(added, row.ID)
			}
			return added
		}
		for _, id := range tops {
			add(add(slices.Repeat([]uuid.UUID{uuid.MustParse(id)}, each)...)...)
		}

		selection := `children(first: 1000) { edges { node { id children(first: 1) { edges { node { title } } } } } }`
		for _, top := range a.rows(a.member, list{field: "tickets", filter: `titleHasPrefix: "sequel"`, selection: selection}, 2) {
			parents := listOf(top, "children.edges.#.node.id")
			assert.Len(t, parents, each)
			assert.Equal(t, parents, listOf(top, "children.edges.#.node.children.edges.0.node.title"))
		}
	})
}
