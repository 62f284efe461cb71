package e2e

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
)

// change is a mutation, and the least role that may make it.
type change struct{ role, document string }

// changesTo lists every mutation on what a crew has, in an order in which all can succeed.
func changesTo(c *crew, endedRunID string) []change {
	c.T.Helper()
	userID := c.Create("User", rig.Vars{"name": "newcomer"})
	setMember := func(role string) string {
		return mutation(`setMember(input: {workspaceID: %s, userID: %s, role: `+role+`}) { id }`, c.WorkspaceID, userID)
	}
	memberID, spaceID := c.Do(setMember("VIEWER"), nil).Get("id").Str, c.spaceID()
	return []change{
		{"MEMBER", mutation(`sendMessage(input: {conversationID: %s, text: "hello"}) { message { id } }`, c.ConversationID)},
		{"MEMBER", mutation(`stopRun(id: %s) { id }`, endedRunID)},
		{"MEMBER", mutation(`retryRun(id: %s) { id }`, endedRunID)},
		{"MEMBER", mutation(`createSpace(input: {workspaceID: %s, name: "room"}) { id }`, c.WorkspaceID)},
		{"MEMBER", mutation(`updateSpace(id: %s, input: {name: "renamed"}) { id }`, spaceID)},
		{"MEMBER", mutation(`createConversation(input: {workspaceID: %s}) { id }`, c.WorkspaceID)},
		{"MEMBER", mutation(`updateConversation(id: %s, input: {title: "renamed"}) { id }`, c.ConversationID)},
		{"ADMIN", mutation(`updateWorkspace(id: %s, input: {name: "renamed"}) { id }`, c.WorkspaceID)},
		{"ADMIN", mutation(`createAgent(input: {workspaceID: %s, name: "new"}) { id }`, c.WorkspaceID)},
		{"ADMIN", mutation(`updateAgent(id: %s, input: {persona: "terse"}) { id }`, c.AgentID)},
		{"ADMIN", mutation(`archiveAgent(id: %s) { id }`, c.AgentID)},
		{"ADMIN", setMember("ADMIN")},
		{"OWNER", setMember("OWNER")},
		{"OWNER", mutation(`removeMember(id: %s)`, memberID)},
		{"ADMIN", mutation(`deleteConversation(id: %s)`, c.ConversationID)},
		{"ADMIN", mutation(`deleteSpace(id: %s)`, spaceID)},
		{"SERVER", mutation(`createRepo(input: {workspaceID: %s, name: "local", source: %s}) { id }`, c.WorkspaceID, c.Source)},
		{"SERVER", mutation(`updateRepo(id: %s, input: {remoteURL: %s}) { id }`, c.RepoID, c.Source)},
		{"ADMIN", mutation(`deleteRepo(id: %s)`, c.RepoID)},
		{"OWNER", mutation(`deleteWorkspace(id: %s)`, c.WorkspaceID)},
	}
}

// revokeOwnToken is the mutation that revokes the only token of the client's user.
func revokeOwnToken(c *rig.Client) string {
	c.T.Helper()
	return mutation(`revokeToken(id: %s)`, c.Do(`{ tokens { edges { node { id } } } }`, nil).Get("edges.0.node.id").Str)
}

