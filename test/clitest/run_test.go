package clitest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const catalog = `{ workspaces { edges { node { name repos { edges { node { name } } } agents { edges { node { name } } } } } } }`

func (u *user) names(of string) string {
	return u.query(catalog, "workspaces.edges.0.node."+of+".edges.#.node.name")
}

func TestRunWorksFromTheCurrentBranchLeavesTheCheckoutAloneAndSaysWhereTheWorkIs(t *testing.T) {
	work := rig.Shell("cat topic.txt draft.txt; echo fixed > src/a.txt && git commit -qam Fix -m \"For $ROUSE_CO_AUTHORED_BY\"")
	work.Thinking = "It is in a.txt."
	u := newUser(t, scripted.Turns(work, scripted.Turn{Text: "It is \x1b]0;title\a\x1b[2Jfixed."}))
	gittest.Git(t, u.repo, "switch", "--create", "topic")
	gittest.Commit(t, u.repo, map[string]string{"topic.txt": "only on topic\n"})
	gittest.Write(t, u.repo, map[string]string{"draft.txt": "not committed\n"})
	gittest.Git(t, u.repo, "config", "user.name", "Test Author")
	gittest.Git(t, u.repo, "config", "user.email", "author@example.com")
	before := gittest.Snapshot(t, u.repo)

	first := u.rouse(0, "run", "--repo", "src", "fix", "the test")

	require.Equal(t, before, gittest.Snapshot(t, u.repo))
	require.Contains(t, first.stderr.String(), "Uncommitted changes in "+u.repo+" are left behind")
	for _, text := range []string{"Thinking: It is in a.txt.", "→ bash cat topic.txt", "\n  only on topic\n", "fixed.\n", "with changes."} {
		require.Contains(t, first.stdout.String(), text)
	}
	require.NotContains(t, first.stdout.String(), "not committed")
	require.NotContains(t, first.stdout.String(), "\x1b")
	require.Equal(t, "200 in, 40 out", first.fact("Tokens"))
	require.Regexp(t, `^\$0\.\d*[1-9]`, first.fact("Cost"))
	require.Contains(t, u.model.Requests()[0].Prompt, "fix the test")

	u.paste(0, first.fact("Fetch"))
	require.Equal(t, "fixed", gittest.Git(t, u.repo, "show", first.fact("Branch")+":src/a.txt"))
	require.Equal(t, "For Test Author <author@example.com>", gittest.Git(t, u.repo, "log", "-1", "--format=%b", first.fact("Branch")))
	require.Equal(t, first.fact("Worktree"), u.paste(0, first.fact("Continue")).fact("Worktree"))
}

func TestRunReusesWhatIsThereAndNamesEachRepoFreely(t *testing.T) {
	u := newUser(t, say("Hello."))
	parent := t.TempDir()
	for _, clone := range []string{"a/it's an app", "b/it's an app", "aux"} {
		gittest.Git(t, parent, "clone", u.repo, clone)
	}
	gittest.Git(t, parent+"/aux", "switch", "--create", "topic")
	u.repo = parent + "/a/it's an app"

	require.NotContains(t, u.rouse(0, "run", "hi").stdout.String(), "Fetch", "nothing changed")
	u.rouse(0, "fetch")
	require.NotContains(t, u.rouse(0, "run", "hi").stderr.String(), "Made")
	several := u.rouse(0, "run", "--repo", ".", "--repo", parent+"/b/it's an app", "--repo", "../../aux", "hi")

	require.Contains(t, several.stderr.String(), "Starting repo-aux from main, not topic")
	require.Equal(t, 3, strings.Count(several.stdout.String(), "  Worktree "))
	require.Equal(t, `["default"]`, u.query(catalog, "workspaces.edges.#.node.name"))
	require.Equal(t, `["it-s-an-app","it-s-an-app-2","repo-aux"]`, u.names("repos"))
	require.Equal(t, `["coder"]`, u.names("agents"))
}

func TestAKeyInTheServersEnvironmentAndARepoURLAreEnough(t *testing.T) {
	u := newUser(t, nil)
	model := scripted.Start(t, say("Hello."))
	u.server.Stop()
	u.server = rig.Start(t, rig.Options{Data: u.server.Data, Env: map[string]string{
		"OPENAI_API_KEY": scripted.Key, "OPENAI_BASE_URL": model.BaseURL(domain.ProviderOpenAI),
	}})
	hosted := t.TempDir()
	gittest.Git(t, hosted, "clone", "--bare", u.repo, "app.git")
	gittest.Git(t, hosted+"/app.git", "update-server-info")
	host := httptest.NewServer(http.FileServer(http.Dir(hosted)))
	defer host.Close()

	for range 2 {
		u.rouse(0, "fetch", u.rouse(0, "run", "--repo", host.URL+"/app.git", "hi").runID())
	}
	gittest.Git(t, u.repo, "remote", "add", "origin", host.URL+"/app")
	require.Contains(t, u.rouse(0, "fetch").stdout.String(), "(up to date)")

	require.Equal(t, `["app"]`, u.names("repos"))
}

