// Package pipelines tests pipelines through the API.
package pipelines

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	applyPipeline = `mutation($workspace: ID!, $yaml: String!) { applyPipeline(workspaceID: $workspace, yaml: $yaml, fileName: "ci.yaml") { ` + pipelineFields + ` } }`
	savePipeline  = `mutation($workspace: ID!, $definition: PipelineDefinitionInput!) { savePipeline(workspaceID: $workspace, definition: $definition) { ` + pipelineFields + ` } }`
	startPipeline = `mutation($id: ID!, $input: JSON, $key: String) { startPipeline(id: $id, input: $input, idempotencyKey: $key) { id } }`
	cancelRun     = `mutation($id: ID!) { cancelPipelineRun(id: $id) { status } }`
	decideStep    = `mutation($id: ID!, $approve: Boolean!, $note: String) { decideStep(id: $id, approve: $approve, note: $note) { status decidedBy { id } } }`
	setEnabled    = `mutation($id: ID!, $enabled: Boolean!) { setPipelineEnabled(id: $id, enabled: $enabled) { enabled nextAt } }`
	deleteIt      = `mutation($id: ID!) { deletePipeline(id: $id) }`

	pipelineFields = `id version yaml webhookPath nextAt definition { name description repos startRef triggers { kind cron timeZone event if }
		steps { key kind needs join if retries inputs { name expression } agent mode prompt script message timeoutSeconds } }`
	runFields = `id status trigger failure input caller { id } usage { inputTokens }
		steps { id key status attempts reason log inputs outputs usage { inputTokens } conversation { id worktrees { path } } }`

	// waits is the end of a file whose runs stay under way and use nothing.
	waits = "steps: {gate: {approval: Go on}}\n"
)

type fixture struct {
	*rig.Team
}

func newFixture(owner *rig.Client, script scripted.Script) fixture {
	return fixture{owner.NewTeam(domain.ProviderAnthropic, script)}
}

var done = scripted.Turn{Text: "Done."}

// byPrompt plays the turns whose key is in the task, and otherwise just answers.
func byPrompt(plays map[string][]scripted.Turn) scripted.Script {
	return func(r scripted.Request) scripted.Turn {
		task := r.Prompt[max(strings.LastIndex(r.Prompt, "[[section:"), 0):]
		for key, turns := range plays {
			if strings.Contains(task, key) {
				return scripted.Turns(turns...)(r)
			}
		}
		return done
	}
}

func call(name string, args rig.Vars) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: name, Args: args}}}
}

func (f fixture) apply(yaml string) gjson.Result {
	f.T.Helper()
	return f.Do(applyPipeline, rig.Vars{"workspace": f.WorkspaceID, "yaml": yaml})
}

func (f fixture) start(yaml string, input any) string {
	f.T.Helper()
	return f.Do(startPipeline, rig.Vars{"id": f.apply(yaml).Get("id").Str, "input": input}).Get("id").Str
}

func (f fixture) run(id string) gjson.Result {
	f.T.Helper()
	return f.Do(`query($id: ID!) { pipelineRun(id: $id) { `+runFields+` } }`, rig.Vars{"id": id})
}

func (f fixture) runsOf(pipelineID string) rig.Items {
	f.T.Helper()
	return f.Do(`query($id: ID!) { pipeline(id: $id) { runs(first: 50) { edges { node { id createdAt status trigger failure input caller { id } } } } } }`, rig.Vars{"id": pipelineID}).
		Get("runs.edges.#.node").Array()
}

// await returns the workspace's first event of a type whose facts have these values.
func (f fixture) await(kind string, facts is) gjson.Result {
	f.T.Helper()
	events := f.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { type subjectID data } }`, rig.Vars{"id": f.WorkspaceID})
	defer events.Close()
	for {
		event, open := events.Next()
		require.True(f.T, open)
		matches := event.Get("type").Str == kind
		for name, value := range facts {
			matches = matches && event.Get("data."+name).String() == value
		}
		if matches {
			return event
		}
	}
}

// finish waits for a run's end.
func (f fixture) finish(id string) gjson.Result {
	f.T.Helper()
	events := f.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id) { subjectID } }`, rig.Vars{"id": f.WorkspaceID})
	defer events.Close()
	events.Until("subjectID", id)
	events.Until("subjectID", id)
	return f.run(id)
}

func (f fixture) waiting(runID, key string) (stepID string) {
	f.T.Helper()
	return f.await("STEP_CHANGED", is{"pipelineRunID": runID, "key": key, "status": "WAITING"}).Get("subjectID").Str
}

func step(run gjson.Result, key string) gjson.Result { return run.Get(`steps.#(key=="` + key + `")`) }

func statuses(run gjson.Result) is {
	all := is{}
	for _, s := range run.Get("steps").Array() {
		all[s.Get("key").Str] = s.Get("status").Str
	}
	return all
}

type is = map[string]string

func has(t testing.TB, got gjson.Result, want is) {
	t.Helper()
	for path, value := range want {
		assert.Equal(t, value, got.Get(path).String(), "%s of %s", path, got.Raw)
	}
}
