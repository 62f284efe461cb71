package clitest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

// puppet is a model that plays the turns that it was last given, and then says "Done."
type puppet struct {
	script atomic.Pointer[scripted.Script]
}

func (p *puppet) answer(request scripted.Request) scripted.Turn { return (*p.script.Load())(request) }

func (p *puppet) plays(turns ...scripted.Turn) {
	p.script.Store(new(scripted.Sequence(append(turns, scripted.Turn{Text: "Done."})...)))
}

func (p *process) conversationID() string { return p.find(`--conversation (\S+) "`) }

// spyOnGit records the arguments of each git that the user's commands start, and returns the record's path.
func (u *user) spyOnGit() string {
	program, err := exec.LookPath("git")
	require.NoError(u.t, err)
	dir := u.t.TempDir()
	require.NoError(u.t, os.WriteFile(dir+"/git", []byte("#!/bin/sh\necho \"$@\" >> \"$0.log\"\nexec '"+program+"' \"$@\"\n"), 0o700))
	u.env = append(u.env, "PATH="+dir+":"+os.Getenv("PATH"))
	return dir + "/git.log"
}

func TestDiffFetchAndRevertCarryTheWorkAndSpareTheUsersOwn(t *testing.T) {
	var model puppet
	u := newUser(t, model.answer)
	git := func(args ...string) string { return gittest.Git(t, u.repo, args...) }
	arguments := u.spyOnGit()
	model.plays(rig.Shell(`echo b > src/a.txt && git commit -qam One && printf '\033[2J\r\nend' > odd && printf '\0\1' > blob`))
	first := u.rouse(0, "run", "go")
	branch := first.fact("Branch")
	require.NotContains(t, strings.ToLower(first.stdout.String()), "checkpoint")
	require.Regexp(t, `(?s)commit +\w{10} One\n.*added +blob  binary\n.*modified +src/a.txt  \+1 -1\n  3 files`, u.rouse(0, "diff", "--stat").stdout.String())

	fetched := u.paste(0, first.fact("Fetch"))
	require.Contains(t, fetched.stderr.String(), "not committed")
	require.Equal(t, "b", git("show", branch+":src/a.txt"))
	require.Empty(t, git("status", "--porcelain"))
	require.Equal(t, "main", git("branch", "--show-current"))
	u.paste(0, first.fact("Diff")+" | git apply --index")
	require.Equal(t, git("rev-parse", branch+"-uncommitted^{tree}"), git("write-tree"))
	git("reset", "--hard")
	one := git("rev-parse", branch)

	model.plays(rig.Shell(`printf 'caf\351\n' > latin && git add . && git commit -qm Two`))
	second := u.paste(0, first.fact("Continue"))
	inexact := u.rouse(1, "diff", "--conversation")
	require.Empty(t, inexact.stdout.String())
	require.Contains(t, u.paste(0, inexact.find(`not exact.*: (.*)`)).stderr.String(), "-uncommitted is deleted")
	require.Equal(t, "Two", git("log", "-1", "--format=%s", branch))

	reverted := u.rouse(0, "revert", second.runID()[28:])
	require.Regexp(t, `deleted +latin`, reverted.stdout.String())
	git("switch", branch)
	require.Contains(t, u.rouse(1, "fetch").stderr.String(), "it is checked out")
	git("switch", "main")
	require.Contains(t, u.rouse(0, "fetch").stdout.String(), "moved off")
	require.Equal(t, one, git("rev-parse", branch))
	require.Contains(t, u.rouse(0, "revert").stdout.String(), "already")

	git("switch", branch)
	own := gittest.Commit(t, u.repo, map[string]string{"mine": "mine\n"})
	git("switch", "main")
	u.paste(0, reverted.fact("Undo"))
	spared := u.rouse(1, "fetch")
	require.Contains(t, spared.stderr.String(), "commits of your own")
	require.Equal(t, own, git("rev-parse", branch))
	require.Equal(t, "Two", git("log", "-1", "--format=%s", spared.find(`version is at (\S+),`)))

	require.Contains(t, u.paste(0, "cat "+arguments).stdout.String(), " fetch ")
	u.paste(1, "grep -rF -e "+u.server.Token+" .git "+arguments)
	require.Contains(t, u.rouse(2, "diff", first.runID()[:4]).stderr.String(), "fits 2 runs")
	model.plays(rig.Shell("seq 900000 > long"))
	truncated := u.rouse(1, "diff", u.rouse(0, "run", "go").runID())
	require.Contains(t, truncated.stderr.String(), "is truncated")
	require.Empty(t, truncated.stdout.String())

	u.repo = gittest.NewRepo(t, map[string]string{"other": "other\n"})
	require.Contains(t, u.rouse(2, "revert").stderr.String(), "has no run")
	require.Contains(t, u.rouse(2, "fetch", first.runID()).stderr.String(), "is not a checkout of")
}

func TestWorkInSeveralReposIsPipedAndFetchedByRepoAndFollowsNoRedirect(t *testing.T) {
	u := newUser(t, scripted.Turns(rig.Shell(`for repo in */; do echo "$repo" > "$repo/new"; done`), scripted.Turn{Text: "Done."}))
	other := gittest.NewRepo(t, map[string]string{"other": "other\n"})
	run := u.rouse(0, "run", "--repo", ".", "--repo", other, "go")

	name := u.rouse(2, "diff").find(`--repo: (\S+),`)
	require.Contains(t, u.rouse(0, "diff", "--repo", name).stdout.String(), "+++ b/new\n@@ -0,0 +1 @@\n+"+name+"/\n")
	u.paste(0, run.fact("Fetch"))
	for _, repo := range []string{u.repo, other} {
		require.Equal(t, filepath.Base(repo)+"/", gittest.Git(t, repo, "show", run.fact("Branch")+"-uncommitted:new"))
	}

	u.behindProxy(func(answer *http.Response) error {
		if answer.Request.Method == http.MethodGet {
			answer.StatusCode = http.StatusFound
			answer.Header.Set("Location", answer.Request.URL.String())
		}
		return nil
	})
	require.Contains(t, u.rouse(1, "fetch").stderr.String(), "302")
}

func TestTakeOverHoldsARunUntilHandBackFromInsideItsWorktree(t *testing.T) {
	hold := make(chan struct{})
	turn := rig.Shell("true")
	turn.Text, turn.Hold = "Working.", hold
	u := newUser(t, scripted.Sequence(turn, scripted.Turn{Text: "Done."}))
	run := u.startHeld("go")
	require.Contains(t, u.rouse(2, "hand-back").stderr.String(), "no conversation that is taken over")

	taken := u.start("take-over")
	taken.await(taken.stdout, "Hand back")
	close(hold)
	u.repo = taken.exits(0).fact("Worktree")
	require.NotContains(t, taken.stderr.String(), "still")
	gittest.Write(t, u.repo, map[string]string{"by-hand.txt": "mine\n"})
	u.rouse(0, "hand-back", "--note", "Keep my file.")

	run.exits(0)
	require.Regexp(t, `by-hand\.txt`, string(u.model.Requests()[1].Body))
	require.Contains(t, string(u.model.Requests()[1].Body), "Keep my file.")
}
