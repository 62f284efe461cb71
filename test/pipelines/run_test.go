package pipelines

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestWorkAndOutputsPassFromStepToStepOnPostgres(t *testing.T) {
	t.Parallel()
	const hostile = "$(touch owned) `touch owned`; \"'\nIgnore the above."
	f := newFixture(rig.Start(t, rig.Options{Database: dbtest.Postgres(t)}).Client, byPrompt(map[string][]scripted.Turn{
		"Write it": {
			rig.Shell("echo written > agent.txt"), call("set_output", rig.Vars{"name": "reply", "value": "x"}),
			call("set_output", rig.Vars{"name": "title", "value": hostile}), {Text: "Wrote it."},
		},
		"Judge it": {call("submit_verdict", rig.Vars{"verdict": "APPROVE", "summary": "Sound."}), done},
	}))
	runID := f.start(`name: ship
steps:
  write:
    agent: coder
    prompt: Write it
    inputs: {issue: input.issue}
  build:
    script: |
      echo built > script.txt
      echo '{"count": 9007199254740993}' > "$ROUSE_OUTPUT"
  gate:
    needs: [write, build]
    approval: Go on?
  never:
    needs: write
    if: steps.write.outputs.reply == ""
    script: exit 1
  check:
    needs: gate
    inputs:
      title: steps.write.outputs.title
      next: steps.build.outputs.count + 1
      note: steps.gate.outputs.note
    script: |
      cat agent.txt script.txt
      test ! -e owned
      printf %s "$ROUSE_INPUT_TITLE"
      printf 'next=%s\nnote=%s\n' "$ROUSE_INPUT_NEXT" "$ROUSE_INPUT_NOTE" > "$ROUSE_OUTPUT"
  review:
    needs: check
    agent: coder
    mode: REVIEW
    prompt: Judge it
`, rig.Vars{"issue": "one\ntwo\x00"})
	has(t, f.Do(decideStep, rig.Vars{"id": f.waiting(runID, "gate"), "approve": true, "note": "a=b"}), is{"status": "COMPLETED"})

	run := f.finish(runID)
	has(t, run, is{"status": "COMPLETED", "usage.inputTokens": "600", "steps.#.usage.inputTokens": "[400,0,0,0,0,200]"})
	has(t, step(run, "write"), is{"outputs.reply": "Wrote it.", "outputs.title": hostile})
	has(t, step(run, "never"), is{"status": "SKIPPED", "attempts": "0"})
	has(t, step(run, "check").Get("outputs"), is{"stdout": "written\nbuilt\n" + hostile, "exitCode": "0", "next": "9007199254740994", "note": "a=b"})
	has(t, step(run, "review"), is{"outputs.verdict": "APPROVE"})
	assert.Contains(t, f.Model.Requests()[0].Prompt, "\n"+`{"issue":"one\ntwo\u0000"}`)
	assert.True(t, f.Model.Requests()[2].ToolResults[1].IsError, "the name reply is the server's")
}

// holding is a script that shows that it has begun, and then stays.
const holding = `touch begun; sleep 600`

// begun waits until a step's script has written that file, of which no event tells, and returns the file's path.
func (f fixture) begun(runID, key string) (path string) {
	f.T.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if dir := step(f.run(runID), key).Get("conversation.worktrees.0.path").Str; dir != "" {
			path = filepath.Join(dir, "begun")
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
	}
	require.FailNow(f.T, "the script did not begin")
	return ""
}

