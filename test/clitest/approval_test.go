//go:build unix

package clitest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const prompt = "Allow it? [y/N] "

// seat is a command whose controlling terminal and standard input are a pseudo-terminal.
type seat struct {
	*process
	keyboard *os.File
	screen   *output
}

func (u *user) sit(arguments ...string) *seat {
	keyboard, terminal, err := pty.Open()
	require.NoError(u.t, err)
	s := &seat{keyboard: keyboard, screen: newOutput()}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(s.screen, keyboard)
	}()
	u.t.Cleanup(func() {
		require.NoError(u.t, terminal.Close())
		<-copied
		require.NoError(u.t, keyboard.Close())
	})
	s.process = u.launchWith(func(p *process) {
		p.Stdin, p.SysProcAttr = terminal, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	}, rig.Binary(u.t), arguments...)
	return s
}

func (s *seat) press(keys string) {
	_, err := s.keyboard.WriteString(keys)
	require.NoError(s.t, err)
}

// awaitPrompt returns once the screen shows that many.
func (s *seat) awaitPrompt(count int) {
	s.t.Helper()
	for strings.Count(s.screen.String(), prompt) < count {
		select {
		case <-s.screen.grown:
		case <-s.exited:
			s.t.Fatalf("no prompt %d in:\n%s\n%s\n%s", count, s.screen, s.stdout, s.stderr)
		}
	}
}

// guard makes the workspace ask about a command, and returns its id.
func (u *user) guard(workspace, commandPrefix string) string {
	id := u.server.Create("Workspace", rig.Vars{"name": workspace})
	u.setRule(id, commandPrefix)
	return id
}

func (u *user) setRule(workspaceID, commandPrefix string) {
	u.server.Do(`mutation($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }`,
		rig.Vars{"input": rig.Vars{"workspaceID": workspaceID, "commandPrefix": commandPrefix, "decision": "PROMPT"}})
}

func (u *user) decideElsewhere(approve bool) {
	ids := u.server.Post(`{ workspaces { edges { node { approvals(where: {status: PENDING}) { edges { node { id } } } } } } }`, nil)
	u.server.Do(`mutation($id: ID!, $approve: Boolean!) { decideApproval(id: $id, approve: $approve) { id } }`,
		rig.Vars{"id": ids.Get("data.workspaces.edges.0.node.approvals.edges.0.node.id").Str, "approve": approve})
}

// touching makes one file in each turn.
func touching(names ...string) scripted.Script {
	var turns []scripted.Turn
	for _, name := range names {
		turns = append(turns, rig.Shell("touch "+name))
	}
	return scripted.Turns(append(turns, scripted.Turn{Text: "Done."})...)
}

// touched lists the worktree's new files that have one-letter names.
func (p *process) touched() (names string) {
	paths, err := filepath.Glob(filepath.Join(p.fact("Worktree"), "?"))
	require.NoError(p.t, err)
	for _, path := range paths {
		names += filepath.Base(path)
	}
	return names
}

func TestOnlyAYesTypedAfterTheQuestionApproves(t *testing.T) {
	u := newUser(t, touching("a", "b", "c", "d", "e # \x1b[2K\u202e\ntrue"))
	u.guard("default", "touch")
	run := u.sit("run", "--json", "go")

	run.press("y\ny\ny")
	for i, keys := range []string{"\n", " Yes\ny\n", "yeah\n", "\x04", "y\n"} {
		run.awaitPrompt(i + 1)
		run.press(keys)
	}

	require.Equal(t, "be", run.exits(0).touched())
	require.Contains(t, run.screen.String(), "touch e # <U+001B>[2K<U+202E>\r\n  │ true\r\n")
	require.Regexp(t, `@coder needs approval by \d`, run.screen.String())
	require.NotEmpty(t, run.objects())
	require.NotContains(t, run.stderr.String(), "not a terminal")
}

func TestAQuestionIsWithdrawnWhenAnsweredElsewhereOrExpiredAndTheNextIsStillAsked(t *testing.T) {
	u := newUser(t, touching("a", "b", "c", "d"))
	u.env = append(u.env, "NO_COLOR=1")
	workspace := u.guard("default", "touch")
	run := u.sit("run", "go")

	run.awaitPrompt(1)
	run.press("y")
	run.await(run.screen, prompt+"y")
	u.decideElsewhere(false)
	run.await(run.screen, "denied it elsewhere.")
	run.awaitPrompt(2)
	run.press("\n")
	run.awaitPrompt(3)
	u.server.Do(`mutation($id: ID!) { setWorkspacePolicy(input: {workspaceID: $id, approvalTimeoutSeconds: 4}) { id } }`, rig.Vars{"id": workspace})
	run.press("y\n")
	run.await(run.screen, "The request expired")

	require.Equal(t, "c", run.exits(0).touched())
	require.Contains(t, run.stdout.String(), "Guardrail: Denied: Run touch d\n  ")
}

