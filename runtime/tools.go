package runtime

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/deliverable"
	"rouse/runtime/event"
	"rouse/runtime/guardrail"
	"rouse/runtime/memory"
	"rouse/runtime/mode"
	"rouse/runtime/question"
	"rouse/runtime/sandbox"
	"rouse/runtime/tool"
	"rouse/runtime/tool/files"
	"rouse/runtime/tool/shell"
	"rouse/runtime/wake"
)

// tools returns what the mode's profile gives the run, for the harness and for MCP alike. Any other tool is absent.
func (e *execution) tools() []tool.Tool {
	listed, _ := e.shelf.Listed(e.agent.Skills)
	profile := mode.Of(e.run.Mode)
	granted := profile.Tools(mode.Situation{
		OwnTools: e.driver.isProgram(), Depth: e.depth(),
		HasRepo: len(e.repos) > 0, HasRemote: slices.ContainsFunc(e.repos, hasRemote), HasSkills: len(listed) > 0,
		Goal: valueOf(e.run.Edges.Goal).Kind == domain.KindGoal, Step: e.run.StepRunID != nil,
	})
	dir := e.root.WorkDir()
	var tools []tool.Tool
	for _, t := range append(files.Tools(e.root.Dir, dir), shell.Tool(e.box, dir, e.env)) {
		tools = append(tools, e.guarded(t))
	}
	tools = append(tools, e.taskTool(), e.getMessagesTool(), e.pullRequestTool(), e.completeGoalTool(), e.shelf.Tool(),
		e.parts.Checkpoints.DiffTool(e.conversation),
		e.parts.Notebook.TodoTool(e.conversation.ID, e.secrets.String),
		e.parts.Questions.Tool(question.Asker{Run: e.run, Sink: e.sink, Redact: e.secrets.String, Wait: e.wait}),
	)
	tools = append(tools, e.parts.Memory.Tools(memory.Agent{Run: e.run, SpaceID: e.space.ID, Redact: e.secrets.String, Permit: e.permitChange})...)
	tools = append(tools, e.parts.Deliverables.Tools(deliverable.Author{Run: e.run, Redact: e.secrets.String, Delivered: func(name string) {
		if name == profile.Deliverable {
			e.status.delivered.Store(true)
		}
		e.markProductive()
	}})...)
	actor := wake.Actor{
		Run: e.run, Permit: e.permitChange, Delivered: e.markProductive, Failure: e.toolFailure,
		Clean: e.clean,
	}
	tools = slices.Concat(tools, e.parts.Tickets.Tools(actor), e.parts.Schedules.Tools(actor), e.parts.Pipelines.Tools(actor))
	return e.fenceTools(slices.DeleteFunc(tools, func(t tool.Tool) bool { return !slices.Contains(granted, t.Name) }))
}

// permitChange judges a change to what the workspace stores.
func (e *execution) permitChange(ctx context.Context, summary string) error {
	return e.permit(ctx, summary, domain.EffectWorkspaceMutation)
}

// toolFailure tells the model of an error, but nothing of the server's insides.
func (e *execution) toolFailure(err error) tool.Result {
	if fault.CodeOf(err) == fault.Internal {
		e.warn(err, "A tool failed")
		return tool.Errorf("the server could not do this; try again")
	}
	return tool.Errorf("%v", err)
}

func (e *execution) place() guardrail.Place {
	return guardrail.Place{Root: e.root.Dir, WorkDir: e.root.WorkDir(), Home: e.home}
}

func (e *execution) reportDeniedWrites(output string) {
	for _, line := range sandbox.DeniedWrites(output) {
		e.reportRefusal(line, true)
	}
}

// guarded puts the guardrails before a tool, and afterwards looks at what it did.
func (e *execution) guarded(t tool.Tool) tool.Tool {
	run := t.Run
	t.Run = func(ctx context.Context, arguments json.RawMessage, progress func(string)) tool.Result {
		intent := t.Intent(arguments)
		done, err := e.admit(ctx, guardrail.ForIntent(intent, e.place()), describeCall(t.Name, intent))
		if err != nil {
			return tool.Errorf("%v", err)
		}
		defer done()
		result := run(ctx, arguments, progress)
		if result.Refused != "" {
			// File tools run inside the server, so no sandbox was involved.
			e.note(event.TopicGuardrail, "Denied: %s", result.Refused)
		}
		if intent.Command != "" {
			e.reportDeniedWrites(result.Output)
		}
		if !t.ReadOnly {
			e.trail.touched.Store(true)
		}
		return result
	}
	return t
}

func describeCall(name string, intent tool.Intent) string {
	if intent.Command != "" {
		return "Run " + intent.Command
	}
	lines := []string{}
	for verb, paths := range map[string][]string{"Read ": intent.Reads, "Write ": intent.Writes, "Delete ": intent.Deletes} {
		for _, path := range paths {
			lines = append(lines, verb+path)
		}
	}
	if len(lines) == 0 {
		return "Call " + name
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