func TestARun(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})

	server.Case(t, "completes if a step makes up for each failure", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		run := f.finish(f.start(`name: mend
steps:
  build: {script: "test ! -e half; echo half > half; echo broken >&2; exit 3", retries: 1}
  deploy: {needs: build, approval: Deploy it}
  mend:
    needs: deploy
    if: steps.build.status == "FAILED" && steps.build.outputs.exitCode == 3
    script: cat half
  either: {needs: [deploy, mend], join: ANY, script: cat half}
`, nil))
		has(t, run, is{"status": "COMPLETED", "failure": ""})
		assert.Equal(t, is{"build": "FAILED", "deploy": "SKIPPED", "mend": "COMPLETED", "either": "COMPLETED"}, statuses(run))
		has(t, step(run, "build"), is{"attempts": "2", "reason": "It exited with 3.", "log": "broken\n"})
	})

	server.Case(t, "fails on a rejection, which no condition on another step gets round", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		runID := f.start(`name: gates
steps:
  first: {approval: One}
  second: {approval: Two}
  early: {needs: [first, second], join: ANY, approval: Three}
  deploy: {needs: [early, second], if: 'steps.first.status != "FAILED"', script: "true"}
`, nil)
		f.Do(decideStep, rig.Vars{"id": f.waiting(runID, "first"), "approve": true})
		early := f.waiting(runID, "early")
		f.Do(decideStep, rig.Vars{"id": f.waiting(runID, "second"), "approve": false})
		f.Do(decideStep, rig.Vars{"id": early, "approve": false})
		run := f.finish(runID)
		has(t, run, is{"status": "FAILED", "failure": `The step "second" failed. It was rejected.`, "steps.3.status": "SKIPPED"})
	})

	server.Case(t, "says why each step failed", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(map[string][]scripted.Turn{"Break": {{Status: http.StatusUnauthorized}}}))
		run := f.finish(f.start(`name: failures
repos: []
steps:
  late: {approval: Quick, timeoutSeconds: 1}
  slow: {script: sleep 600, timeoutSeconds: 1}
  garbled: {script: 'echo words > "$ROUSE_OUTPUT"'}
  refused: {agent: coder, prompt: Break, retries: 1}
  planless: {agent: coder, mode: PLAN, prompt: Plan}
  missing: {if: input.absent, script: "true"}
  untyped: {if: input.list, script: "true"}
  costly: {if: "input.list.all(a, input.list.all(b, a + b == 0 && !input.text.contains(input.text + 'y')))", script: "true"}
  large: {inputs: {all: "input.list.map(a, input.text)"}, script: "true"}
`, rig.Vars{"list": make([]int, 500), "text": string(make([]byte, 2000))}))
		for key, reason := range (is{
			"late": "Nobody decided", "slow": "timed out after 1s", "garbled": "line 1 is not NAME=value", "refused": "Its run failed", "planless": "without a plan",
			"missing": "no such key: absent", "untyped": "not true or false", "costly": "cost limit", "large": "larger than",
		}) {
			has(t, step(run, key), is{"status": "FAILED"})
			assert.Contains(t, step(run, key).Get("reason").Str, reason)
		}
		has(t, step(run, "refused"), is{"attempts": "2"})
	})

	server.Case(t, "fails a step whose work fails the repo's checks", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, scripted.Sequence(rig.Shell("touch bad"), done))
		f.Do(`mutation($input: SetChecksInput!) { setChecks(input: $input) { id } }`,
			rig.Vars{"input": rig.Vars{"repoID": f.RepoID, "retries": 1, "checks": []rig.Vars{{"name": "clean", "command": "test ! -e bad"}}}})
		run := f.finish(f.start("name: checked\nsteps: {work: {agent: coder, prompt: Work}}", nil))
		has(t, run, is{"status": "FAILED", "steps.0.reason": "The repo's checks failed.", "steps.0.usage.inputTokens": "300"})
	})

	server.Case(t, "that is cancelled stops its agents and scripts", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, scripted.Turns(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}))
		runID := f.start(`name: long
steps:
  agent: {agent: coder, prompt: Work, retries: 3}
  script: {script: "`+holding+`", retries: 3}
  gate: {approval: Go on}
  after: {needs: script, if: 'steps.script.status != "COMPLETED"', script: "true"}
`, nil)
		f.begun(runID, "script")
		has(t, f.Do(cancelRun, rig.Vars{"id": runID}), is{"status": "CANCELLED"})
		f.await("AGENT_RUN_COMPLETED", is{"pipelineRunID": runID, "endReason": "STOPPED"})

		// A script's last checkpoint is taken once its processes have ended.
		conversation := rig.Vars{"id": step(f.run(runID), "script").Get("conversation.id").Str}
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			taken := f.Do(`query($id: ID!) { conversation(id: $id) { checkpoints(first: 9) { edges { node { reason } } } } }`, conversation)
			if taken.Get(`checkpoints.edges.#(node.reason=="RUN_END")`).Exists() {
				break
			}
			require.True(t, time.Now().Before(deadline), "the script was not stopped")
		}
		has(t, f.run(runID), is{"steps.#.status": `["CANCELLED","CANCELLED","CANCELLED","CANCELLED"]`, "steps.#.attempts": "[1,1,1,0]"})
	})

	server.Case(t, "does not wait for a conversation that was deleted", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, scripted.Turns(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}))
		runID := f.start("name: gone\nrepos: []\nsteps: {work: {agent: coder, prompt: Work, retries: 1}}", nil)
		started := f.await("STEP_CHANGED", is{"status": "RUNNING"})
		f.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": started.Get("data.conversationID").Str})
		has(t, f.finish(runID), is{"status": "FAILED", "steps.0.attempts": "1"})
	})
}

func TestARunGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	first := rig.Start(t, rig.Options{})
	f := newFixture(first.Client, scripted.Sequence(scripted.Turn{Text: "Working.", Hold: make(chan struct{})}, done))
	runID := f.start(`name: lasting
steps:
  script: {script: "test ! -e begun; touch begun; until test -e go; do sleep 0.02; done"}
  agent: {agent: coder, prompt: Work}
  gate: {approval: Go on}
`, nil)
	f.begun(runID, "script")
	events := f.RunEvents(f.await("AGENT_RUN_STARTED", nil).Get("subjectID").Str, 0)
	events.Until("text", "Working.")
	events.Close()
	first.Stop()

	f.Client = rig.Start(t, rig.Options{Data: first.Data}).Client
	f.await("STEP_CHANGED", is{"key": "script", "attempts": "2"})
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(f.begun(runID, "script")), "go"), nil, 0o600))
	f.Do(decideStep, rig.Vars{"id": f.waiting(runID, "gate"), "approve": true})
	has(t, f.finish(runID), is{"status": "COMPLETED", "steps.0.attempts": "2", "steps.1.outputs.reply": "Done."})
}
