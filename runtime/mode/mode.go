// Package mode holds the one profile from which everything about a mode follows.
package mode

import (
	"time"

	"rouse/domain"
)

// Profile is what a mode means.
type Profile struct {
	// Writes decides the guardrail preset, and whether the worktrees are mounted writable.
	Writes bool
	// Deliverable is the tool that a run must call, or empty. DeliverableName is what it hands in, such as "a plan".
	Deliverable, DeliverableName string
	// Silence is the watchdog's limit.
	Silence time.Duration
	// Block tells the agent what the mode is for, and names no tool.
	Block string
	// Procedure is how a run goes about its task.
	Procedure []Step
	// results are the tools with which a run hands in the mode's work.
	results []string
}

// Step is one instruction of a procedure. One that names a tool is only for a run that has it.
type Step struct{ Tool, Text string }

var profiles = map[domain.Mode]Profile{
	domain.ModeChat: {
		Silence: 15 * time.Minute,
		Block:   "You may change files in the worktrees.",
		Procedure: []Step{
			{Text: "If the task is a question, look into the code and answer it without changing anything."},
			{Text: "If it asks for a change, understand the code involved, make the change and verify it."},
		},
	},
	domain.ModePlan: {
		Deliverable: "submit_plan", DeliverableName: "a plan", Silence: 10 * time.Minute,
		Block:   "You cannot change files. The work is planned now, and carried out once a person approves the plan.",
		results: []string{"submit_plan"},
		Procedure: []Step{
			{Text: "Study the code that the task touches, with its callers and its tests, until you know what has to change."},
			{"submit_plan", "Divide the work into steps that can each be checked. For each, say what changes, how to check it and which steps come first."},
			{"submit_plan", "Hand in the goal and the steps with `submit_plan`. A plan that is only in your reply cannot be approved."},
		},
	},
	domain.ModeReview: {
		Silence: 10 * time.Minute,
		Block:   "You cannot change files. If the task needs a change, describe it.",
		results: []string{"record_finding", "submit_verdict"},
		Procedure: []Step{
			{"get_diff", "If the task is about changes, start from `get_diff`."},
			{Text: "Study the code in question, with its callers and its tests."},
			{Text: "Report what is wrong, the most serious first, each with its place, a case that shows it and a suggested fix."},
			{"record_finding", "Record each such problem with `record_finding`."},
			{"submit_verdict", "If you were asked to judge the work, end with `submit_verdict`, also when it is sound."},
		},
	},
	domain.ModeOrchestrate: {
		Deliverable: "propose_orchestration", DeliverableName: "a proposal", Silence: 15 * time.Minute,
		Block:   "You cannot change files. The work is divided among the team now, and a person decides on the proposal.",
		results: []string{"propose_orchestration"},
		Procedure: []Step{
			{Text: "Study the code that the task touches, until you know which parts of the work depend on each other."},
			{"propose_orchestration", "Give each role to an agent of this workspace, divide the work into a tree of tickets that can each be checked, and estimate a budget."},
			{"propose_orchestration", "Hand these in with `propose_orchestration`. A proposal that is only in your reply cannot be approved."},
		},
	},
}

// Of returns a mode's profile.
func Of(m domain.Mode) Profile {
	profile := profiles[m]
	profile.Writes = m.Writes()
	return profile
}

// Situation is what decides a run's tools, beside its mode.
type Situation struct {
	// OwnTools is true for a program, which brings its own file, shell and subagent tools.
	OwnTools bool
	// Depth is 0 for a run that no other started, and at most MaxDepth.
	Depth                         int
	HasRepo, HasRemote, HasSkills bool
	// Goal is true for a segment of a goal that the agent can declare met.
	Goal bool
	// Step is true for a run that carries out a step of a pipeline.
	Step bool
}

// MaxDepth is how deep subagents go.
const MaxDepth = 2

// Tools names every tool that the run has. Any other is absent.
func (p Profile) Tools(s Situation) []string {
	var tools []string
	add := func(has bool, names ...string) {
		if has {
			tools = append(tools, names...)
		}
	}
	harness, top := !s.OwnTools, s.Depth == 0
	add(harness, "read", "search", "find", "search_files")
	add(harness && p.Writes, "write", "edit", "apply_patch", "bash")
	add(harness && s.Depth < MaxDepth, "task")
	add(true, "get_messages", "search_memory")
	add(s.HasSkills, "load_skill")
	add(top, "ask_user")
	// A run that writes has a shell, and so git.
	add(!p.Writes && s.HasRepo, "get_diff")
	add(p.Writes, "save_memory", "retire_memory", "todo_list")
	add(p.Writes && s.HasRemote && top, "open_pull_request")
	add(s.Goal && top, "complete_goal")
	add(true, "get_tickets")
	add(p.Writes && top, "create_ticket", "update_ticket", "schedule_follow_up", "cancel_follow_up")
	add(s.Step && top, "set_output")
	add(top, p.results...)
	return tools
}
