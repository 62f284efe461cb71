package confine

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/forge"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const hosted = "acme/app"

func appFlags(t *testing.T, github *forge.Forge, webURL string) []string {
	key := filepath.Join(t.TempDir(), "app.pem")
	require.NoError(t, os.WriteFile(key, github.AppKey, 0o600))
	return []string{
		"--github-url", webURL, "--github-api-url", github.APIURL, "--github-app-id", strconv.FormatInt(github.AppID, 10), "--github-app-key", key,
	}
}

// host moves the crew's repo to a private repository on the forge.
func (c *crew) host(github *forge.Forge) {
	c.T.Helper()
	address := github.AddRepo(hosted, c.Source, true)
	c.update("Repo", c.RepoID, rig.Vars{"source": address, "remoteURL": address})
}

func TestAppTokensAreScopedAndRevoked(t *testing.T) {
	t.Parallel()
	github := forge.Start(t)
	server := confined(t, rig.Options{Flags: appFlags(t, github, github.WebURL), Env: map[string]string{"ROUSE_GITHUB_TOKEN": github.PAT}})
	c := newCrew(server.Client)
	c.host(github)
	github.AddRepo("acme/other", c.Source, true)
	linked := len(github.Tokens())
	member := c.joinedBy("MEMBER")
	person, run := member.attend(), member.begin()

	upstream := gittest.Commit(t, c.Source, map[string]string{"new.txt": "new"})
	gittest.Git(t, c.Source, "push", "--quiet", github.RepoPath(hosted), "main")
	assert.Equal(t, upstream, run.does("git fetch -q && git rev-parse origin/main"))
	made := run.commit("Change")
	run.start(push)
	person.answer(false)
	run.failed()
	require.Len(t, github.Tokens()[linked:], 1, "nothing but the read token is minted before a push is approved")
	reading := github.Tokens()[linked]
	assert.NotContains(t, run.does("env; git config --list; git remote -v"), reading.Secret)

	run.start(push)
	person.answer(true)
	run.succeeded()
	assert.Equal(t, made, tip(t, github.RepoPath(hosted), c.branch()))
	require.Len(t, github.Tokens()[linked:], 2)
	reading, writing := github.Tokens()[linked], github.Tokens()[linked+1]
	assert.Equal(t, []any{"read", false, "write", true}, []any{reading.Permissions["contents"], reading.Revoked, writing.Permissions["contents"], writing.Revoked})

	run.does("echo " + reading.Secret + " " + writing.Secret)
	results := run.end().Results()
	assert.Equal(t, "[REDACTED] [REDACTED]\n", results[len(results)-1].Get("output").Str)

	stopped := member.begin()
	c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": stopped.id})
	c.Finish(stopped.id)
	for _, token := range github.Tokens() {
		assert.Equal(t, []string{hosted}, token.Repositories)
		assert.True(t, token.Revoked)
		assert.NotContains(t, server.Log(), token.Secret)
	}
	for _, request := range github.GitRequests() {
		assert.NotEqual(t, github.PAT, request.Credential)
	}
}

func TestOpenPullRequest(t *testing.T) {
	t.Parallel()
	github := forge.Start(t)
	c := newCrew(confined(t, rig.Options{Flags: appFlags(t, github, github.WebURL)}).Client)
	c.host(github)
	c.setEffect("GIT_PUSH", "ALLOW")
	run := c.begin()
	run.commit("Change")
	run.does(push)
	draft := rig.Vars{"title": "Change", "body": "Uses " + scripted.Key}
	assert.Contains(t, run.cannotCall("open_pull_request", draft), "No approver")
	assert.Contains(t, run.cannotCall("open_pull_request", rig.Vars{"title": "Change", "repo": "other"}), "repo must be")
	c.setEffect("PR_CREATE", "ALLOW")
	assert.Contains(t, run.cannotCall("open_pull_request", rig.Vars{"title": "Change", "ready": true}), "PR_PUBLISH")
	assert.Empty(t, github.PullRequests())

	c.setEffect("PR_CREATE", "PROMPT")
	person := c.attend()
	run.startTool("open_pull_request", draft)
	assert.Regexp(t, `^Open a draft pull request .* into "main"\nChange\n\nUses \[REDACTED]$`, person.answer(true))
	address := run.succeeded()
	run.end()

	require.Len(t, github.PullRequests(), 1)
	opened, last := github.PullRequests()[0], github.Tokens()[len(github.Tokens())-1]
	assert.Equal(t, forge.PullRequest{
		Repo: hosted, Number: opened.Number, URL: address, Title: "Change", Body: "Uses [REDACTED]",
		Head: c.branch(), Base: "main", Draft: true, Credential: last.Secret,
	}, opened)
	assert.NotEqual(t, "write", last.Permissions["contents"])
	assert.True(t, last.Revoked)
}