func TestAccess(t *testing.T) {
	server := serve(t, "--allow-origin", "https://app.example.com")

	server.Case(t, "each change needs its role and no more", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		runID := c.Say("hello")
		c.Finish(runID)
		roles := []string{"VIEWER", "MEMBER", "ADMIN", "OWNER", "SERVER"}
		clients := make([]*rig.Client, len(roles))
		for i, role := range roles[:4] {
			clients[i], _ = owner.Join(c.WorkspaceID, role)
		}
		clients[4] = owner
		assert.Equal(t, "Done.", clients[0].Run(runID).Get("reply.text").Str, "viewers read")
		clients[0].Finish(runID)

		for _, change := range changesTo(c, runID) {
			least := slices.Index(roles, change.role)
			assert.Equal(t, "FORBIDDEN", clients[least-1].Post(change.document, nil).Get("errors.0.extensions.code").Str, change.document)
			assert.Empty(t, clients[least].Post(change.document, nil).Get("errors").Raw, change.document)
		}
	})

	server.Case(t, "what reaches the host or other people needs the server owner", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		client, _ := owner.Join(c.WorkspaceID, "OWNER")
		_, colleagueID := owner.Join(c.WorkspaceID, "VIEWER")
		for _, document := range []string{
			mutation(`createWorkspace(input: {name: "mine"}) { id }`),
			mutation(`createUser(input: {name: "friend"}) { id }`),
			mutation(`updateUser(id: %s, input: {name: "renamed"}) { id }`, colleagueID),
			mutation(`archiveUser(id: %s) { id }`, colleagueID),
			mutation(`createToken(input: {name: "theirs", userID: %s}) { secret }`, colleagueID),
			mutation(`createProvider(input: {name: "mine", kind: OPENAI}) { id }`),
			mutation(`updateProvider(id: %s, input: {name: "mine"}) { id }`, c.ProviderID),
			mutation(`deleteProvider(id: %s)`, c.ProviderID),
			mutation(`setModelPrice(input: {providerID: %s, model: "m", input: 0, output: 0}) { id }`, c.ProviderID),
			mutation(`deleteModelPrice(providerID: %s, model: "m") { id }`, c.ProviderID),
			mutation(`startDemo { runs { id } }`),
		} {
			assert.Equal(t, "FORBIDDEN", client.Post(document, nil).Get("errors.0.extensions.code").Str, document)
		}
	})

	server.Case(t, "nothing crosses workspaces", func(t *testing.T, owner *rig.Client) {
		c, away := newCrew(owner), newCrew(owner)
		insider, insiderID := owner.Join(c.WorkspaceID, "MEMBER")
		outsider, _ := owner.Join(away.WorkspaceID, "OWNER")
		c.AddAgent("insider")
		runID := c.as(insider).Say("hello")
		c.Finish(runID)

		assertUnreadable(t, c, outsider, runID, insiderID)
		for document, id := range c.subscriptions(runID) {
			for name, stream := range outsider.SubscribeEverywhere(document, rig.Vars{"id": id}) {
				assert.Empty(t, stream.Rest(), name)
				assert.Equal(t, "NOT_FOUND", stream.Failure(), name)
			}
		}
		assert.Equal(t, http.StatusNotFound, outsider.Fetch(http.MethodGet, c.Run(runID).Get("logPath").Str, nil, "").Status)
		for _, change := range append(changesTo(c, runID),
			change{document: mutation(`createSpace(input: {workspaceID: %s, name: "x", agentIDs: [%s]}) { id }`, away.WorkspaceID, c.AgentID)},
			change{document: mutation(`createConversation(input: {workspaceID: %s, repoIDs: [%s]}) { id }`, away.WorkspaceID, c.RepoID)},
			change{document: mutation(`createConversation(input: {workspaceID: %s, spaceID: %s}) { id }`, away.WorkspaceID, c.spaceID())},
			change{document: mutation(`updateAgent(id: %s, input: {reportsToID: %s}) { id }`, away.AgentID, c.AgentID)},
		) {
			assert.Equal(t, "NOT_FOUND", outsider.Post(change.document, nil).Get("errors.0.extensions.code").Str, change.document)
		}
		mentioning := away.as(outsider).Say("@insider hello")
		away.Finish(mentioning)
		has(t, read(owner, "Run", mentioning, "agentID"), is{"agentID": away.AgentID})
	})

	for name, revocation := range map[string]struct {
		code   string
		revoke func(member *rig.Client, userID string) string
	}{
		"revoking a token": {"UNAUTHENTICATED", func(member *rig.Client, _ string) string { return revokeOwnToken(member) }},
		// It takes both the token and the membership, and a subscription may notice either first.
		"archiving a user": {"UNAUTHENTICATED|FORBIDDEN", func(_ *rig.Client, userID string) string { return mutation(`archiveUser(id: %s) { id }`, userID) }},
		"removing a member": {"FORBIDDEN", func(member *rig.Client, userID string) string {
			own := member.Do(inline(`{ workspaces { edges { node { members(where: {userID: %s}) { edges { node { id } } } } } } }`, userID), nil)
			return mutation(`removeMember(id: %s)`, own.Get("edges.0.node.members.edges.0.node.id").Str)
		}},
	} {
		server.Case(t, name+" ends its subscriptions on every transport", func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			member, userID := owner.Join(c.WorkspaceID, "VIEWER")
			runID := c.busy()
			var streams []*rig.Stream
			for document, id := range c.subscriptions(runID) {
				for _, stream := range member.SubscribeEverywhere(document, rig.Vars{"id": id}) {
					stream.Take(1)
					streams = append(streams, stream)
				}
			}
			unaffected := owner.RunEvents(runID, 0)

			owner.Do(revocation.revoke(member, userID), nil)

			for _, stream := range streams {
				assert.Regexp(t, revocation.code, stream.Failure())
			}
			assert.NotContains(t, member.Post(inline(`{ run(id: %s) { status } }`, runID), nil).Raw, "RUNNING")
			c.release()
			unaffected.Until("__typename", "DoneEvent")
		})
	}

	server.Case(t, "people who subscribe alike each get their own data, and lose access alone", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		caller, _ := owner.Join(c.WorkspaceID, "MEMBER")
		onlooker, _ := owner.Join(c.WorkspaceID, "MEMBER")
		// Only the caller is notified of a run's end.
		const document = `subscription($id: ID!) { conversationEvents(conversationID: $id) {
			event { __typename } run { workspace { notifications { totalCount } } } } }`
		id := rig.Vars{"id": c.ConversationID}
		callers, onlookers := caller.SubscribeEverywhere(document, id), onlooker.SubscribeEverywhere(document, id)
		c.as(caller).busy()
		for name := range callers {
			callers[name].Take(1)
			onlookers[name].Take(1)
		}
		notified := func(stream *rig.Stream) string {
			steps := stream.Until("event.__typename", "DoneEvent")
			return steps[len(steps)-1].Get("run.workspace.notifications.totalCount").Raw
		}

		// One that ends must not take the watch over its token from the others.
		brief := onlooker.Subscribe(document, id)
		brief.Take(1)
		brief.Close()

		c.release()
		for name := range callers {
			assert.Equal(t, "1", notified(callers[name]), name)
			assert.Equal(t, "0", notified(onlookers[name]), name)
		}

		owner.Do(revokeOwnToken(onlooker), nil)
		for name, stream := range onlookers {
			assert.Equal(t, "UNAUTHENTICATED", stream.Failure(), name)
		}
		c.as(caller).Say("hello")
		for name, stream := range callers {
			assert.Equal(t, "2", notified(stream), name)
		}
	})

	server.Case(t, "no request gets in without a valid token", func(t *testing.T, owner *rig.Client) {
		asJSON := http.Header{"Content-Type": {"application/json"}}
		for _, token := range []string{"", "wrong", owner.Token + "x"} {
			stranger := rig.NewClient(t, owner.URL, token)
			for _, answer := range []rig.Answer{
				stranger.Fetch(http.MethodPost, "/graphql", asJSON, `{"query": "{ __schema { queryType { name } } }"}`),
				stranger.Fetch(http.MethodGet, "/graphql?query="+url.QueryEscape("{ serverInfo { version } }"), nil, ""),
				stranger.Fetch(http.MethodGet, "/runs/"+unknownID+"/log.jsonl", nil, ""),
			} {
				assert.Equal(t, http.StatusUnauthorized, answer.Status)
				has(t, gjson.Parse(answer.Body), is{"errors.0.extensions.code": "UNAUTHENTICATED", "data": ""})
			}
		}
		for _, probe := range []string{"/healthz", "/readyz"} {
			answer := rig.NewClient(t, owner.URL, "").Fetch(http.MethodGet, probe, nil, "")
			assert.Equal(t, http.StatusOK, answer.Status)
			assert.Empty(t, answer.Body)
		}
	})

	server.Case(t, "only the server's own and listed origins may call it", func(t *testing.T, owner *rig.Client) {
		for origin, allowed := range map[string]bool{
			owner.URL: true, "https://app.example.com": true,
			"http://app.example.com": false, "https://app.example.com.example.org": false, "null": false,
		} {
			query := owner.Fetch(http.MethodPost, "/graphql", http.Header{"Origin": {origin}, "Content-Type": {"application/json"}}, `{"query": "{ viewer { id } }"}`)
			preflight := rig.NewClient(t, owner.URL, "").Fetch(http.MethodOptions, "/graphql", http.Header{
				"Origin": {origin}, "Access-Control-Request-Method": {"POST"}, "Access-Control-Request-Headers": {"authorization,content-type"},
			}, "")
			if allowed {
				assert.Equal(t, http.StatusOK, query.Status, origin)
				assert.Equal(t, origin, query.Header.Get("Access-Control-Allow-Origin"))
				assert.Equal(t, origin, preflight.Header.Get("Access-Control-Allow-Origin"))
				assert.Contains(t, preflight.Header.Get("Access-Control-Allow-Headers"), "authorization")
				continue
			}
			upgrade := owner.Fetch(http.MethodGet, "/graphql", http.Header{"Origin": {origin}, "Connection": {"Upgrade"}, "Upgrade": {"websocket"}}, "")
			for _, answer := range []rig.Answer{query, preflight, upgrade} {
				assert.Equal(t, http.StatusForbidden, answer.Status, origin)
				assert.Empty(t, answer.Header.Get("Access-Control-Allow-Origin"), origin)
			}
		}
	})
}

