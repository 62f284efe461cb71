package runtime

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	"rouse/ent/intervention"
	"rouse/ent/run"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/memory"
	"rouse/runtime/prompt"
)

// brief gathers what the agent should know, stores it, and announces the launch.
func (e *execution) brief(ctx context.Context) (request adapter.Request, err error) {
	tools := e.tools()
	input := prompt.Input{
		WorkspaceID: e.run.WorkspaceID, Mode: e.run.Mode, WorkDir: e.root.WorkDir(), CoAuthor: e.coAuthor(),
		Wake: prompt.Wake{
			Reason: e.run.WakeReason, RunID: e.run.ID, SpaceID: e.space.ID, ConversationID: e.conversation.ID,
			TicketID: e.run.TicketID, PipelineRunID: e.run.PipelineRunID,
			MessageID: e.run.MessageID, Caller: valueOf(e.caller).Name, Retry: e.origin().RetryOfID != nil,
		},
		OwnTools: e.driver.isProgram(), Subagent: e.parent != nil,
	}
	if err := e.announceLaunch(); err != nil {
		return request, err
	}
	input.Task, input.Directive = e.task()
	for _, t := range tools {
		input.Tools = append(input.Tools, t.Name)
	}
	e.describeWorktrees(&input)
	e.listSkills(&input)
	steps := []func(context.Context, *prompt.Input) error{e.introduceTeam, e.recall}
	if e.parent == nil {
		steps = []func(context.Context, *prompt.Input) error{e.introduceTeam, e.nameSummoner, e.recount, e.tellOfInterventions, e.tellOfMerges, e.tellOfChecks, e.tellOfAttempts, e.describeAims, e.recall}
	}
	for _, step := range steps {
		if err := step(ctx, &input); err != nil {
			return request, err
		}
	}
	built := prompt.Build(input)
	request = adapter.Request{System: built.System(), Prompt: built.Turn(), Model: e.endpoint.Model, Effort: valueOf(e.agent.Effort), Tools: tools}
	if e.driver.isProgram() {
		shorter, err := e.resumedPrompt(ctx, input)
		if err != nil {
			return request, err
		}
		if shorter != nil {
			request.Choose = func(resumed bool) string {
				given := built
				if resumed {
					given = shorter
				}
				if err := e.recordPrompt(e.lifetime, given); err != nil {
					e.warn(err, "Cannot store a prompt")
				}
				return given.Turn()
			}
		}
	}
	return request, e.recordPrompt(ctx, built)
}

func (e *execution) describeWorktrees(input *prompt.Input) {
	for _, tree := range e.root.Trees {
		instructions, err := prompt.RepoInstructions(tree.Path)
		if err != nil {
			// A repo's broken file costs the agent its instructions, not the run.
			e.note(event.TopicWorktree, "repo %s: %v", tree.Name, err)
		}
		input.Trees = append(input.Trees, prompt.Tree{Name: tree.Name, Path: tree.Path, Branch: tree.Branch, Instructions: instructions})
		if valueOf(e.space.PullRequestRepoID) == tree.RepoID {
			input.PullRequest = &prompt.PullRequest{Repo: tree.Name, Number: *e.space.PullRequestNumber}
		}
	}
}