func TestRunsThatSetUpAtOnceShareOneRepoAndAgent(t *testing.T) {
	u := newUser(t, say("Hello."))
	u.server.Create("Workspace", rig.Vars{"name": "default"})
	for _, p := range []*process{u.start("run", "a"), u.start("run", "b"), u.start("run", "c"), u.start("run", "d")} {
		p.exits(0)
	}
	require.Equal(t, fmt.Sprintf("[%q]", filepath.Base(u.repo)), u.names("repos"))
	require.Equal(t, `["coder"]`, u.names("agents"))
}

func TestModelAndProviderApplyToOneRunAndChangeNoAgent(t *testing.T) {
	u := newUser(t, say("From the first."))
	second := u.addProvider("second", domain.ProviderOpenAI, say("From the second."))
	usual := u.rouse(0, "run", "hi").fact("Model")

	for range 2 {
		other := u.rouse(0, "run", "--provider", "second", "--model", "own/model", "hi")
		require.Contains(t, other.stdout.String(), "From the second.")
		require.Equal(t, "unpriced", other.fact("Cost"))
	}

	require.Equal(t, "own/model", second.Requests()[0].Model)
	require.Equal(t, usual, u.rouse(0, "run", "hi").fact("Model"))
	require.Equal(t, `["coder","coder-second-own-model"]`, u.names("agents"))
}

func TestRefDetachedHeadAndReviewModeReachTheRun(t *testing.T) {
	read := scripted.Turn{Calls: []scripted.Call{{Name: "read", Args: rig.Vars{"path": "src/a.txt"}}}}
	u := newUser(t, scripted.Turns(read, scripted.Turn{Text: "Read."}))
	gittest.Commit(t, u.repo, map[string]string{"src/a.txt": "on main\n"})
	gittest.Git(t, u.repo, "switch", "--detach")
	gittest.Commit(t, u.repo, map[string]string{"src/a.txt": "on no branch\n"})

	require.Contains(t, u.rouse(0, "run", "read").stdout.String(), "on no branch")
	require.Contains(t, u.rouse(0, "run", "--ref", "main", "--mode", "review", "read").stdout.String(), "on main")
	require.Equal(t, []string{"REVIEW", "CHAT"}, u.rouse(0, "runs", "--json").objects().Strings("mode"))
	require.Contains(t, u.rouse(1, "run", "--ref", "missing", "read").stdout.String(), "UNKNOWN_REF")
}

func TestJSONIsTheAPIsEventsAndNothingElse(t *testing.T) {
	u := newUser(t, scripted.Turns(rig.Shell("echo out"), scripted.Turn{Thinking: "Hm.", Text: "Done."}))
	u.stdin = "\ufeffa task\nof two lines\n"

	run := u.rouse(0, "run", "--json", "-")

	printed, stored := run.objects(), u.server.Finish(run.runID())
	require.Len(t, printed, len(stored))
	for i, event := range stored {
		want := event.Value().(map[string]any)
		delete(want, "__typename")
		want["type"] = printed[i].Get("type").Str
		require.Equal(t, want, printed[i].Value())
	}
	require.Subset(t, printed.Strings("type"), []string{"debug", "toolCall", "toolResult", "thinking", "text", "usage", "done"})
	require.Contains(t, u.model.Requests()[0].Prompt, "a task\nof two lines")
	require.Contains(t, run.stderr.String(), "Completed")
	require.Equal(t, run.stdout.String(), u.rouse(0, "logs", "--json").stdout.String())
}

func TestEveryRunThatAMessageWokeIsFollowedAndOneFailureFailsTheCommand(t *testing.T) {
	u := newUser(t, scripted.Sequence(scripted.Turn{Text: "Hello."}, scripted.Turn{Status: http.StatusUnauthorized}, scripted.Turn{Text: "Second."}))
	u.rouse(0, "run", "--agent", "qa", "hi")

	both := u.rouse(1, "run", "@coder and @qa: go")

	require.Regexp(t, `(?s)@coder · run.*Failed.*PROVIDER_AUTH.*@qa · run.*Second\..*Completed`, both.stdout.String())
	require.Equal(t, both.fact("Worktree"), u.paste(0, both.fact("Retry")).fact("Worktree"))
}

