package e2e

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/rig/outage"
)

// The statements are counted on the wire to Postgres. SQLite gets as many.
func TestALongerPageTakesNoMoreStatements(t *testing.T) {
	t.Parallel()
	const short, long = 2, projects
	database := dbtest.Postgres(t)
	link := outage.NewLink(t, database)
	a := newArchive(t, rig.Start(t, rig.Options{Database: link.URL}), database)

	// The server's own polling only ever adds to a count.
	count := func(ask func()) int {
		fewest := math.MaxInt
		for range 5 {
			before := link.Statements()
			ask()
			fewest = min(fewest, link.Statements()-before)
		}
		return fewest
	}
	compare := func(name string, ask func(member *rig.Client, size int)) {
		t.Run(name, func(t *testing.T) {
			member := rig.NewClient(t, a.member.URL, a.member.Token)
			few, many := count(func() { ask(member, short) }), count(func() { ask(member, long) })
			t.Logf("%d statements for %d rows, and %d for %d", few, short, many, long)
			assert.Positive(t, few)
			assert.Less(t, many-few, long-short, "a statement for each row")
		})
	}

	for name, l := range batched {
		compare(name, func(member *rig.Client, size int) { require.Len(member.T, a.rows(member, l, size), size) })
	}

	conversations := a.rows(a.member, list{field: "conversations"}, projects).Strings("id")
	compare("nodes", func(member *rig.Client, size int) {
		nodes := member.Do(`query($ids: [ID!]!) { nodes(ids: $ids) { ... on Conversation { space { name } messages { totalCount } } } }`,
			rig.Vars{"ids": conversations[:size]})
		require.Len(member.T, nodes.Array(), size)
	})

	// Project n has a proposer, and n runs that it caused.
	proposers := a.rows(a.member, list{field: "orchestrations", selection: "run { id }"}, projects).Strings("run.id")
	const tree = `{ runTree(runID: $id) { run { agent { name } message { text } findings { totalCount } } } }`
	compare("a run tree", func(member *rig.Client, size int) {
		require.Len(member.T, member.Do(`query($id: ID!) `+tree, rig.Vars{"id": proposers[size-1]}).Array(), size+1)
	})
	compare("an event of a run tree", func(member *rig.Client, size int) {
		stream := member.Subscribe(`subscription($id: ID!) `+tree, rig.Vars{"id": proposers[size-1]})
		defer stream.Close()
		require.Len(member.T, stream.Take(1)[0].Array(), size+1)
	})
}
