package runtime

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/runtime/event"
	"rouse/runtime/prompt"
	"rouse/runtime/tool"
)

// prompt gathers what the agent should know.
func (e *execution) prompt(ctx context.Context, tools []tool.Tool) (prompt.Prompt, error) {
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
				return nil, err
			}
		}
		input.Trees = append(input.Trees, prompt.Tree{Name: tree.Name, Path: tree.Path, Branch: tree.Branch, Instructions: instructions})
	}
	err := e.introduceTeam(ctx, &input)
	if err == nil {
		input.History, err = e.history(ctx)
	}
	return prompt.Build(input), err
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
