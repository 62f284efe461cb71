package adapters

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
	"rouse/test/scripted"
)

// ownDetours are the programs' own tools for plans and questions, which would never reach a person.
var ownDetours = []string{"EnterPlanMode", "ExitPlanMode", "AskUserQuestion", "plan_enter", "plan_exit", "question", "enter_plan_mode", "exit_plan_mode", "ask_user"}

func (a agent) plans(t *testing.T, owner *rig.Client) {
	c := newCrew(owner, a.provider, a.settings)
	c.Create("Skill", rig.Vars{"workspaceID": c.WorkspaceID, "name": "tidy", "description": "Tidies up.", "content": "Sort the imports."})
	c.setRule(rig.Vars{"effect": "WORKSPACE_MUTATION", "decision": "DENY"})
	r := c.begin("/plan Greet the whole world.")
	readme := filepath.Join(c.Worktree(), "README.md")
	edit := a.edits(readme, "hello", "hello, world")
	for _, absent := range append([]string{a.shell, edit.Calls[0].Name}, ownDetours...) {
		assert.NotContains(t, r.last.Tools, absent)
	}
	assert.NotContains(t, r.play(edit), "ead-only file system", "the call must fail before the sandbox has to stop it")
	assert.Equal(t, "hello\n", readFile(t, readme))

	r.start(a.callsServer(a.askTool, rig.Vars{"question": "In which language?"}))
	c.Do(`mutation($id: ID!) { answerQuestion(id: $id, answer: "In Welsh.") { id } }`, rig.Vars{"id": r.awaitQuestion()})
	assert.Contains(t, r.result(), "In Welsh.")

	plan := rig.Vars{"goal": "Greet.", "steps": []rig.Vars{{"key": "check", "title": "Check", "depends_on": []string{"edit"}}, {"key": "edit", "title": "Edit"}}}
	assert.Contains(t, r.play(a.callsServer("submit_plan", plan)), "submitted")
	r.start(scripted.Turn{Text: "Planned."})
	events := r.end(is{"status": "COMPLETED", "liveness": "PRODUCTIVE", "summary": "Planned.", "errorFamily": ""})
	assert.Empty(t, events.Where("kind", "guardrail"))
	has(t, r.read("plan { steps { key } }"), is{"plan.steps.#.key": `["edit","check"]`})

	const command = "/skill:tidy the plan"
	r = c.begin(command)
	if a.name == "claude-code" {
		r = r.takeOverAndHandBack()
	}
	assert.True(t, strings.Contains(string(r.last.Body), command), "the command was not passed on")
	assert.False(t, strings.Contains(string(r.last.Body), "Sort the imports."), "the command was carried out")
	r.start(scripted.Turn{Text: "It is all in my head."})
	events = r.end(is{"status": "COMPLETED", "liveness": "EMPTY", "errorFamily": "SILENT_RUN", "reply.text": "It is all in my head."})
	assert.Contains(t, r.read("summary").Get("summary").Str, "submit_plan")
	assert.Len(t, events.Where("kind", "command"), 1)
	assert.Empty(t, events.Where("kind", "reminder"))
}

func (r *run) read(fields string) gjson.Result {
	r.T.Helper()
	return r.Do(`query($id: ID!) { run(id: $id) { `+fields+` } }`, rig.Vars{"id": r.id})
}

func (r *run) awaitQuestion() (id string) {
	r.T.Helper()
	notices := r.Subscribe(`subscription($id: ID!) { workspaceEvents(workspaceID: $id, after: 0) { type subjectID } }`, rig.Vars{"id": r.WorkspaceID})
	defer notices.Close()
	defer time.AfterFunc(patience, notices.Close).Stop()
	seen := notices.Until("type", "QUESTION_ASKED")
	return seen[len(seen)-1].Get("subjectID").Str
}

// takeOverAndHandBack returns the run that repeats this one, at its first model request.
func (r *run) takeOverAndHandBack() *run {
	r.T.Helper()
	const note = "I renamed the greeting."
	conversation := rig.Vars{"id": r.ConversationID}
	r.Do(`mutation($id: ID!) { takeOver(conversationID: $id) { id } }`, conversation)
	r.end(is{"status": "ERROR", "endReason": "STOPPED", "errorFamily": ""})

	r.Do(`mutation($id: ID!) { handBack(conversationID: $id, note: "`+note+`") { id } }`, conversation)
	newest := r.Do(`query($id: ID!) { conversation(id: $id) { runs(last: 1) { edges { node { id } } } } }`, conversation)
	repeat := r.follow(newest.Get("runs.edges.0.node.id").Str)
	repeat.awaitRequest()
	assert.True(r.T, strings.Contains(string(repeat.last.Body), note), "the note did not arrive")
	return repeat
}
