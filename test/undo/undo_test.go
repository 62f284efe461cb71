// Package undo tests diffs, reverts and fetches through the API.
package undo

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/dbtest"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	diffFields  = `diff { repos { repoID name patch exact truncated files { path oldPath kind additions deletions binary } commits { sha author message } } }`
	revertRun   = `mutation($id: ID!) { revertRun(id: $id) { id reason } }`
	revertTo    = `mutation($id: ID!) { revertToCheckpoint(id: $id) { id reason } }`
	badCommands = `echo worse >README.md; git commit -qam Worse; git mv old.txt new.txt; rm gone.txt; echo cache >build.log; ` +
		`printf '\0\1\2' >blob.bin; printf 'caf\351\n' >latin.txt; ln -s README.md link; echo note >../loose.txt`
)

// team's model does as the last line of its task says: it runs what follows "$ ", calls get_diff with
// what follows "diff ", or holds on "wait".
type team struct {
	*rig.Team
	hold chan struct{}
}

func newTeam(owner *rig.Client) *team {
	hold := make(chan struct{})
	made := owner.NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
		task := req.Prompt[strings.LastIndex(req.Prompt, "\n")+1:]
		if _, command, ok := strings.Cut(task, "$ "); ok && req.Turn == 0 {
			return rig.Shell(command)
		} else if _, arguments, ok := strings.Cut(task, "diff "); ok && req.Turn == 0 {
			return scripted.Turn{Calls: []scripted.Call{{Name: "get_diff", Args: json.RawMessage(arguments)}}}
		} else if strings.HasSuffix(task, "wait") {
			return scripted.Turn{Text: "Working.", Hold: hold}
		}
		return scripted.Turn{Text: "Done."}
	})
	gittest.Commit(owner.T, made.Source, map[string]string{".gitignore": "*.log\n", "old.txt": "moved\n", "gone.txt": "1\n2\n"})
	return &team{made, hold}
}

func (c *team) shell(command string) (runID string) {
	c.T.Helper()
	runID = c.Say("$ " + command)
	events := c.Finish(runID)
	require.Equal(c.T, []string{"false"}, events.Results().Strings("isError"), events)
	return runID
}

func (c *team) getDiff(arguments string) string {
	c.T.Helper()
	return c.Finish(c.Say("diff " + arguments)).Results()[0].Get("output").Str
}

func read(client *rig.Client, field, id, selection string) gjson.Result {
	client.T.Helper()
	return client.Do(fmt.Sprintf(`query($id: ID!) { %s(id: $id) { %s } }`, field, selection), rig.Vars{"id": id})
}

func changes(repo gjson.Result) (lines []string) {
	for _, file := range repo.Get("files").Array() {
		lines = append(lines, fmt.Sprintf("%s %s%s +%s -%s", file.Get("kind"), file.Get("oldPath"), file.Get("path"), file.Get("additions"), file.Get("deletions")))
	}
	return lines
}

// filesOf leaves out git's own files, and ignored ones.
func filesOf(t testing.TB, dir string) map[string]string {
	files := gittest.Snapshot(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, ".git/") || strings.HasSuffix(name, ".log") })
	return files
}

func (c *team) fetchPath() string {
	return read(c.Client, "conversation", c.ConversationID, "worktrees { fetchPath }").Get("worktrees.0.fetchPath").Str
}

// clone gets the worktree from the client's server, with its uncommitted files checked out.
func (c *team) clone(client *rig.Client, protocol int) string {
	c.T.Helper()
	dir, version := c.T.TempDir(), "protocol.version="+strconv.Itoa(protocol)
	gittest.Git(c.T, dir, "-c", version, "clone", strings.Replace(client.URL, "://", "://anyone:"+client.Token+"@", 1)+c.fetchPath(), ".")
	gittest.Git(c.T, dir, "-c", version, "fetch", "origin", "refs/rouse/checkpoint")
	gittest.Git(c.T, dir, "checkout", "FETCH_HEAD")
	return dir
}

func TestUndo(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})
	server.Case(t, "a bad run is shown, reverted with one mutation, and brought back", testBadRun)
	server.Case(t, "a revert needs a member, and no writing run", testRefusals)
	server.Case(t, "an agent's git configuration runs nothing", testHostileConfig)
	server.Case(t, "a member fetches the branch and the uncommitted files", testFetch)
	server.Case(t, "get_diff shows a pull request's changes, by path and in pages", testGetDiff)
}

