// Package clitest runs the built program against a real server, as a user does.
package clitest

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/gittest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

// hangLimit turns a command that would never end into a failure.
const hangLimit = 2 * time.Minute

// user is someone in a checkout, on the machine of a server.
type user struct {
	t      *testing.T
	server *rig.Server
	model  *scripted.Server
	repo   string
	env    []string
	stdin  string
}

// newUser starts a server, which has a provider unless script is nil.
func newUser(t *testing.T, script scripted.Script, flags ...string) *user {
	u := newUserOf(t, rig.Options{Flags: flags})
	if script != nil {
		u.model = u.addProvider("first", domain.ProviderAnthropic, script)
	}
	return u
}

func newUserOf(t *testing.T, options rig.Options) *user {
	t.Parallel()
	u := &user{t: t, server: rig.Start(t, options), repo: gittest.NewRepo(t, map[string]string{"src/a.txt": "a\n"})}
	u.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "ROUSE_DATA=" + u.server.Data}
	return u
}

func (u *user) addProvider(name string, kind domain.ProviderKind, script scripted.Script) *scripted.Server {
	model := scripted.Start(u.t, script)
	u.server.Create("Provider", rig.Vars{"name": name, "kind": kind, "baseURL": model.BaseURL(kind), "apiKey": scripted.Key})
	return model
}

func (u *user) query(document, path string) string {
	return u.server.Post(document, nil).Get("data." + path).Raw
}

func say(text string) scripted.Script { return scripted.Turns(scripted.Turn{Text: text}) }

// process is a command that has been started.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr *output
	exited         chan struct{}
}

func (u *user) start(arguments ...string) *process { return u.launch(rig.Binary(u.t), arguments...) }

func (u *user) rouse(exitCode int, arguments ...string) *process {
	u.t.Helper()
	return u.start(arguments...).exits(exitCode)
}

// paste runs a line in a shell.
func (u *user) paste(exitCode int, line string) *process {
	u.t.Helper()
	return u.launch("sh", "-c", line).exits(exitCode)
}

func (u *user) launch(program string, arguments ...string) *process {
	return u.launchWith(func(*process) {}, program, arguments...)
}

func (u *user) launchWith(adjust func(*process), program string, arguments ...string) *process {
	ctx, cancel := context.WithTimeout(u.t.Context(), hangLimit)
	p := &process{Cmd: exec.CommandContext(ctx, program, arguments...), t: u.t, stdout: newOutput(), stderr: newOutput(), exited: make(chan struct{})}
	p.Dir, p.Env, p.Stdin, p.Stdout, p.Stderr = u.repo, u.env, strings.NewReader(u.stdin), p.stdout, p.stderr
	adjust(p)
	err := p.Start()
	go func() {
		defer close(p.exited)
		defer cancel()
		_ = p.Wait()
	}()
	u.t.Cleanup(func() { <-p.exited })
	require.NoError(u.t, err)
	return p
}

func (p *process) exits(code int) *process {
	p.t.Helper()
	<-p.exited
	require.Equal(p.t, code, p.ProcessState.ExitCode(), "%v\nstdout:\n%s\nstderr:\n%s", p.Args, p.stdout, p.stderr)
	return p
}

// await returns once the output holds text.
func (p *process) await(o *output, text string) {
	p.t.Helper()
	for !strings.Contains(o.String(), text) {
		select {
		case <-o.grown:
		case <-p.exited:
			require.Contains(p.t, o.String(), text, "stderr:\n%s", p.stderr)
		}
	}
}

func (p *process) interrupt() { require.NoError(p.t, p.Process.Signal(os.Interrupt)) }

func (p *process) find(pattern string) string {
	p.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.stdout.String() + p.stderr.String())
	require.NotNil(p.t, match, "no %s in:\n%s\n%s", pattern, p.stdout, p.stderr)
	return match[1]
}

// fact returns a labelled line of the summary.
func (p *process) fact(label string) string { return p.find(`(?m)^  ` + label + ` +(.*)$`) }

func (p *process) runID() string { return p.find(`· run (\S+)`) }

// objects requires standard output to be JSON Lines.
func (p *process) objects() (items rig.Items) {
	for line := range strings.Lines(p.stdout.String()) {
		require.True(p.t, gjson.Valid(line), line)
		items = append(items, gjson.Parse(line))
	}
	return items
}

type output struct {
	mu    sync.Mutex
	text  bytes.Buffer
	grown chan struct{}
}

func newOutput() *output { return &output{grown: make(chan struct{}, 1)} }

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select {
	case o.grown <- struct{}{}:
	default:
	}
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
