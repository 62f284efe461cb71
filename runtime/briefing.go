package runtime

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/message"
	"rouse/ent/run"
	"rouse/runtime/event"
	"rouse/runtime/prompt"
	"rouse/runtime/tool"
)

const historyPage = 32

// prompt gathers what the agent should know.
func (e *execution) prompt(ctx context.Context, tools []tool.Tool) (prompt.Prompt, error) {
	input := prompt.Input{
		WorkspaceID: e.run.WorkspaceID, Mode: e.run.Mode, WorkDir: e.root.WorkDir(), CoAuthor: e.coAuthor(),
		Wake: prompt.Wake{
			Reason: e.run.WakeReason, RunID: e.run.ID, SpaceID: e.space.ID, ConversationID: e.conversation.ID,
			MessageID: e.run.MessageID, Caller: valueOf(e.caller).Name, Retry: e.run.RetryOfID != nil,
		},
		Task: valueOf(e.run.Edges.Message).Text,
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

// history returns a little more of the newest messages than a prompt holds, oldest first. It leaves
// out the task and the messages that wait for this agent, so that each is delivered once.
func (e *execution) history(ctx context.Context) ([]prompt.Message, error) {
	delivered := func(messages *sql.Selector) {
		runs := sql.Table(run.Table)
		messages.Where(sql.NotExists(sql.Select(runs.C(run.FieldID)).From(runs).Where(sql.And(
			sql.ColumnsEQ(runs.C(run.FieldMessageID), messages.C(message.FieldID)),
			sql.EQ(runs.C(run.FieldAgentID), e.agent.ID),
			sql.In(runs.C(run.FieldStatus), domain.RunPending, domain.RunRunning),
		))))
	}
	var history []prompt.Message
	before := uuid.Max
	for characters := 0; characters <= prompt.MaxHistory; {
		page, err := e.db.Message.Query().Where(message.ConversationID(e.conversation.ID), message.IDLT(before), delivered).
			WithUser().WithAgent().Order(ent.Desc(message.FieldID)).Limit(historyPage).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, m := range page {
			said := prompt.Message{Author: valueOf(m.Edges.User).Name, Text: m.Text}
			if m.Edges.Agent != nil {
				said.Author, said.IsAgent = m.Edges.Agent.Name, true
			}
			history = append(history, said)
			characters += utf8.RuneCountInString(m.Text)
			before = m.ID
		}
		if len(page) < historyPage {
			break
		}
	}
	slices.Reverse(history)
	return history, nil
}
