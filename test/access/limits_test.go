package access

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

func aliased(count int, selection string) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, "a%d: %s ", i, selection)
	}
	return all.String()
}

func TestLimits(t *testing.T) {
	server := rig.Start(t, rig.Options{Flags: []string{"--rate-limit", "1"}})
	workspaceID := server.Create("Workspace", rig.Vars{"name": "team"})

	server.Case(t, "a console's page of runs is within the complexity limit", func(_ *testing.T, owner *rig.Client) {
		owner.Do(`{ runs(first: 100) { totalCount pageInfo { hasNextPage endCursor } edges { cursor node {
			id status summary startedAt agent { id name presence { state } } usage { inputTokens outputTokens costMicros }
			transcript { kind text } approvals { edges { node { id status summary decidedBy { name } } } }
			findings { edges { node { id severity title path line } } }
			subagents { edges { node { id status agent { name } usage { costMicros } } } } } } } }`, nil)
	})

	server.Case(t, "pages multiply through variables, defaults and fragments", func(_ *testing.T, owner *rig.Client) {
		const nested = `query($n: Int = 1000) { runs(last: $n) { ...Page } }
			fragment Page on RunConnection { edges { node { ... on Run { subagents(first: $n) { edges { node { id } } } } } } }`
		owner.Do(nested, rig.Vars{"n": 700})
		owner.Refused("LIMIT_EXCEEDED", nested, rig.Vars{"n": 1000})
		owner.Refused("LIMIT_EXCEEDED", nested, nil)
		owner.Refused("LIMIT_EXCEEDED", `{ workspaces { edges { node { agents { edges { node { runs { edges { node { id } } } } } } } } } }`, nil)
		owner.Refused("LIMIT_EXCEEDED", `{ runs(first: 1000) { edges { node { diff { repos { name } } } } } }`, nil)
	})

	server.Case(t, "an operation past the complexity limit does nothing", func(t *testing.T, owner *rig.Client) {
		owner.Refused("LIMIT_EXCEEDED", `mutation($i: CreateWorkspaceInput!) { `+aliased(1000, `createWorkspace(input: $i) { id }`)+`}`, rig.Vars{"i": rig.Vars{"name": "x"}})
		assert.EqualValues(t, 1, owner.Do(`{ workspaces { totalCount } }`, nil).Get("totalCount").Int())
		for name, stream := range owner.SubscribeEverywhere(`subscription($id: ID!) { presence(workspaceID: $id) {
			agent { runs(first: 1000) { edges { node { prompt { text } } } } } } }`, rig.Vars{"id": workspaceID}) {
			assert.Equal(t, "LIMIT_EXCEEDED", stream.Failure(), name)
		}
	})

	server.Case(t, "a filter works up to its limits", func(_ *testing.T, owner *rig.Client) {
		const filtered = `query($where: RunWhereInput) { runs(where: $where) { totalCount } }`
		conditions := func(count int) rig.Vars {
			return rig.Vars{"where": rig.Vars{"or": slices.Repeat([]any{rig.Vars{"status": "RUNNING"}}, count-1)}}
		}
		values := func(count int) rig.Vars {
			return rig.Vars{"where": rig.Vars{"idIn": slices.Repeat([]string{workspaceID}, count)}}
		}
		owner.Do(filtered, conditions(200))
		owner.Do(filtered, values(5000))
		owner.Refused("LIMIT_EXCEEDED", filtered, conditions(201))
		owner.Refused("LIMIT_EXCEEDED", filtered, values(5001))
	})

	// The allowance refills as the test runs, so each of these repeats a request until it is refused.
	const tries = 1000
	refusal := func(t *testing.T, c *rig.Client, path string) rig.Answer {
		for range tries {
			if answer := c.Fetch(http.MethodGet, path, nil, ""); answer.Status == http.StatusTooManyRequests {
				assert.Equal(t, "1", answer.Header.Get("Retry-After"))
				return answer
			}
		}
		require.FailNow(t, "no request was refused", path)
		return rig.Answer{}
	}
	const typename = "/graphql?query=%7B__typename%7D"

	server.Case(t, "a token past its rate is refused on every route, and no other is", func(t *testing.T, owner *rig.Client) {
		hasty, _ := owner.Join(workspaceID, "MEMBER")
		assert.Equal(t, "RATE_LIMITED", codeOf(gjson.Parse(refusal(t, hasty, typename).Body)))
		refusal(t, hasty, "/runs/"+workspaceID+"/log.jsonl")
		refusal(t, hasty, "/git/"+workspaceID+"/"+workspaceID+".git/info/refs?service=git-upload-pack")
		owner.Do(`{ viewer { id } }`, nil)
	})

	server.Case(t, "operations on a socket count, and a refusal leaves it open", func(t *testing.T, owner *rig.Client) {
		hasty, _ := owner.Join(workspaceID, "MEMBER")
		dialer := websocket.Dialer{Subprotocols: []string{"graphql-transport-ws"}}
		conn, response, err := dialer.DialContext(t.Context(), "ws"+strings.TrimPrefix(owner.URL, "http")+"/graphql", nil)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		defer conn.Close()
		require.NoError(t, conn.WriteJSON(rig.Vars{"type": "connection_init", "payload": rig.Vars{"Authorization": hasty.Token}}))
		for i := range 200 {
			require.NoError(t, conn.WriteJSON(rig.Vars{"type": "subscribe", "id": fmt.Sprint(i), "payload": rig.Vars{"query": "{ __typename }"}}))
		}
		ends := map[string]int{}
		for ends["complete"]+ends["errorRATE_LIMITED"] < 200 {
			_, frame, err := conn.ReadMessage()
			require.NoError(t, err)
			ends[gjson.GetBytes(frame, "type").Str+gjson.GetBytes(frame, "payload.0.extensions.code").Str]++
		}
		assert.GreaterOrEqual(t, ends["complete"], 59)
		assert.Positive(t, ends["errorRATE_LIMITED"])
	})

	server.Case(t, "an address that keeps giving wrong tokens is refused", func(t *testing.T, owner *rig.Client) {
		refusal(t, rig.NewClient(t, owner.URL, "wrong"), typename)
		owner.Do(`{ viewer { id } }`, nil)
	})
}