func testBadRun(t *testing.T, owner *rig.Client) {
	c := newTeam(owner)
	assert.Equal(t, "null", read(owner, "conversation", c.ConversationID, diffFields).Get("diff").Raw)
	c.shell("echo good >good.txt; git add good.txt; git commit -qm Good; echo draft >draft.txt")
	dir := c.Worktree()
	root := filepath.Dir(dir)
	good, goodHead := filesOf(t, root), gittest.Git(t, dir, "rev-parse", "HEAD")

	runID := c.shell(badCommands)
	bad, badHead := filesOf(t, root), gittest.Git(t, dir, "rev-parse", "HEAD")
	repos := read(owner, "run", runID, diffFields).Get("diff.repos").Array()
	require.Len(t, repos, 2)
	assert.Equal(t, []string{
		"MODIFIED README.md +1 -1", "ADDED blob.bin +0 -0", "DELETED gone.txt +0 -2", "ADDED latin.txt +1 -0", "ADDED link +1 -0", "RENAMED old.txtnew.txt +0 -0",
	}, changes(repos[0]))
	assert.JSONEq(t, fmt.Sprintf(`[%q, [%q], ["Worse"], true, false, false]`, c.RepoID, badHead),
		repos[0].Get("[repoID,commits.#.sha,commits.#.message,files.1.binary,exact,truncated]").Raw)
	assert.Equal(t, "null", repos[1].Get("repoID").Raw)
	assert.Equal(t, []string{"ADDED loose.txt +1 -0"}, changes(repos[1]))
	assert.Equal(t, `["Good","Worse"]`, read(owner, "conversation", c.ConversationID, diffFields).Get("diff.repos.0.commits.#.message").Raw)

	gittest.Write(t, dir, map[string]string{"by-hand.txt": "mine\n"})
	bad["app/by-hand.txt"] = filesOf(t, root)["app/by-hand.txt"]
	assert.Equal(t, "REVERT", owner.Do(revertRun, rig.Vars{"id": runID}).Get("reason").Str)
	assert.Equal(t, good, filesOf(t, root))
	assert.Equal(t, goodHead, gittest.Git(t, dir, "rev-parse", "HEAD"))
	assert.Regexp(t, `^## rouse/\w+\n\?\? draft.txt$`, gittest.Git(t, dir, "status", "--porcelain", "--branch"))
	assert.FileExists(t, filepath.Join(dir, "build.log"))

	c.Finish(c.Say("hello"))
	requests := c.Model.Requests()
	assert.Regexp(t, `(?s)put the worktrees back to an earlier state.*deleted "blob.bin"`, requests[len(requests)-1].System+requests[len(requests)-1].Prompt)

	checkpoints := read(owner, "conversation", c.ConversationID, "checkpoints(first: 10) { edges { node { id reason "+diffFields+" } } }").Get("checkpoints.edges.#.node")
	require.Equal(t, `["FOUND","TURN","TURN","FOUND","REVERT"]`, checkpoints.Get("#.reason").Raw)
	assert.Equal(t, "[]", checkpoints.Get("0.diff.repos").Raw)
	assert.Equal(t, []string{"ADDED by-hand.txt +1 -0"}, changes(checkpoints.Get("3.diff.repos.0")))
	owner.Do(revertTo, rig.Vars{"id": checkpoints.Get("3.id").Str})
	assert.Equal(t, bad, filesOf(t, root))
	assert.Equal(t, badHead, gittest.Git(t, dir, "rev-parse", "HEAD"))
}

func testRefusals(t *testing.T, owner *rig.Client) {
	c := newTeam(owner)
	first := rig.Vars{"id": c.shell("touch new")}
	onlooker, _ := owner.Join(c.WorkspaceID, "VIEWER")
	outsider, _ := owner.Join(owner.Create("Workspace", rig.Vars{"name": "other"}), "MEMBER")
	onlooker.Refused("FORBIDDEN", revertRun, first)
	outsider.Refused("NOT_FOUND", revertRun, first)

	refs := c.fetchPath() + "/info/refs?service=git-upload-pack"
	assert.Equal(t, http.StatusOK, owner.Fetch("GET", refs, nil, "").Status)
	assert.Equal(t, http.StatusForbidden, onlooker.Fetch("GET", refs, nil, "").Status)
	assert.Equal(t, http.StatusNotFound, outsider.Fetch("GET", refs, nil, "").Status)
	assert.Equal(t, http.StatusForbidden, owner.Fetch("GET", strings.Replace(refs, "upload", "receive", 1), nil, "").Status)
	anonymous := rig.NewClient(t, owner.URL, "").Fetch("GET", refs, nil, "")
	assert.Equal(t, http.StatusUnauthorized, anonymous.Status)
	assert.Contains(t, anonymous.Header.Get("WWW-Authenticate"), "Basic")

	writing := c.Say("wait")
	stream := c.RunEvents(writing, 0)
	defer stream.Close()
	stream.Until("text", "Working.")
	owner.Refused("CONFLICT", revertRun, first)
	assert.FileExists(t, filepath.Join(c.Worktree(), "new"))
	close(c.hold)
	stream.Rest()
	owner.Do(revertRun, first)
	assert.NoFileExists(t, filepath.Join(c.Worktree(), "new"))
}

