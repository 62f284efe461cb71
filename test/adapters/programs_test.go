package adapters

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/agentcli"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestAProgramThatMisbehavesFailsTheRun(t *testing.T) {
	t.Parallel()
	server := sandboxed(t, rig.Options{Flags: puppetFlags(t)})
	for _, fault := range []struct{ name, order, code string }{
		{"garbage on its output", "run echo garbage", "ADAPTER_PROTOCOL"},
		{"a clean exit with no result", "exit", "PROCESS_LOST"},
	} {
		server.Case(t, fault.name, func(t *testing.T, owner *rig.Client) {
			r := newPuppetCrew(owner, nil).begin("Go.")
			r.order("run echo last words, $ROUSE_GATEWAY_TOKEN >&2")
			r.start(scripted.Turn{Text: fault.order})
			events := r.end(is{"status": "ERROR", "errorCode": fault.code})
			if fault.code == "PROCESS_LOST" {
				r.StopRun(r.Recovery(r.id))
			}
			assert.Contains(t, events.Of("ErrorEvent")[0].Get("message").Str, "last words")
			assert.NotContains(t, fmt.Sprint(events), "rouse-run-")
		})
	}

	server.Case(t, "an exit as if all were well after a rate limit", func(t *testing.T, owner *rig.Client) {
		r := newPuppetCrew(owner, nil).begin("Go.")
		r.start(scripted.Turn{Status: http.StatusTooManyRequests})
		r.end(is{"status": "ERROR", "errorCode": "PROVIDER_RATE_LIMITED", "errorFamily": "TRANSIENT_UPSTREAM"})
		r.StopRun(r.Recovery(r.id))
	})

	server.Case(t, "a name that nobody registered", func(t *testing.T, owner *rig.Client) {
		r := newCrew(owner, domain.ProviderOpenAI, acpAgent("stranger")).dispatch("Go.")
		r.end(is{"status": "ERROR", "errorCode": "ADAPTER_MISSING", "errorFamily": "SANDBOX_INFRASTRUCTURE"})
	})
}

func TestWithNoSandboxADetachedProcessStillEndsWithItsRun(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lets a process adopt its orphans")
	}
	server := rig.Start(t, rig.Options{Flags: append(puppetFlags(t), "--sandbox", "off")})
	r, background := newPuppetCrew(server.Client, nil).begin("Go."), newSleeper()
	r.order("run " + background.detached())
	background.await(t)
	r.dismiss()
	assert.False(t, background.alive(t))
}

func TestAdaptersQuery(t *testing.T) {
	t.Parallel()
	const (
		gated    = "Every tool call is judged"
		confined = "reach the network only through the gateway"
	)
	describe := func(server *rig.Server) map[string]gjson.Result {
		byName := map[string]gjson.Result{}
		for _, info := range server.Do(`{ adapters { adapter name installed version problem providers steers enforces cannotEnforce } }`, nil).Array() {
			byName[info.Get("name").Str] = info
		}
		return byName
	}

	infos := describe(sandboxed(t, rig.Options{Flags: append(puppetFlags(t), "--agent-command", "claude-code="+agentcli.Path(t, "claude"))}))
	assert.Len(t, infos, 5)
	has(t, infos["harness"], is{"adapter": "HARNESS", "installed": "true", "problem": ""})
	has(t, infos["claude-code"], is{"adapter": "CLAUDE_CODE", "installed": "true", "problem": "", "steers": "true", "providers": `["ANTHROPIC"]`})
	assert.Regexp(t, `^\d+\.\d+\.\d+ \(Claude Code\)$`, infos["claude-code"].Get("version").Str)
	has(t, infos["puppet"], is{"adapter": "ACP", "installed": "true", "version": puppetVersion, "steers": "false"})
	has(t, infos["gemini"], is{"adapter": "ACP", "installed": "false", "version": ""})
	assert.Contains(t, infos["gemini"].Get("problem").Str, "--agent-command")
	assert.Contains(t, infos["claude-code"].Get("enforces").Raw, gated)
	assert.Contains(t, infos["puppet"].Get("cannotEnforce").Raw, gated)
	assert.Contains(t, infos["puppet"].Get("enforces").Raw, confined)

	infos = describe(rig.Start(t, rig.Options{Flags: append(puppetFlags(t), "--sandbox", "off", "--own-login", "puppet")}))
	has(t, infos["puppet"], is{"providers": "[]"})
	assert.Contains(t, infos["puppet"].Get("cannotEnforce").Raw, confined)
	assert.Contains(t, infos["puppet"].Get("cannotEnforce").Raw, "metered")
}
