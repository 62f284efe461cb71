package pipelines

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/test/rig"
)

const release = `name: release
description: yes
repos: app
triggers:
  - webhook
  - cron: "0 3 * * *"
    timeZone: Europe/Paris
  - event: TICKET_CHANGED
    if: input.data.status == "DONE"
steps:
  on: &base
    script: |
      make \
        all
    retries: 2
  run-tests:
    <<: *base
    needs: on
    retries: 1
  review:
    needs: [on, run-tests]
    join: any
    if: steps["run-tests"].status != "FAILED"
    agent: Coder
    mode: review
    prompt: 1.10
    inputs:
      log: steps.on.outputs.stdout
  ship:
    needs: review
    approval: Ship it?
    timeoutSeconds: 60
`

func TestADefinition(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "is the same as a file, however saved, and as typed input", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		first := f.apply(release)
		has(t, first.Get("definition"), is{
			"description": "yes", "repos": `["app"]`, "triggers.#.kind": `["WEBHOOK","CRON","EVENT"]`,
			"steps.#.key": `["on","run-tests","review","ship"]`, "steps.#.kind": `["SCRIPT","SCRIPT","AGENT","APPROVAL"]`, "steps.#.retries": "[2,1,0,0]",
			"steps.1.script": "make \\\n  all\n", "steps.2.prompt": "1.10", "steps.2.join": "ANY", "steps.2.mode": "REVIEW", "steps.2.inputs.0.name": "log",
		})
		assert.Equal(t, "/hooks/"+first.Get("id").Str, first.Get("webhookPath").Str)
		for name, text := range map[string]string{
			"written back":    first.Get("yaml").Str,
			"from Windows":    "\uFEFF" + strings.ReplaceAll(release, "\n", "\r\n"),
			"trailing spaces": strings.ReplaceAll(release, "\n", " \t\n"),
			"between markers": "---\n" + release + "---\n",
		} {
			assert.Equal(t, first.Raw, f.apply(text).Raw, name)
		}
		assert.Equal(t, first.Raw, f.Do(savePipeline, rig.Vars{"workspace": f.WorkspaceID, "definition": first.Get("definition").Value()}).Raw)
		has(t, f.apply("name: release\nsteps:\n- key: only\n  script: 'true'\n"), is{"id": first.Get("id").Str, "version": "2", "nextAt": "", "webhookPath": ""})
	})

	server.Case(t, "is refused with its line", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		for _, c := range []struct {
			old, new string
			line     int
			says     string
		}{
			{"needs: on\n", "needs: review\n", 21, "cycle: run-tests needs review needs run-tests"},
			{"needs: review", "needs:\n    - review\n    - revue", 32, `no step "revue"`},
			{"agent: Coder", "agent: nobody", 24, `no agent "nobody"`},
			{"repos: app", "repos: [app, web]", 3, `no repo "web"`},
			{"repos: app", "spaceID: 00000000-0000-0000-0000-000000000001", 3, "no space"},
			{"TICKET_CHANGED", "TICKET_DONE", 8, `no event "TICKET_DONE"`},
			{"0 3 * * *", "0 25 * * *", 6, "cron"},
			{"Europe/Paris", "Paris", 7, "not a time zone"},
			{"timeZone: Europe/Paris", "event: CHAIN_CUT", 7, "event does not belong"},
			{"timeoutSeconds: 60", "prompt: Look", 32, "prompt does not belong"},
			{"timeoutSeconds: 60", "script: make", 29, "exactly one of"},
			{"timeoutSeconds: 60", "timeout: 60", 32, `unknown key "timeout"`},
			{"timeoutSeconds: 60", "needs: on", 32, "given twice"},
			{"retries: 1", "retries: 11", 19, "from 0 to 10"},
			{"    prompt: 1.10\n", "", 20, "prompt is missing"},
			{"prompt: 1.10", "prompt: Fix issue #12", 26, "for a comment"},
			{"prompt: 1.10", "prompt: [ -f x ]", 26, "expected text"},
			{"prompt: 1.10", "prompt: a: b", 26, "not valid YAML"},
			{`if: steps["run`, `if: ! steps["run`, 23, "for a tag"},
			{`!= "FAILED"`, `!= "failed"`, 23, "no status"},
			{`!= "FAILED"`, `!= 1`, 23, "no matching overload"},
			{` != "FAILED"`, ``, 23, "true or false"},
			{`if: input.data.status == "DONE"`, `if:`, 9, "Syntax error"},
			{`input.data.status`, `steps.on.status`, 9, "no status"},
			{`input.data.status`, `steps.on.reason`, 9, "only input"},
			{"steps.on.outputs", "steps.on.output", 28, "undefined field 'output'"},
			{"steps.on.outputs", "steps.ship.outputs", 28, "does not come before"},
			{"timeoutSeconds: 60", "timeoutSeconds: 60\n---\nname: other", 34, "one pipeline"},
		} {
			said := f.Refused("BAD_INPUT", applyPipeline, rig.Vars{"workspace": f.WorkspaceID, "yaml": strings.Replace(release, c.old, c.new, 1)})
			assert.Contains(t, said, fmt.Sprintf("ci.yaml:%d: ", c.line))
			assert.Contains(t, said, c.says)
		}
		assert.Contains(t, f.Refused("LIMIT_EXCEEDED", applyPipeline, rig.Vars{"workspace": f.WorkspaceID, "yaml": "steps:\n  a: &a\n    <<: [*a, *a]\n"}), "aliases")
	})

	server.Case(t, "as typed input is refused with its path", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		for says, second := range map[string]rig.Vars{
			"steps[1].kind: only an orchestration": {"key": "b", "kind": "TICKET"},
			"steps[1].key: there are two":          {"key": "a", "kind": "SCRIPT", "script": "true"},
			"steps[1].needs[1]: there is no":       {"key": "b", "kind": "SCRIPT", "script": "true", "needs": []string{"a", "c"}},
			"steps[1].script: script contains a":   {"key": "b", "kind": "SCRIPT", "script": "\x00"},
		} {
			definition := rig.Vars{"name": "typed", "steps": []rig.Vars{{"key": "a", "kind": "SCRIPT", "script": "true"}, second}}
			assert.Contains(t, f.Refused("BAD_INPUT", savePipeline, rig.Vars{"workspace": f.WorkspaceID, "definition": definition}), says)
		}
	})

	server.Case(t, "can listen to every event of the schema", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		events := f.Do(`{ __type(name: "WorkspaceEventType") { enumValues { name } } }`, nil).Get("enumValues.#.name").Array()
		text := "name: all\n" + waits + "triggers:\n"
		for _, event := range events {
			text += "- event: " + event.Str + "\n"
		}
		assert.Len(t, f.apply(text).Get("definition.triggers").Array(), len(events))
	})

	server.Case(t, "is changed by admins, run by members, and hidden from outsiders", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		id := f.apply("name: gate\n" + waits).Get("id").Str
		member, _ := f.Join(f.WorkspaceID, "MEMBER")
		onlooker, _ := f.Join(f.WorkspaceID, "VIEWER")
		outsider, _ := f.Join(f.Create("Workspace", rig.Vars{"name": "other"}), "ADMIN")
		member.Refused("FORBIDDEN", applyPipeline, rig.Vars{"workspace": f.WorkspaceID, "yaml": release})
		member.Refused("FORBIDDEN", setEnabled, rig.Vars{"id": id, "enabled": false})
		member.Refused("FORBIDDEN", rotateSecret, rig.Vars{"id": id})
		member.Refused("FORBIDDEN", deleteIt, rig.Vars{"id": id})

		runID := member.Do(startPipeline, rig.Vars{"id": id, "key": "once"}).Get("id").Str
		assert.Equal(t, runID, member.Do(startPipeline, rig.Vars{"id": id, "key": "once"}).Get("id").Str)
		decision := rig.Vars{"id": f.waiting(runID, "gate"), "approve": true}
		for code, client := range map[string]*rig.Client{"FORBIDDEN": onlooker, "NOT_FOUND": outsider} {
			client.Refused(code, startPipeline, rig.Vars{"id": id})
			client.Refused(code, cancelRun, rig.Vars{"id": runID})
			client.Refused(code, decideStep, decision)
		}
		f.Refused("CONFLICT", deleteIt, rig.Vars{"id": id})
		member.Do(decideStep, decision)
		member.Refused("CONFLICT", decideStep, decision)
		f.Do(deleteIt, rig.Vars{"id": id})
		has(t, f.run(runID), is{"status": "COMPLETED", "trigger": "MANUAL"})
	})
}
