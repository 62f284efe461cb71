package gateway

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/worktree"
	"rouse/test/gittest"
	"rouse/test/need"
)

const (
	branch                = "refs/heads/rouse/work"
	readToken, writeToken = "read-token-0123456789", "write-token-0123456789"
)

// project is a person's checkout, its bare remote, and an agent's clone whose origin is the gateway.
type project struct {
	*door
	source, remote, work, scratch string
	repo                          Repo
	// decide stands for the guardrails.
	decide func(context.Context) error
	pushes record[Push]
	steps  record[string]
}

func newProject(t *testing.T, initOptions ...string) *project {
	p := &project{door: &door{t: t}, source: t.TempDir(), remote: filepath.Join(t.TempDir(), "remote.git"), scratch: t.TempDir()}
	gittest.Git(t, p.source, append([]string{"init", "--quiet", "--template=", "--initial-branch=main"}, initOptions...)...)
	gittest.Commit(t, p.source, map[string]string{"a": "1"})
	gittest.Commit(t, p.source, map[string]string{"a": "2"})
	gittest.Git(t, p.source, "clone", "--quiet", "--bare", "--no-local", "--template=", ".", p.remote)
	p.repo = Repo{ID: uuid.New(), Name: "app", Branch: "rouse/work", RemoteURL: p.remote}
	p.decide = func(context.Context) error { return nil }
	return p
}

func (p *project) start(adjust ...func(*limits)) *project {
	t := p.t
	manager, err := worktree.Open(t.Context(), t.TempDir(), domain.WorktreeClone)
	require.NoError(t, err)
	source := worktree.Source{ID: p.repo.ID, Name: "app", Location: p.source, DefaultBranch: "main"}
	p.repo.Mirror = func(ctx context.Context) (string, error) {
		return manager.MirrorPath(source.ID), manager.Refresh(ctx, source)
	}
	p.repo.Access = func(_ context.Context, write bool) (worktree.Access, func(), error) {
		token := map[bool]string{false: readToken, true: writeToken}[write]
		header := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token))
		p.steps.add("lend " + token)
		return worktree.Access{Config: map[string]string{"http.extraHeader": header}}, func() { p.steps.add("release") }, nil
	}
	p.door = open(t, Config{Git: Git{Repos: []Repo{p.repo}, ScratchDir: p.scratch, AllowPush: func(ctx context.Context, push Push) error {
		p.pushes.add(push)
		p.steps.add("ask")
		return p.decide(ctx)
	}}}, adjust...)
	t.Cleanup(func() {
		p.Close()
		left, err := os.ReadDir(p.scratch)
		assert.NoError(t, err)
		assert.Empty(t, left, "a quarantine was left behind")
	})
	p.work = t.TempDir()
	p.succeeds("clone", "--template=", "rouse://repo/"+p.repo.ID.String(), ".")
	gittest.Git(t, p.work, "switch", "--quiet", "--create", "rouse/work")
	return p
}

// git runs as the agent does, with the gateway's environment.
func (p *project) git(args ...string) (string, error) {
	cmd := exec.Command(need.Program(p.t, "git"), append([]string{"-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir = p.work
	cmd.Env = append(p.Env(), "PATH="+os.Getenv("PATH"), "HOME="+os.DevNull, "LC_ALL=C", "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (p *project) succeeds(args ...string) string {
	p.t.Helper()
	out, err := p.git(args...)
	require.NoError(p.t, err, out)
	return out
}

func (p *project) fails(args ...string) string {
	p.t.Helper()
	out, err := p.git(args...)
	require.Error(p.t, err, out)
	return out
}

func (p *project) commit(subject string) string {
	gittest.Write(p.t, p.work, map[string]string{"work": subject})
	gittest.Git(p.t, p.work, "add", "--all")
	gittest.Git(p.t, p.work, "commit", "--quiet", "--message", subject)
	return gittest.Git(p.t, p.work, "rev-parse", "HEAD")
}

// at returns "" if the remote has no such ref.
func (p *project) at(ref string) string {
	return gittest.Git(p.t, p.remote, "for-each-ref", "--format=%(objectname)", ref)
}

func (p *project) lastUpdates() []Update {
	pushes := p.pushes.all()
	require.NotEmpty(p.t, pushes)
	return pushes[len(pushes)-1].Updates
}

func (p *project) script(path, body string) {
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(p.t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755))
}

// serveRemote puts the remote behind HTTP, where only the write token may push.
func (p *project) serveRemote() {
	backend := &cgi.Handler{Path: need.Program(p.t, "git"), Args: []string{"http-backend"}, Stderr: io.Discard, Env: []string{
		"GIT_PROJECT_ROOT=" + filepath.Dir(p.remote), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=app", "GIT_CONFIG_NOSYSTEM=1",
	}}
	p.repo.RemoteURL = startServer(p.t, func(w http.ResponseWriter, r *http.Request) {
		_, token, _ := r.BasicAuth()
		if token != writeToken && (token != readToken || strings.Contains(r.URL.String(), "receive-pack")) {
			http.Error(w, "no access for "+token, http.StatusForbidden)
			return
		}
		backend.ServeHTTP(w, r)
	}).URL + "/remote.git"
}

// rawPush sends what git itself would not.
func (p *project) rawPush(old, id, ref, pack string) string {
	command := old + " " + id + " " + ref + "\x00report-status"
	return p.post(gitPrefix+p.repo.ID.String()+"/git-receive-pack", fmt.Sprintf("%04x%s0000%s", len(command)+4, command, pack)).body
}