func testHostileConfig(t *testing.T, owner *rig.Client) {
	c, ran := newTeam(owner), filepath.Join(t.TempDir(), "ran")
	c.shell("touch first")
	dir := c.Worktree()
	gittest.Commit(t, dir, map[string]string{".gitattributes": "* filter=x diff=x text\n"})
	for _, key := range []string{"core.fsmonitor", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external", "core.alternateRefsCommand"} {
		gittest.Git(t, dir, "config", key, "touch "+ran+";")
	}
	for _, hook := range []string{"post-checkout", "post-index-change", "reference-transaction"} {
		gittest.Write(t, dir, map[string]string{".git/hooks/" + hook: "#!/bin/sh\ntouch " + ran})
		require.NoError(t, os.Chmod(filepath.Join(dir, ".git/hooks", hook), 0o755))
	}
	runID := c.shell("echo changed >README.md; mkfifo pipe")
	assert.Contains(t, read(owner, "run", runID, diffFields).Get("diff.repos.0.patch").Str, "+changed")
	c.clone(owner, 2)
	owner.Do(revertRun, rig.Vars{"id": runID})
	assert.NoFileExists(t, ran)
}

func testFetch(t *testing.T, owner *rig.Client) {
	c := newTeam(owner)
	member, _ := owner.Join(c.WorkspaceID, "MEMBER")
	c.shell("git commit -q --allow-empty -m Clean")
	dir := c.Worktree()
	head, branch := gittest.Git(t, dir, "rev-parse", "HEAD"), gittest.Git(t, dir, "symbolic-ref", "HEAD")
	assert.Equal(t, fmt.Sprintf("%[1]s\tHEAD\n%[1]s\t%s\n%[1]s\trefs/rouse/checkpoint", head, branch),
		gittest.Git(t, t.TempDir(), "-c", "http.extraHeader=Authorization: Bearer "+member.Token, "ls-remote", member.URL+c.fetchPath()))

	gittest.Write(t, dir, map[string]string{"by-hand.bin": "\x00\xff", "README.md": "edited\n"})
	clone := c.clone(member, 0)
	assert.Equal(t, filesOf(t, dir), filesOf(t, clone))
	assert.Equal(t, head, gittest.Git(t, clone, "rev-parse", "HEAD^"))

	patch := filepath.Join(t.TempDir(), "patch")
	require.NoError(t, os.WriteFile(patch, []byte(read(member, "conversation", c.ConversationID, diffFields).Get("diff.repos.0.patch").Str), 0o600))
	gittest.Git(t, c.Source, "apply", patch)
	assert.Equal(t, filesOf(t, dir), filesOf(t, c.Source))

	c.ConversationID = owner.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID})
	c.shell("true")
	want := "0012command=fetch\n00010032want " + head + "\n0009done\n0000"
	answer := member.Fetch("POST", c.fetchPath()+"/git-upload-pack", http.Header{"Git-Protocol": {"version=2"}}, want)
	assert.Contains(t, answer.Body, "not our ref", "another conversation's commit")
}

func testGetDiff(t *testing.T, owner *rig.Client) {
	c := newTeam(owner)
	gittest.Git(t, c.Source, "switch", "-c", "feature")
	proposed := gittest.Commit(t, c.Source, map[string]string{"proposed.txt": "proposed\n", "long.txt": strings.Repeat("é and more\n", 5000) + "last\n"})
	gittest.Git(t, c.Source, "update-ref", "refs/pull/7/head", proposed)
	gittest.Git(t, c.Source, "switch", "main")
	gittest.Commit(t, c.Source, map[string]string{"unrelated.txt": "later\n"})
	c.ConversationID = owner.Create("Conversation", rig.Vars{"workspaceID": c.WorkspaceID, "pullRequest": rig.Vars{"repoID": c.RepoID, "number": 7}})

	first := c.getDiff(`{}`)
	assert.Regexp(t, `(?s)^In the worktree "app".*added "proposed.txt" \(\+1 -0\).*diff --git`, first)
	assert.NotContains(t, first, "unrelated")
	next := regexp.MustCompile(`offset (\d+)\.\]$`).FindStringSubmatch(first)
	require.NotNil(t, next)
	assert.Regexp(t, `(?s)^\+é and more\n.*\+last\n.*\+proposed\n$`, c.getDiff(`{"offset": `+next[1]+`}`))
	one := c.getDiff(`{"path": "proposed.txt"}`)
	assert.Contains(t, one, "+proposed")
	assert.NotContains(t, one, "long.txt")
}

func TestAnotherNodeServesDiffsFetchesAndReverts(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	holder := rig.Start(t, rig.Options{Database: database})
	c := newTeam(holder.Client)
	c.shell("head -c 5000000 /dev/urandom >several-pieces.bin")
	runID := c.shell(badCommands)
	diff := read(c.Client, "run", runID, diffFields)
	require.Len(t, diff.Get("diff.repos").Array(), 2)

	data := t.TempDir()
	for _, shared := range []string{"owner.token", "secret.key"} {
		content, err := os.ReadFile(filepath.Join(holder.Data, shared))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(data, shared), content, 0o600))
	}
	other := rig.Start(t, rig.Options{Database: database, Data: data})
	assert.JSONEq(t, diff.Raw, read(other.Client, "run", runID, diffFields).Raw)
	assert.Equal(t, filesOf(t, c.Worktree()), filesOf(t, c.clone(other.Client, 2)))

	other.Do(revertRun, rig.Vars{"id": runID})
	assert.Equal(t, filesOf(t, c.Worktree()), filesOf(t, c.clone(other.Client, 2)))
}