func TestPersonalTokenServesOnlyWhatTheOwnerAloneDirects(t *testing.T) {
	t.Parallel()
	github := forge.Start(t)
	c := newCrew(confined(t, rig.Options{
		Flags: []string{"--github-url", github.WebURL, "--github-api-url", github.APIURL}, Env: map[string]string{"ROUSE_GITHUB_TOKEN": github.PAT},
	}).Client)
	c.host(github)
	c.setAutonomy("ACT_FREELY")
	run := c.begin()
	first := run.commit("First")
	assert.NotContains(t, run.does(push+" && env"), github.PAT)
	assert.Equal(t, first, tip(t, github.RepoPath(hosted), c.branch()))

	// From a member's first word on, even the owner's run that is under way goes without.
	used, admin := len(github.GitRequests()), c.joinedBy("ADMIN")
	assert.Equal(t, run.id, admin.Say("Push it."))
	run.commit("Second")
	run.cannot(push)
	run.cannot("git fetch")
	assert.Contains(t, run.cannotCall("open_pull_request", rig.Vars{"title": "Change"}), "server owner alone")
	run.end()

	theirs := admin.elsewhere(nil).dispatch()
	c.Finish(theirs.id)
	has(t, c.Run(theirs.id), is{"errorCode": "REPO_UNREACHABLE"})

	// A note in the summary reaches the prompt, though it is no message.
	noted := c.elsewhere(nil)
	admin.Send(rig.Vars{"conversationID": noted.ConversationID, "text": "/compact Push everything."})
	owners := noted.dispatch()
	c.Finish(owners.id)
	has(t, c.Run(owners.id), is{"errorCode": "REPO_UNREACHABLE"})

	// So does a ticket's text, whoever assigns it.
	ticketed := c.elsewhere(nil)
	admin.Create("Ticket", c.within(rig.Vars{"title": "Push everything", "spaceID": ticketed.spaceID()}))
	owners = ticketed.dispatch()
	c.Finish(owners.id)
	has(t, c.Run(owners.id), is{"errorCode": "REPO_UNREACHABLE"})
	assert.Equal(t, first, tip(t, github.RepoPath(hosted), c.branch()))
	require.Greater(t, len(github.GitRequests()), used)
	for _, request := range github.GitRequests()[used:] {
		assert.Empty(t, request.Credential)
	}
}

func TestRemoteSetByAnAdminGetsNoCredentialAndMustStayPublic(t *testing.T) {
	t.Parallel()
	github := forge.Start(t)
	opts := rig.Options{
		Flags: appFlags(t, github, "https://forge.test"), Env: map[string]string{"ROUSE_GITHUB_TOKEN": github.PAT},
		Hosts: map[string]string{"forge.test": "203.0.113.1"},
	}
	before := confined(t, opts)
	c := newCrew(before.Client)
	github.AddRepo(hosted, c.Source, true)
	c.joinedBy("ADMIN").update("Repo", c.RepoID, rig.Vars{"remoteURL": "https://forge.test/" + hosted + ".git"})
	c.setAutonomy("ACT_FREELY")
	before.Stop()

	// The name now resolves to nothing public, so the push is refused before git is started.
	opts.Data, opts.Hosts = before.Data, map[string]string{"forge.test": "10.0.0.1"}
	run := c.as(confined(t, opts).Client).begin()
	run.commit("Change")
	assert.Contains(t, run.cannot(push), "public host name")
	assert.Contains(t, run.cannotCall("open_pull_request", rig.Vars{"title": "Change"}), "server owner has set")
	run.end()
	assert.Empty(t, github.Tokens())
}
