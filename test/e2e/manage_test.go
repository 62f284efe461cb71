package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
)

func TestEverythingCanBeListedUpdatedAndRemoved(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		t.Parallel()
		server := rig.Start(t, rig.Options{Database: database})

		server.Case(t, "an update changes what it names and no more", func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			member, userID := owner.Join(c.WorkspaceID, "MEMBER")
			tokenID := member.Do(`{ tokens { edges { node { id } } } }`, nil).Get("edges.0.node.id").Str
			for typeName, id := range map[string]string{
				"User": userID, "Token": tokenID, "Workspace": c.WorkspaceID, "Provider": c.ProviderID,
				"Repo": c.RepoID, "Agent": c.AgentID, "Space": c.spaceID(),
			} {
				for _, input := range []string{`{name: "renamed"}`, `{}`, `{name: null}`} {
					has(t, owner.Do(mutation(`update`+typeName+`(id: %s, input: `+input+`) { name }`, id), nil), is{"name": "renamed"})
				}
				owner.Refused("BAD_INPUT", mutation(`update`+typeName+`(id: %s, input: {name: ""}) { name }`, id), nil)
				owner.Refused("NOT_FOUND", mutation(`update`+typeName+`(id: %s, input: {name: "x"}) { name }`, unknownID), nil)
			}
			updateConversation := func(input string) string {
				return owner.Do(mutation(`updateConversation(id: %s, input: `+input+`) { title startRef }`, c.ConversationID), nil).Raw
			}
			assert.JSONEq(t, `{"title": "T", "startRef": "main"}`, updateConversation(`{title: "T", startRef: "main"}`))
			assert.JSONEq(t, `{"title": "T", "startRef": null}`, updateConversation(`{startRef: ""}`))

			has(t, read(owner, "Workspace", c.WorkspaceID, `repos { edges { node { name source } } } agents { edges { node { name provider { name hasAPIKey } } } }
				spaces { edges { node { name agents { name } repos { name } conversations { edges { node { title } } } } } }
				members(where: {role: MEMBER}) { edges { node { user { name } } } }`), is{
				"repos.edges.0.node.source": c.Source, "agents.edges.0.node.provider": `{"name":"renamed","hasAPIKey":true}`,
				"spaces.edges.0.node.agents.0.name": "renamed", "spaces.edges.0.node.repos": "",
				"spaces.edges.0.node.conversations.edges.0.node.title": "T", "members.edges.0.node.user.name": "renamed",
			})
		})

		server.Case(t, "an archived agent or user keeps its history", func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			member, userID := owner.Join(c.WorkspaceID, "MEMBER")
			running, pending := c.as(member).busy(), c.queue("next")
			deleteProvider := mutation(`deleteProvider(id: %s)`, c.ProviderID)
			owner.Refused("CONFLICT", deleteProvider, nil)

			has(t, owner.Do(mutation(`archiveAgent(id: %s) { status }`, c.AgentID), nil), is{"status": "ARCHIVED"})
			owner.Do(mutation(`archiveUser(id: %s) { id }`, userID), nil)

			has(t, c.Run(running), is{"endReason": "STOPPED"})
			has(t, c.Run(pending), is{"endReason": "STOPPED", "startedAt": ""})
			has(t, read(owner, "Run", running, "agent { name } message { text user { name } }"), is{
				"agent.name": "coder", "message.text": "wait", "message.user.name": "a MEMBER",
			})
			owner.Refused("CONFLICT", mutation(`retryRun(id: %s) { id }`, running), nil)
			has(t, c.Send(rig.Vars{"conversationID": c.ConversationID, "text": "@coder hello"}), is{"runs": "[]"})
			owner.Do(deleteProvider, nil)
			assert.Equal(t, "null", read(owner, "Provider", c.ProviderID, "id").Raw)
			owner.Create("Agent", rig.Vars{"workspaceID": c.WorkspaceID, "name": "coder"})
		})

		server.Case(t, "deleting a space stops its runs and reclaims its directories", func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			source := gittest.Snapshot(t, c.Source)
			sibling, bystander := c.elsewhere(rig.Vars{"spaceID": c.spaceID()}), c.elsewhere(nil)
			sibling.Finish(sibling.Say("hello"))
			bystander.Finish(bystander.Say("hello"))
			runID, requireGone := c.detach()
			c.Say("next")
			worktrees := []string{c.Worktree(), sibling.Worktree()}
			events, steps := c.RunEvents(runID, 0), c.Subscribe(followConversation, rig.Vars{"id": c.ConversationID})

			owner.Do(mutation(`deleteSpace(id: %s)`, c.spaceID()), nil)

			requireGone()
			events.Until("status", "ERROR")
			assert.Len(t, steps.Rest().Where("event.__typename", "DoneEvent"), 3)
			assert.True(t, steps.Completed)
			assert.Empty(t, steps.Errors.Raw)
			for _, worktree := range worktrees {
				assert.NoDirExists(t, filepath.Dir(filepath.Dir(worktree)))
			}
			assert.Equal(t, "null", read(owner, "Run", runID, "id").Raw)
			assert.DirExists(t, bystander.Worktree())

			deleteRepo := mutation(`deleteRepo(id: %s)`, c.RepoID)
			owner.Refused("CONFLICT", deleteRepo, nil)
			owner.Do(mutation(`deleteConversation(id: %s)`, bystander.ConversationID), nil)
			owner.Do(deleteRepo, nil)
			assert.NoDirExists(t, filepath.Join(server.Data, "repos", c.RepoID))
			assert.Equal(t, source, gittest.Snapshot(t, c.Source))
		})

		server.Case(t, "deleting a workspace takes everything in it and completes its streams", func(t *testing.T, owner *rig.Client) {
			c := newCrew(owner)
			c.Create("Agent", rig.Vars{"workspaceID": c.WorkspaceID, "name": "junior", "reportsToID": c.AgentID})
			viewer, _ := owner.Join(c.WorkspaceID, "VIEWER")
			runID := c.busy()
			worktree := c.Worktree()
			var streams []*rig.Stream
			for document, id := range c.subscriptions(runID) {
				streams = append(streams, viewer.Subscribe(document, rig.Vars{"id": id}))
			}

			owner.Do(mutation(`deleteWorkspace(id: %s)`, c.WorkspaceID), nil)

			for _, stream := range streams {
				assert.Empty(t, stream.Failure())
				assert.True(t, stream.Completed)
			}
			left := owner.Do(`query($ids: [ID!]!) { nodes(ids: $ids) { id } }`,
				rig.Vars{"ids": []string{c.WorkspaceID, c.RepoID, c.AgentID, c.ConversationID, runID, c.ProviderID}})
			assert.Equal(t, []string{c.ProviderID}, listOf(left, "#.id"), "providers belong to the installation")
			assert.NoDirExists(t, worktree)
			assert.NoDirExists(t, filepath.Join(server.Data, "repos", c.RepoID))
		})

		server.Case(t, "an unknown id is named and a malformed one refused", func(t *testing.T, owner *rig.Client) {
			for field, subject := range map[string]string{
				"stopRun(id: %s) { id }": "run", "retryRun(id: %s) { id }": "run", "archiveAgent(id: %s) { id }": "agent",
				"archiveUser(id: %s) { id }": "user", "revokeToken(id: %s)": "token", "removeMember(id: %s)": "member",
				"deleteWorkspace(id: %s)": "workspace", "deleteSpace(id: %s)": "space", "deleteConversation(id: %s)": "conversation",
				"deleteRepo(id: %s)": "repo", "deleteProvider(id: %s)": "provider",
				"createConversation(input: {workspaceID: %s}) { id }":     "workspace",
				`createAgent(input: {workspaceID: %s, name: "a"}) { id }`: "workspace",
			} {
				response := owner.Post(mutation(field, unknownID), nil)
				has(t, response, is{"errors.0.extensions.code": "NOT_FOUND"})
				assert.Contains(t, response.Get("errors.0.message").Str, subject, field)
				owner.Refused("BAD_INPUT", mutation(field, "7"), nil)
			}
		})

		server.Case(t, "a path that is not a repo is refused with the cause", func(t *testing.T, owner *rig.Client) {
			workspaceID := owner.Create("Workspace", rig.Vars{"name": "team"})
			dir, empty := t.TempDir(), t.TempDir()
			gittest.Git(t, empty, "init", "--quiet")
			require.NoError(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
			for source, cause := range map[string]string{
				dir: "not a git repository", filepath.Join(dir, "missing"): "does not exist", filepath.Join(dir, "file"): "is a file", empty: "no commits",
			} {
				assert.Contains(t, owner.Refused("NOT_A_REPOSITORY", mutation(`createRepo(input: {workspaceID: %s, name: "app", source: %s}) { id }`, workspaceID, source), nil), cause)
			}
			has(t, read(owner, "Workspace", workspaceID, "repos { totalCount }"), is{"repos.totalCount": "0"})
		})
	})
}