func TestCtrlCAtAQuestionStopsTheRunAndRetryAsksAgain(t *testing.T) {
	u := newUser(t, touching("a"))
	u.guard("default", "touch")
	run := u.sit("run", "go")
	run.awaitPrompt(1)

	run.press("\x03")

	require.Empty(t, run.exits(130).touched())
	again := u.sit("retry", run.runID())
	again.awaitPrompt(1)
	again.press("y\n")
	require.Equal(t, "a", again.exits(0).touched())
}

func TestAnOpenRequestIsAskedAgainAfterADroppedConnection(t *testing.T) {
	u := newUser(t, touching("a"))
	u.guard("default", "touch")
	first := make(chan io.Closer, 1)
	var streams atomic.Int32
	u.behindProxy(func(answer *http.Response) error {
		if strings.HasPrefix(answer.Header.Get("Content-Type"), "text/event-stream") && streams.Add(1) == 1 {
			first <- answer.Body
		}
		return nil
	})
	run := u.sit("run", "go")
	run.awaitPrompt(1)

	require.NoError(t, (<-first).Close())
	run.awaitPrompt(2)
	run.press("y\n")

	require.Equal(t, "a", run.exits(0).touched())
	require.Contains(t, run.screen.String(), "The connection was lost.")
}

func TestNoMessageIsSentUntilTheApproverIsSeated(t *testing.T) {
	u := newUser(t, touching("a"))
	u.behindProxy(func(answer *http.Response) error {
		if !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/event-stream") {
			return nil
		}
		answer.Header.Set("Content-Type", "application/json")
		stream := answer.Body
		answer.Body = io.NopCloser(strings.NewReader(`{"errors":[{"message":"no","extensions":{"code":"FORBIDDEN"}}]}`))
		return stream.Close()
	})

	require.Contains(t, u.sit("run", "go").exits(2).stderr.String(), "cannot act as an approver")
	require.Empty(t, u.rouse(0, "runs", "--json").objects())
}

func TestTheDemoAsksToo(t *testing.T) {
	u := newUser(t, nil)
	u.sit("demo").exits(0)
	u.setRule(strings.Trim(u.query(`{ workspaces { edges { node { id } } } }`, "workspaces.edges.0.node.id"), `"`), "git commit")

	demo := u.sit("demo")
	demo.awaitPrompt(1)
	demo.press("y\n")

	require.Contains(t, demo.exits(0).stdout.String(), "approved it.")
}

func TestWithNoTerminalAPromptIsDeniedAndAutonomyDecidesInstead(t *testing.T) {
	u := newUser(t, touching("a", "b"))
	u.guard("default", "touch a")
	u.stdin = "y\ny\n"
	const advice = "Standard input is not a terminal"

	asking := u.rouse(0, "run", "go")
	free := u.rouse(0, "run", "--autonomy", "act-freely", "go")
	proposing := u.rouse(0, "run", "--autonomy", "propose-only", "go")

	require.Equal(t, []string{"b", "ab", ""}, []string{asking.touched(), free.touched(), proposing.touched()})
	require.Contains(t, asking.stdout.String(), "No approver is connected.")
	require.Equal(t, 1, strings.Count(asking.stderr.String(), advice))
	require.NotContains(t, free.stderr.String()+proposing.stderr.String(), advice)
}

func TestARefusedHostIsFollowedByHowToAllowItAndThatWorks(t *testing.T) {
	need.Program(t, "curl")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "from the site") }))
	t.Cleanup(site.Close)
	u := newUserOf(t, rig.Options{
		Flags: []string{"--allow-private", "pkg.test"}, Hosts: map[string]string{"pkg.test": "127.0.0.1"},
		Routes: map[string]string{"127.0.0.1:80": site.Listener.Addr().String()},
	})
	u.addProvider("first", domain.ProviderAnthropic, scripted.Turns(rig.Shell(`curl -s --noproxy "" --proxy "$http_proxy" http://pkg.test/`), scripted.Turn{Text: "Done."}))

	refused := u.rouse(0, "run", "--allow-host", "Other.test", "go")
	allowed := u.paste(0, refused.fact("Continue")+" --allow-host pkg.test --allow-host other.test")

	require.Contains(t, refused.stdout.String(), "pkg.test:80 is not on the network allow-list")
	require.Contains(t, refused.stderr.String(), "continue with --allow-host HOST")
	require.Contains(t, allowed.stdout.String(), "from the site")
	require.Contains(t, allowed.stderr.String(), "every agent of the workspace default may reach pkg.test.")
	require.NotContains(t, allowed.stderr.String(), "continue with")
	require.Contains(t, u.rouse(2, "run", "--allow-host", "https://pkg.test/x", "go").stderr.String(), "--allow-host: ")
	require.Equal(t, `["other.test","pkg.test"]`, u.query(`{ workspaces { edges { node { allowedHosts } } } }`, "workspaces.edges.0.node.allowedHosts"))
}
