package runtime

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/prompt"
	"rouse/runtime/tool"
)

// brief gathers what the agent should know.
func (e *execution) brief(ctx context.Context, tools []tool.Tool) (request adapter.Request, err error) {
	input := prompt.Input{
		WorkspaceID: e.run.WorkspaceID, Mode: e.run.Mode, WorkDir: e.root.WorkDir(), CoAuthor: e.coAuthor(),
		Wake: prompt.Wake{
			Reason: e.run.WakeReason, RunID: e.run.ID, SpaceID: e.space.ID, ConversationID: e.conversation.ID,
			MessageID: e.run.MessageID, Caller: valueOf(e.caller).Name, Retry: e.run.RetryOfID != nil,
		},
		OwnTools: e.driver.isProgram(),
		Task:     valueOf(e.run.Edges.Message).Text,
	}
	for _, t := range tools {
		input.Tools = append(input.Tools, t.Name)
	}
	for _, tree := range e.root.Trees {
		instructions, err := prompt.RepoInstructions(tree.Path)
		if err != nil {
			// A repo's broken file costs the agent its instructions, not the run.
			if err := e.sink.Emit(event.Debug{Topic: event.TopicWorktree, Message: fmt.Sprintf("repo %s: %v", tree.Name, err)}); err != nil {
				return request, err
			}
		}
		input.Trees = append(input.Trees, prompt.Tree{Name: tree.Name, Path: tree.Path, Branch: tree.Branch, Instructions: instructions})
	}
	if err := e.introduceTeam(ctx, &input); err != nil {
		return request, err
	}
	if input.History, err = e.history(ctx); err != nil {
		return request, err
	}
	built := prompt.Build(input)
	request = adapter.Request{System: built.System(), Prompt: built.Turn(), Model: e.endpoint.Model, Effort: valueOf(e.agent.Effort), Tools: tools}
	if e.driver.isProgram() {
		request.Resumed, err = e.resumedPrompt(ctx, input)
	}
	return request, err
}

// resumedPrompt has only what others said since the program's last run began. It is empty
// unless that run completed, since nothing else proves that the program took in its prompt.
func (e *execution) resumedPrompt(ctx context.Context, input prompt.Input) (string, error) {
	last, err := e.db.Run.Query().Where(run.ConversationID(e.conversation.ID), run.AgentID(e.agent.ID), run.IDLT(e.run.ID), run.StartedAtNotNil()).
		Order(ent.Desc(run.FieldID)).First(ctx)
	if err != nil || last.Status != domain.RunCompleted || last.Program != e.run.Program {
		return "", ent.MaskNotFound(err)
	}
	input.History, err = e.history(ctx, message.CreatedAtGTE(*last.StartedAt), message.Or(message.AgentIDIsNil(), message.AgentIDNEQ(e.agent.ID)))
	return prompt.Build(input).Turn(), err
}

func (e *execution) introduceTeam(ctx context.Context, input *prompt.Input) error {
	agents, err := e.db.Agent.Query().Where(agent.WorkspaceID(e.run.WorkspaceID), agent.StatusNEQ(domain.AgentArchived)).Order(agent.ByID()).All(ctx)
	names := map[uuid.UUID]string{}
	for _, a := range agents {
		names[a.ID] = a.Name
	}
	describe := func(a *ent.Agent) prompt.Agent {
		return prompt.Agent{
			ID: a.ID, Name: a.Name, Role: a.Role, Persona: valueOf(a.Persona), SystemPrompt: valueOf(a.SystemPrompt),
			ReportsTo: names[valueOf(a.ReportsToID)],
		}
	}
	input.Agent = describe(e.agent)
	for _, a := range agents {
		if a.ID == e.agent.ID {
			continue
		}
		input.Team = append(input.Team, describe(a))
		if slices.Contains(e.space.AgentIds, a.ID) {
			input.Participants = append(input.Participants, a.Name)
		}
	}
	return err
}