// assertUnreadable tries every way to read or count what the crew has.
func assertUnreadable(t *testing.T, c *crew, outsider *rig.Client, runID, insiderID string) {
	t.Helper()
	run := read(c.Client, "Run", runID, "messageID conversation { worktrees { id } } workspace { members { edges { node { id } } } }")
	token := c.Do(inline(`{ tokens(where: {userID: %s}) { edges { node { id } } } }`, insiderID), nil)
	ids := rig.Vars{"ids": []string{
		c.WorkspaceID, c.RepoID, c.AgentID, c.ConversationID, c.spaceID(), runID, insiderID, run.Get("messageID").Str,
		run.Get("conversation.worktrees.0.id").Str, run.Get("workspace.members.edges.0.node.id").Str, token.Get("edges.0.node.id").Str,
	}}
	const nodes = `query($ids: [ID!]!) { nodes(ids: $ids) { id } }`
	require.Equal(t, ids["ids"], listOf(c.Do(nodes, ids), "#.id"))
	assert.Empty(t, listOf(outsider.Do(nodes, ids), "#.id"))

	for field, id := range map[string]string{
		"node": runID, "workspace": c.WorkspaceID, "agent": c.AgentID, "space": c.spaceID(), "conversation": c.ConversationID, "run": runID,
	} {
		assert.Equal(t, "null", outsider.Do(inline(`{ `+field+`(id: %s) { id } }`, id), nil).Raw, field)
	}
	for _, list := range []string{
		inline(`runs(where: {workspaceID: %s})`, c.WorkspaceID),
		inline(`runs(where: {or: [{id: %s}, {conversationID: %s}]})`, runID, c.ConversationID),
		inline(`workspaces(where: {id: %s})`, c.WorkspaceID),
		inline(`workspaces(where: {hasAgentsWith: {hasRunsWith: {id: %s}}})`, runID),
		inline(`workspaces(where: {hasMembersWith: {userID: %s}})`, insiderID),
		inline(`users(where: {id: %s})`, insiderID),
		inline(`tokens(where: {userID: %s})`, insiderID),
	} {
		document := `{ ` + list + ` { totalCount edges { node { id } } } }`
		has(t, c.Do(document, nil), is{"totalCount": "1", "edges.#": "1"})
		has(t, outsider.Do(document, nil), is{"totalCount": "0", "edges.#": "0"})
	}
	has(t, outsider.Do(inline(`{ workspaces { edges { node {
		agents(where: {or: [{workspaceID: %s}, {name: "insider"}]}) { totalCount edges { node { id } } }
		runs { totalCount } conversations { totalCount } } } } }`, c.WorkspaceID), nil), is{
		"edges.#": "1", "edges.0.node.agents": `{"totalCount":0,"edges":[]}`,
		"edges.0.node.runs.totalCount": "0", "edges.0.node.conversations.totalCount": "1",
	})
}