func TestAnAbandonedAttemptIsMarked(t *testing.T) {
	u := newUser(t, scripted.Sequence(scripted.Turn{Text: "Half a tho", Break: scripted.Cut}, scripted.Turn{Text: "A whole thought."}))
	require.Regexp(t, `Half a tho\s+\[The attempt above was abandoned.*\]\s+A whole thought\.`, u.rouse(0, "run", "hi").stdout.String())
}

func TestWithNoProviderRunMakesNothingAndPointsAtTheDemo(t *testing.T) {
	u := newUser(t, nil)

	refused := u.rouse(2, "run", "hi")

	require.Contains(t, refused.stderr.String(), "ANTHROPIC_API_KEY or OPENAI_API_KEY")
	require.Equal(t, "[]", u.query(catalog, "workspaces.edges"))
	demo := u.paste(0, refused.find(`without a key: (.*)`))
	require.Contains(t, demo.stderr.String(), "not a model")
	require.Contains(t, demo.stdout.String(), "with changes.")
	u.paste(0, demo.fact("Fetch"))
	u.rouse(2, "run", "the demo's provider is not a real one")
}

func TestBadUsageIsRefusedWithItsCauseAndMakesNothing(t *testing.T) {
	u := newUser(t, say("Hello."))
	const unknown = "01900000-0000-7000-8000-000000000000"
	u.stdin = strings.Repeat("x", 1<<20+1)
	for _, test := range [][]string{
		{"<task>", "run"},
		{"the task is empty", "run", " "},
		{"limited to", "run", "-"},
		{"--status", "runs", "--status", "done"},
		{"--mode", "run", "--mode", "edit", "hi"},
		{"not in a git repository", "run", "--repo", t.TempDir(), "hi"},
		{"The server has: first", "run", "--provider", "third", "hi"},
		{"keeps its settings", "run", "--conversation", unknown, "--model", "m", "hi"},
		{"no conversation " + unknown, "run", "--conversation", unknown, "hi"},
		{"no runs yet", "logs"},
		{"no run " + unknown, "logs", unknown},
		{"0190", "logs", "0190"},
		{"NOT_FOUND", "stop", unknown},
		{"no run " + unknown, "retry", unknown},
		{"--autonomy", "run", "--autonomy", "free", "hi"},
		{"keeps its settings", "run", "--conversation", unknown, "--autonomy", "act-freely", "hi"},
		{"--budget", "run", "--budget", "0", "hi"},
		{"--budget", "run", "--budget=-5", "hi"},
		{"--budget", "run", "--budget=", "hi"},
		{"--budget", "run", "--budget", "20,50", "hi"},
		{"--budget", "run", "--budget", "0.001", "hi"},
		{"--budget", "run", "--budget", "99999999999", "hi"},
		{"too short", "diff", "01"},
		{"has no run", "revert"},
		{"has no plan", "approve"},
		{"--by", "cost", "--by", "week"},
		{"no workspace", "cost"},
		{"--limit", "runs", "--limit", "0"},
	} {
		refused := u.rouse(2, test[1:]...)
		require.Contains(t, refused.stderr.String(), test[0])
		require.Empty(t, refused.stdout.String())
	}
	u.stdin = "caf\xe9"
	require.Contains(t, u.rouse(2, "run", "-").stderr.String(), "not UTF-8")
	require.Equal(t, "[]", u.query(catalog, "workspaces.edges"))
}

func TestAMemberUsesTheirOwnTokenAndTheCommandsTheyAreGivenDoToo(t *testing.T) {
	u := newUser(t, say("Hello."))
	u.rouse(0, "run", "--workspace", "team", "hi")
	member, _ := u.server.Join(strings.Trim(u.query(`{ workspaces { edges { node { id } } } }`, "workspaces.edges.0.node.id"), `"`), "MEMBER")
	tokenFile := filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(tokenFile, []byte(member.Token+"\r\n"), 0o600))
	u.env = append(u.env, "ROUSE_DATA=", "ROUSE_TOKEN=wrong")
	run := []string{"run", "--server", member.URL, "hi"}

	require.Contains(t, u.rouse(2, run...).stderr.String(), "UNAUTHENTICATED")
	run = append(run, "--token-file", tokenFile)
	require.Contains(t, u.rouse(2, run...).stderr.String(), "--workspace: team")
	u.paste(0, u.rouse(0, append(run, "--workspace", "team")...).fact("Continue"))
}
