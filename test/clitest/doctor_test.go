package clitest

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/forge"
	"rouse/test/gittest"
	"rouse/test/need"
	"rouse/test/rig"
)

const goodKey, badKey = "dummy-good-key", "dummy-bad-key"

// newOperator has a PATH that holds only the given programs, so that doctor finds no agent of this machine's.
func newOperator(t *testing.T, data string, programs ...string) (u *user, bin string) {
	bin = t.TempDir()
	for _, name := range programs {
		require.NoError(t, os.Symlink(need.Program(t, name), filepath.Join(bin, name)))
	}
	return &user{t: t, repo: t.TempDir(), env: []string{"PATH=" + bin, "HOME=" + t.TempDir(), "ROUSE_DATA=" + data}}, bin
}

func install(t *testing.T, bin, name, script string) {
	require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
}

// startVendor lists models to goodKey in each protocol's way. Below /STATUS it answers with that status.
func startVendor(t *testing.T) (url string, others *atomic.Int32) {
	others = new(atomic.Int32)
	vendor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := http.StatusUnauthorized
		switch first, _, _ := strings.Cut(r.URL.Path[1:], "/"); r.Method + " " + r.URL.Path {
		case "GET /anthropic/v1/models":
			if r.Header.Get("X-Api-Key") == goodKey && r.Header.Get("Anthropic-Version") != "" {
				status = http.StatusOK
			}
		case "GET /openai/v1/models":
			if r.Header.Get("Authorization") == "Bearer "+goodKey {
				status = http.StatusOK
			}
		case "GET /gemini/v1beta/models":
			if status = http.StatusBadRequest; r.Header.Get("X-Goog-Api-Key") == goodKey {
				status = http.StatusOK
			}
		default:
			var err error
			if status, err = strconv.Atoi(first); err != nil {
				status = http.StatusNotFound
				others.Add(1)
			}
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"echo": %q}`, r.Header)
	}))
	t.Cleanup(vendor.Close)
	return vendor.URL, others
}

// finds requires a line for each pattern, in which a space stands for any number of them.
func (p *process) finds(patterns ...string) {
	p.t.Helper()
	for _, pattern := range patterns {
		require.Regexp(p.t, "(?m)^"+strings.ReplaceAll(pattern, " ", " +"), p.stdout.String())
	}
	require.Regexp(p.t, `^((ok|warn|FAIL|-) .*\n)+$`, p.stdout.String())
	require.NotContains(p.t, p.stdout.String()+p.stderr.String(), "dummy-")
}

func TestDoctorChecksTheEnvironmentBeforeAFirstStartAndMakesNothing(t *testing.T) {
	t.Parallel()
	parent, github := t.TempDir(), forge.Start(t)
	u, _ := newOperator(t, filepath.Join(parent, "new", "data"), "git", "bwrap")
	u.rouse(0, "doctor", "--worktrees", "clone").finds("ok git git version", "ok sandbox bubblewrap", "ok data .* will be made",
		"ok worktrees the clone", "ok database .* will be set up", "ok secret key none yet", "warn provider none.*ANTHROPIC_API_KEY", "ok forge no credentials")

	vendor, _ := startVendor(t)
	u.env = append(u.env, "TMPDIR="+parent, "ROUSE_GITHUB_URL="+github.WebURL, "ROUSE_GITHUB_API_URL="+github.APIURL, "ROUSE_GITHUB_TOKEN="+github.PAT,
		"ANTHROPIC_BASE_URL="+vendor+"/anthropic", "OPENAI_BASE_URL="+vendor+"/openai/v1", "GOOGLE_GEMINI_BASE_URL="+vendor+"/gemini",
		"ANTHROPIC_API_KEY="+goodKey, "OPENAI_API_KEY="+goodKey, "GEMINI_API_KEY="+goodKey)
	u.rouse(0, "doctor").finds("ok provider Anthropic", "ok provider OpenAI", "ok provider Gemini", "ok forge .*"+forge.PATLogin)

	u.env = append(u.env, "OPENAI_API_KEY="+badKey, "GEMINI_API_KEY="+badKey, "ROUSE_GITHUB_TOKEN="+badKey, "ROUSE_SECRET_KEY="+badKey)
	u.rouse(1, "doctor").finds("ok provider Anthropic", "FAIL provider OpenAI.*set a valid one", "FAIL provider Gemini.*set a valid one",
		"FAIL forge", "FAIL secret key .*openssl rand")
	left, err := os.ReadDir(parent)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestDoctorGoesOnPastAFailureAndGivesEachRemedy(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	gittest.Write(t, data, map[string]string{"rouse.db": strings.Repeat("not a database", 100), "secret.key": "short", "worktree-backend.json": "{"})
	u, bin := newOperator(t, data)
	install(t, bin, "git", "echo git version 2.37.9")

	u.rouse(1, "doctor", "--sandbox", "require", "--github-app-key", "missing.pem").finds("FAIL git install git 2.38", "FAIL sandbox .*install the bubblewrap",
		"warn worktrees not checked", "FAIL database .*backup", "FAIL secret key .*backup", "warn provider not checked", "FAIL forge .*name a key file")

	u, _ = newOperator(t, data, "git")
	u.rouse(1, "doctor").finds("warn sandbox none.*install the bubblewrap", "FAIL worktrees .*"+data+"/worktree-backend.json .delete it")
	u.rouse(1, "doctor", "--sandbox", "off", "--data", data+"/rouse.db/below").finds("warn sandbox off", "FAIL data .*--data")
	require.Contains(t, u.rouse(2, "doctor", "--max-runs", "0").stderr.String(), "--max-runs is from")
	gone := httptest.NewServer(nil)
	gone.Close()
	u.rouse(1, "doctor", "--database", "postgres://user:"+badKey+"@"+gone.Listener.Addr().String()+"/db").finds("FAIL database .*Postgres is running")
}

func TestDoctorFailsForAMissingAgentOnlyIfAFlagNamesIt(t *testing.T) {
	t.Parallel()
	u, bin := newOperator(t, t.TempDir(), "git")
	install(t, bin, "claude", `printf '\033[2J9.8.7\n'`)
	install(t, bin, "mute", "exit 1")

	u.rouse(0, "doctor", "--agent-command", "own=mute --acp").finds("ok adapter harness", "ok adapter claude-code: 9.8.7$",
		"- adapter gemini .*install it", "- adapter opencode", "warn adapter own.*--version")
	u.rouse(1, "doctor", "--agent-command", "gemini=absent").finds("FAIL adapter gemini.*install it")
	u.rouse(1, "doctor", "--own-login", "nobody").finds("FAIL adapter --own-login")
}

func TestDoctorReadsAStoreInUseOrAtRestAndChangesNothing(t *testing.T) {
	t.Parallel()
	dbtest.EachUnmigrated(t, func(t *testing.T, databaseURL string) {
		vendor, others := startVendor(t)
		u, _ := newOperator(t, filepath.Join(t.TempDir(), "data"), "git")
		data := strings.TrimPrefix(u.env[2], "ROUSE_DATA=")
		u.env = append(u.env, "ROUSE_DATABASE="+databaseURL)
		for range 2 {
			u.rouse(0, "doctor").finds("ok database .* will be set up")
		}
		server := rig.Start(t, rig.Options{Data: data, Database: databaseURL})
		add := func(name, path string, more rig.Vars) {
			more["name"], more["kind"], more["baseURL"] = name, "OPENAI", vendor+path
			server.Create("Provider", more)
		}
		add("good", "/openai/v1", rig.Vars{"apiKey": goodKey})
		add("listless", "/404", rig.Vars{})
		add("expired", "/openai/v1", rig.Vars{"oauth": rig.Vars{
			"accessToken": badKey, "refreshToken": badKey, "tokenURL": vendor + "/token", "expiresAt": "2020-01-01T00:00:00Z",
		}})
		u.rouse(0, "doctor").finds(`ok database .*schema \d`, "ok secret key in", "ok provider good", "warn provider listless", "warn provider expired.*updateProvider")

		add("bad", "/openai/v1", rig.Vars{"apiKey": badKey})
		add("moved", "/307", rig.Vars{"apiKey": goodKey})
		server.Stop()
		before := gittest.Snapshot(t, data)
		u.rouse(1, "doctor").finds("ok provider good", "FAIL provider bad.*updateProvider", "FAIL provider moved.*redirect")
		require.Equal(t, before, gittest.Snapshot(t, data))
		require.Zero(t, others.Load())

		key := filepath.Join(data, "secret.key")
		require.NoError(t, os.WriteFile(key, []byte(strings.Repeat("A", 43)+"="), 0o600))
		u.rouse(1, "doctor").finds(`FAIL provider .*"good".*restore the key`)
		require.NoError(t, os.Remove(key))
		u.rouse(1, "doctor").finds("FAIL provider good.*needs the secret key")
		require.NoFileExists(t, key)

		driver, source := "postgres", databaseURL
		if databaseURL == "" {
			driver, source = "sqlite", filepath.Join(data, "rouse.db")
		}
		db, err := sql.Open(driver, source)
		require.NoError(t, err)
		defer db.Close()
		_, err = db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)")
		require.NoError(t, err)
		u.rouse(1, "doctor").finds("FAIL database .*99999.*upgrade Rouse")
	})
}