func (e *execution) listSkills(input *prompt.Input) {
	listed, missing := e.shelf.Listed(e.agent.Skills)
	for _, entry := range listed {
		input.Skills = append(input.Skills, prompt.Skill{Name: entry.Name, Description: entry.Description})
	}
	if len(missing) > 0 {
		e.note(event.TopicCommand, "The agent names skills that neither the workspace nor a repo has: %q", missing)
	}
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

func (e *execution) nameSummoner(ctx context.Context, input *prompt.Input) error {
	if e.origin().CausedByID == nil {
		return nil
	}
	summoner, err := e.db.Run.Query().Where(run.ID(*e.origin().CausedByID), run.AgentIDNEQ(e.agent.ID)).QueryAgent().Only(ctx)
	input.Wake.Summoner = valueOf(summoner).Name
	return ent.MaskNotFound(err)
}

// describeAims adds what the conversation is working towards.
func (e *execution) describeAims(ctx context.Context, input *prompt.Input) error {
	for _, todo := range e.conversation.Todos {
		if !todo.Done {
			input.OpenTodos++
		}
	}
	approved, err := e.parts.Deliverables.ApprovedPlan(ctx, e.conversation.ID)
	if approved != nil {
		input.Plan = &prompt.Plan{Goal: approved.Goal, Steps: approved.Steps}
	}
	if g := e.run.Edges.Goal; g != nil && err == nil {
		var used domain.Usage
		input.Goal = &prompt.Goal{Kind: g.Kind, SegmentMicros: valueOf(e.run.CapMicros)}
		used, input.Goal.Segment, err = e.goalUsage(ctx, g)
		input.Goal.LeftMicros = budgetOf(g) - used.CostMicros
	}
	return err
}

// earlierRuns starts a query for the agent's runs in the conversation that began before this one, newest first.
func (e *execution) earlierRuns() *ent.RunQuery {
	return e.db.Run.Query().Where(run.ConversationID(e.conversation.ID), run.AgentID(e.agent.ID), topLevel, run.IDNEQ(e.run.ID), run.StartedAtNotNil()).
		Order(ent.Desc(run.FieldStartedAt, run.FieldID))
}

// tellOfInterventions goes back to the agent's last run that completed, since any later one may not have taken them in.
func (e *execution) tellOfInterventions(ctx context.Context, input *prompt.Input) (err error) {
	if e.inbox.lastIntervention, err = e.conversation.QueryInterventions().Order(ent.Desc(intervention.FieldID)).FirstID(ctx); err != nil {
		return ent.MaskNotFound(err)
	}
	var since time.Time
	if last, err := e.earlierRuns().Where(run.StatusEQ(domain.RunCompleted)).First(ctx); err == nil {
		// Only a run that has turn boundaries hears of one while it goes on.
		if since = *last.StartedAt; e.canPause(last) {
			since = *last.EndedAt
		}
	} else if !ent.IsNotFound(err) {
		return err
	}
	input.Notices, _, err = e.interventions(ctx, intervention.And(intervention.CreatedAtGT(since), intervention.IDLTE(e.inbox.lastIntervention)))
	return err
}

func (e *execution) recall(ctx context.Context, input *prompt.Input) error {
	query := memory.Query{WorkspaceID: e.run.WorkspaceID, SpaceID: e.space.ID, Task: input.Task, Shown: prompt.Shown(*input)}
	undelivered, err := e.undelivered(ctx)
	if err != nil {
		return err
	}
	maps.Copy(query.Shown, undelivered)
	recalled, err := e.parts.Memory.Recall(ctx, query)
	for _, fact := range recalled.Facts {
		input.Facts = append(input.Facts, prompt.Fact{ID: fact.ID, Text: fact.Text})
	}
	for _, older := range recalled.Messages {
		if e.parent == nil {
			input.Recalled = append(input.Recalled, spoken(older))
		}
	}
	if recalled.Shortfall != "" {
		e.note(event.TopicMemory, "%s", recalled.Shortfall)
	}
	return err
}

// resumedPrompt has only what others said since the program's last run began. It is empty
// unless that run completed, since nothing else proves that the program took in its prompt.
func (e *execution) resumedPrompt(ctx context.Context, input prompt.Input) (prompt.Prompt, error) {
	last, err := e.earlierRuns().WithSteers().First(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	if valueOf(e.conversation.CompactedAt).After(*last.StartedAt) {
		// The program's own history holds what was folded, so it starts afresh.
		return nil, errors.Join(os.RemoveAll(e.state), os.MkdirAll(e.state, 0o700))
	}
	if last.Status != domain.RunCompleted || last.Program != e.run.Program {
		return nil, nil
	}
	known := func(m prompt.Message) bool {
		return m.At.Before(*last.StartedAt) || slices.ContainsFunc(last.Edges.Steers, func(s *ent.Steer) bool { return s.Delivered && s.MessageID == m.ID })
	}
	input.Summary, input.Elsewhere = "", slices.DeleteFunc(slices.Clone(input.Elsewhere), known)
	input.History = slices.DeleteFunc(slices.Clone(input.History), func(m prompt.Message) bool { return known(m) || m.ID == valueOf(last.ReplyID) })
	return prompt.Build(input), nil
}
