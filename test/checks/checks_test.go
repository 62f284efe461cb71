package checks

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestChecks(t *testing.T) {
	t.Parallel()
	need.Program(t, "bwrap")
	const secret = "hunter2-0123456789"
	server := rig.Start(t, rig.Options{Flags: []string{"--agent-env", "DEPLOY_TOKEN=" + secret}})

	server.Case(t, "run only after a change, and leave nothing behind", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(2, check(`echo junk >junk; echo junk >>README.md; echo kept >cache.log; cat new`))
		c.work(rig.Shell(`echo '*.log' >.gitignore; echo fresh >new; git add new`))
		runs := c.work()
		assert.Equal(t, `[true,null]`, runs.Get("#.checksPassed").Raw)
		assert.Equal(t, `[{"name":"test","passed":true,"exitCode":0,"output":"fresh\n"}]`, runs.Get("0.checkResults").Raw)
		assert.Equal(t, `[".gitignore","new"]`, runs.Get("0.diff.repos.0.files.#.path").Raw)
		assert.Equal(t, "A  new\n?? .gitignore\n!! cache.log", gittest.Git(t, c.Worktree(), "status", "--porcelain", "--ignored"))
		assert.Len(t, c.Finish(runs.Get("0.id").Str).Of("DebugEvent").Where("kind", "check"), 2)
	})

	server.Case(t, "a failure goes back to the agent", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(2, check(`grep right answer || { printf 'want right\ngot %s\n' $(cat answer); exit 3; }`))
		runs := c.work(rig.Shell(`echo wrong >answer`), rig.Shell(`echo right >answer`))
		assert.Equal(t, `[[0,false,true],[1,true,false]]`, runs.Get("#.[checkRound,checksPassed,continued]").Raw)
		assert.Contains(t, c.prompt(1), "exit code 3")
		assert.Contains(t, c.prompt(1), "> want right\n> got wrong\n")
	})

	server.Case(t, "undoing and doing nothing do not pass, and the server gives up", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(2, check(`false`))
		runs := c.work(rig.Shell(`touch new`), rig.Shell(`rm new`))
		assert.Equal(t, `[[false,true],[false,true],[false,false]]`, runs.Get("#.[checksPassed,continued]").Raw)
		said := c.Do(`query($id: ID!) { conversation(id: $id) { messages(first: 20) { edges { node { text } } } } }`, rig.Vars{"id": c.ConversationID})
		assert.Contains(t, said.Raw, "still fail")
	})

	server.Case(t, "time out", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(0, rig.Vars{"name": "slow", "command": "sleep 600 & sleep 600", "timeoutSeconds": 1})
		runs := c.work(rig.Shell(`touch new`))
		assert.Equal(t, `[[[false,null]]]`, runs.Get("#.checkResults.#.[passed,exitCode]").Raw)
		assert.Contains(t, runs.Get("0.checkResults.0.output").Str, "ended after 1 s")
	})

	server.Case(t, "stop with their run", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(2, check(`sleep 600`))
		c.plan(rig.Shell(`touch new`))
		runID := c.Say("Work.")
		events := c.RunEvents(runID, 0)
		defer events.Close()
		events.Until("kind", "check")
		c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": runID})
		assert.Equal(t, `[["ERROR",null]]`, c.settle(c.ConversationID).Get("#.[status,checksPassed]").Raw)
		assert.Equal(t, "STOPPED", c.Run(runID).Get("endReason").Str)
	})

	server.Case(t, "are confined, and their output is bounded and redacted", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		remote := t.TempDir()
		gittest.Git(t, remote, "init", "--bare")
		c.Do(`mutation($id: ID!, $url: String!) { updateRepo(id: $id, input: {remoteURL: $url}) { id } }`, rig.Vars{"id": c.RepoID, "url": remote})
		c.require(0, check(`test -e `+server.Data+`/owner.token && echo LEAK; touch `+c.Source+`/escaped
			git fetch -q origin && echo fetched; git push -q origin HEAD || echo unpushed
			yes | head -c 1000000; printf '\0\377'; echo "token $DEPLOY_TOKEN"`))
		output := c.work(rig.Shell(`touch new`)).Get("0.checkResults.0.output").Str
		assert.NotContains(t, output, "LEAK")
		assert.Regexp(t, `(?s)fetched\n.*unpushed\n.*bytes cut.*token \S+\n$`, output)
		assert.NotContains(t, output, secret)
		assert.Less(t, len(output), 51_000)
		assert.NoFileExists(t, filepath.Join(c.Source, "escaped"))
		assert.Empty(t, gittest.Git(t, remote, "for-each-ref"))
	})

	server.Case(t, "a goal is not met while they fail", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		c.require(2, check(`cat missing-file`))
		complete := scripted.Call{Name: "complete_goal", Args: rig.Vars{"summary": "All done."}}
		broken, fixed := rig.Shell(`touch new`), rig.Shell(`touch missing-file`)
		broken.Calls, fixed.Calls = append(broken.Calls, complete), append(fixed.Calls, complete)
		c.plan(broken, scripted.Turn{Calls: []scripted.Call{complete}}, fixed)
		c.Say("/goal --tokens 2m make it work")
		runs := c.settle(c.ConversationID)
		require.Equal(t, `[[0,false,false],[0,false,false],[0,true,false]]`, runs.Get("#.[checkRound,checksPassed,continued]").Raw)
		assert.Contains(t, c.prompt(1), "> cat: missing-file")
		goals := c.Do(`query($id: ID!) { conversation(id: $id) { goals(first: 5) { edges { node { status } } } } }`, rig.Vars{"id": c.ConversationID})
		assert.Equal(t, `["MET"]`, goals.Get("goals.edges.#.node.status").Raw)
	})

	server.Case(t, "are an admin's to set, within limits", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner)
		input := func(retries int, checks ...rig.Vars) rig.Vars {
			return rig.Vars{"input": rig.Vars{"repoID": c.RepoID, "checks": checks, "retries": retries}}
		}
		member, _ := c.Join(c.WorkspaceID, "MEMBER")
		member.Refused("FORBIDDEN", setChecks, input(1, check("true")))
		assert.Contains(t, c.Refused("BAD_INPUT", setChecks, input(11, check("true"))), "retries")
		assert.Contains(t, c.Refused("BAD_INPUT", setChecks, input(1, check("true"), check("false"))), "checks[1].name")
		assert.Contains(t, c.Refused("BAD_INPUT", setChecks, input(1, check(" "))), "checks[0].command")
		assert.Contains(t, c.Refused("BAD_INPUT", setChecks, input(1, rig.Vars{"name": "a", "command": "true", "timeoutSeconds": 3601})), "timeoutSeconds")
	})
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}
