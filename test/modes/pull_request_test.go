package modes

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/forge"
	"rouse/test/gittest"
	"rouse/test/rig"
)

func TestPullRequestSpaces(t *testing.T) {
	server := serve(t)
	addLibrary := func(c *crew) (id, source string) {
		source = gittest.NewRepo(c.T, map[string]string{"lib.txt": "shared\n"})
		return c.Create("Repo", rig.Vars{"workspaceID": c.WorkspaceID, "name": "lib", "source": source}), source
	}
	pull := func(c *crew, number int) rig.Vars { return rig.Vars{"repoID": c.RepoID, "number": number} }

	server.Case(t, "its repo starts at the head that only the forge has, and the other on its default branch", func(t *testing.T, owner *rig.Client) {
		c, hosted := newCrew(owner, nil), forge.Start(t)
		library, librarySource := addLibrary(c)
		remote, fork := hosted.AddRepo("acme/app", c.Source, false), t.TempDir()
		gittest.Git(t, fork, "clone", "--quiet", c.Source, ".")
		head := gittest.Commit(t, fork, map[string]string{"README.md": "hello from a fork\n"})
		gittest.Git(t, hosted.RepoPath("acme/app"), "fetch", "--quiet", fork, "main:refs/pull/7/head")
		c.Do(`mutation($id: ID!, $url: String) { updateRepo(id: $id, input: {remoteURL: $url}) { id } }`, rig.Vars{"id": c.RepoID, "url": remote})
		before := gittest.Snapshot(t, c.Source)

		c.converse(rig.Vars{"pullRequest": pull(c, 7), "repoIDs": []string{library}})
		o := c.run("Review it.", calls("read", rig.Vars{"path": "app/README.md"}), calls("get_diff", rig.Vars{}))
		assert.Contains(t, o.events.Results()[0].Get("output").Str, "hello from a fork")
		assert.Contains(t, o.events.Results()[1].Get("output").Str, "+hello from a fork")
		has(t, c.conversation("mode worktrees { baseCommit repo { name } }"), is{
			"mode": "REVIEW",
			`worktrees.#(repo.name=="app").baseCommit`: head,
			`worktrees.#(repo.name=="lib").baseCommit`: gittest.Git(t, librarySource, "rev-parse", "main"),
		})
		assert.Equal(t, before, gittest.Snapshot(t, c.Source))

		c.converse(rig.Vars{"pullRequest": pull(c, 8)})
		missing := c.finish(c.start("Review it.")).log
		has(t, missing, is{"status": "ERROR", "errorCode": "UNKNOWN_REF"})
		assert.Contains(t, missing.Get("summary").Str, remote)

		gittest.Git(t, c.Source, "fetch", "--quiet", fork, "main:refs/pull/8/head")
		c.run("The checkout has it now.")
		has(t, c.conversation("worktrees { baseCommit }"), is{"worktrees.#": "1", "worktrees.0.baseCommit": head})
	})

	server.Case(t, "its repo stays selected, and must be the workspace's", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, nil)
		library, _ := addLibrary(c)
		input := rig.Vars{"workspaceID": c.WorkspaceID, "name": "Seven", "pullRequest": pull(c, 7), "mode": "CHAT"}
		space := c.Create("Space", input)
		selects := func(ids ...string) string {
			updated := c.Do(`mutation($id: ID!, $ids: [ID!]) { updateSpace(id: $id, input: {repoIDs: $ids}) { mode pullRequest { number } repos { name } } }`,
				rig.Vars{"id": space, "ids": append([]string{}, ids...)})
			has(t, updated, is{"mode": "CHAT", "pullRequest.number": "7"})
			return updated.Get("repos.#.name").Raw
		}
		assert.Equal(t, `["app","lib"]`, selects(library))
		assert.Equal(t, `["app"]`, selects())

		const createSpace = `mutation($input: CreateSpaceInput!) { createSpace(input: $input) { id } }`
		c.Refused("BAD_INPUT", createSpace, rig.Vars{"input": with(input, "pullRequest", pull(c, 0))})
		c.Refused("NOT_FOUND", createSpace, rig.Vars{"input": with(input, "pullRequest", pull(newCrew(owner, nil), 7))})
		c.Refused("BAD_INPUT", `mutation($input: CreateConversationInput!) { createConversation(input: $input) { id } }`,
			rig.Vars{"input": rig.Vars{"workspaceID": c.WorkspaceID, "spaceID": space, "pullRequest": pull(c, 8)}})
	})
}
