package confine

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	serverKey   = "sk-server-0123456789"
	serverToken = "ghp_server0123456789"
	givenSecret = `given"secret\0123456789`
)

func withSecrets() rig.Options {
	return rig.Options{
		Env:   map[string]string{"OPENAI_API_KEY": serverKey, "ROUSE_GITHUB_TOKEN": serverToken, "UNLISTED": "unlisted-value", "LISTED": "listed"},
		Flags: []string{"--log-level", "debug", "--agent-env", "LISTED", "--caller-env", "DEPLOY_TOKEN"},
	}
}

// record is all that the server shows or logs of a run that has ended.
func (p *puppet) record(server *rig.Server) string {
	p.T.Helper()
	run := p.Run(p.id)
	return fmt.Sprint(p.Finish(p.id), run, p.approvals(), p.read("Run", p.id, "transcript { text arguments }"),
		p.Fetch(http.MethodGet, run.Get("logPath").Str, nil, "").Body, server.Log())
}

func TestSecrets(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T, rig.Options) *rig.Server{"sandbox": confined, "none": unconfined} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testSecrets(t, start(t, withSecrets()))
		})
	}
}

func testSecrets(t *testing.T, server *rig.Server) {
	server.Case(t, "the environment holds no real key", func(t *testing.T, owner *rig.Client) {
		run := newCrew(owner).begin()
		environment, token := run.does("env"), run.does("echo "+ownToken)
		for _, absent := range []string{scripted.Key, serverKey, serverToken, server.Token, "unlisted-value"} {
			assert.NotContains(t, environment, absent)
		}
		assert.Contains(t, environment, "LISTED=listed")
		assert.Contains(t, run.end().Results()[0].Get("output").Str, "ROUSE_GATEWAY_TOKEN=[REDACTED]")
		assert.NotContains(t, run.record(server), token)
	})

	server.Case(t, "a secret is redacted wherever it shows, whole or split", func(t *testing.T, owner *rig.Client) {
		c := askingCrew(owner)
		person, run := c.attend(), c.begin("DEPLOY_TOKEN", givenSecret)
		run.start(`touch made; echo "` + serverToken + `" '` + givenSecret + `' ` + server.Token)
		assert.Equal(t, `Run touch made; echo "[REDACTED]" '[REDACTED]' [REDACTED]`, person.answer(true))
		run.succeeded()

		// The second half is printed only once the first has been through the redactor.
		run.start(`printf 'start %s' "${DEPLOY_TOKEN::9}"; until [ -e go ]; do sleep 0.02; done; echo "${DEPLOY_TOKEN:9}"`)
		c.RunEvents(run.id, 0).Until("output", "start ")
		require.NoError(t, os.WriteFile(filepath.Join(c.Worktree(), "go"), nil, 0o600))
		run.succeeded()
		events := run.endWith(scripted.Turn{Thinking: serverKey, Deltas: []string{"Use " + scripted.Key[:12], scripted.Key[12:] + " now."}})

		assert.Equal(t, `touch made; echo "[REDACTED]" '[REDACTED]' [REDACTED]`, events.Of("ToolCallEvent")[0].Get("arguments.command").Str)
		assert.Equal(t, "Use [REDACTED] now.", strings.Join(events.Of("TextEvent").Strings("text"), ""))
		has(t, c.Run(run.id), is{"reply.text": "Use [REDACTED] now.", "summary": "Use [REDACTED] now."})
		record := run.record(server)
		for _, part := range []string{scripted.Key[:12], scripted.Key[12:], serverKey, serverToken, server.Token, "0123456789"} {
			assert.NotContains(t, record, part)
		}
	})

	server.Case(t, "a provider that repeats a key does not get it into the run's failure", func(t *testing.T, owner *rig.Client) {
		const wrong = "sk-wrong-9876543210"
		run := newCrew(owner).dispatch("ANTHROPIC_API_KEY", wrong)
		assert.Len(t, run.Finish(run.id).Of("ErrorEvent"), 1)
		has(t, run.Run(run.id), is{"errorCode": "PROVIDER_AUTH"})
		assert.NotContains(t, run.record(server), wrong)
	})
}

func TestWithNoSandboxTheServersFilesAreRedactedAndNoKeyIsStoredInTheClear(t *testing.T) {
	t.Parallel()
	server := unconfined(t, withSecrets())
	run := newCrew(server.Client).begin("DEPLOY_TOKEN", "caller-secret-value")
	found := strings.Fields(run.does("cat " + server.Data + "/owner.token; echo; cat " + server.Data + "/secret.key"))
	require.Len(t, found, 2)
	assert.Equal(t, []string{"[REDACTED]", "[REDACTED]"}, strings.Fields(run.end().Results()[0].Get("output").Str))
	server.Stop()

	data := os.DirFS(server.Data)
	require.NoError(t, fs.WalkDir(data, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || path == "owner.token" || path == "secret.key" {
			return err
		}
		content, err := fs.ReadFile(data, path)
		for _, secret := range append(found, scripted.Key, serverKey, "caller-secret-value") {
			assert.False(t, strings.Contains(string(content), secret), "%s holds %s", path, secret)
		}
		return err
	}))
}
