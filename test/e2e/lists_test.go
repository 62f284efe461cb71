package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/test/dbtest"
	"rouse/test/rig"
)

func TestListsArePagedWhereverTheyAppear(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		owner := rig.Start(t, rig.Options{Database: database}).Client
		workspaceID, smallID := owner.Create("Workspace", rig.Vars{"name": "large"}), owner.Create("Workspace", rig.Vars{"name": "small"})
		var fields strings.Builder
		for i := 1; i <= 102; i++ {
			fmt.Fprintf(&fields, `s%d: createSpace(input: {workspaceID: $id, name: "%d"}) { id } u%[1]d: createUser(input: {name: "%[1]d"}) { id } `, i, i)
		}
		owner.Do(`mutation($id: ID!) { `+fields.String()+` }`, rig.Vars{"id": workspaceID})
		owner.Create("Space", rig.Vars{"workspaceID": smallID, "name": "only"})

		const page = `{ totalCount pageInfo { hasNextPage endCursor } edges { node { name } } }`
		for name, list := range map[string]struct{ document, path string }{
			"at the top":    {`{ users(where: {serverOwner: false} ARGS) ` + page + ` }`, "data.users"},
			"under a node":  {inline(`{ workspace(id: %s) { spaces(where: {} ARGS) `+page+` } }`, workspaceID), "data.workspace.spaces"},
			"inside a list": {`{ workspaces { edges { node { spaces(where: {} ARGS) ` + page + ` } } } }`, "data.workspaces.edges.0.node.spaces"},
		} {
			t.Run(name, func(t *testing.T) {
				ask := func(arguments string) gjson.Result {
					return owner.Post(strings.Replace(list.document, "ARGS", arguments, 1), nil)
				}
				names := func(arguments string) []string { return listOf(ask(arguments), list.path+".edges.#.node.name") }

				first := ask("").Get(list.path)
				has(t, first, is{"totalCount": "102", "pageInfo.hasNextPage": "true", "edges.#": "100"})
				cursor := first.Get("pageInfo.endCursor").Str
				assert.Equal(t, counting(1, 100), names("first: null"))
				assert.Equal(t, counting(101, 102), names(inline("after: %s", cursor)))
				assert.Equal(t, counting(1, 102), names("first: 1000"))
				assert.Equal(t, counting(100, 102), names("last: 3"))
				assert.Equal(t, counting(98, 99), names(inline("last: 2, before: %s", cursor)))
				assert.Equal(t, []string{"102", "101"}, names("first: 2, orderBy: {field: CREATED_AT, direction: DESC}"))
				has(t, ask("first: 0").Get(list.path), is{"totalCount": "102", "edges.#": "0"})

				byAge := "first: 2, orderBy: {field: CREATED_AT}"
				assert.Equal(t, counting(3, 4), names(inline(byAge+", after: %s", ask(byAge).Get(list.path+".pageInfo.endCursor").Str)))

				for arguments, code := range map[string]string{
					"first: 1001": "LIMIT_EXCEEDED", "last: 1001": "LIMIT_EXCEEDED", "first: -1": "BAD_INPUT",
					"first: 1, last: 1": "BAD_INPUT", `after: "nonsense"`: "BAD_INPUT",
				} {
					response := ask(arguments)
					assert.Equal(t, code, response.Get("errors.0.extensions.code").Str, "%s: %.300s", arguments, response.Raw)
				}
			})
		}

		t.Run("each parent gets a page of its own", func(t *testing.T) {
			got := owner.Do(`{ workspaces { edges { node {
				oldest: spaces(first: 1) { edges { node { name } } } newest: spaces(last: 1) { edges { node { name } } } } } } }`, nil)
			assert.Equal(t, []string{"1", "only"}, listOf(got, "edges.#.node.oldest.edges.0.node.name"))
			assert.Equal(t, []string{"102", "only"}, listOf(got, "edges.#.node.newest.edges.0.node.name"))
		})

		t.Run("a filter's text is text", func(t *testing.T) {
			for _, text := range []string{"%", "_", `\`, "' OR 1=1 --"} {
				has(t, owner.Do(inline(`{ users(where: {nameContains: %s}) { totalCount } }`, text), nil), is{"totalCount": "0"})
			}
			assert.NotEqual(t, "INTERNAL", owner.Post(`{ users(where: {name: "a\u0000"}) { totalCount } }`, nil).Get("errors.0.extensions.code").Str)
			owner.Refused("BAD_INPUT", `{ users(where: {not: {}}) { totalCount } }`, nil)
		})
	})
}
