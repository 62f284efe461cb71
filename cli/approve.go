package cli

import (
	"context"
	"slices"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

// ApproveCommand is `rouse approve`.
type ApproveCommand struct {
	ID     string `arg:"" name:"id" optional:"" help:"The id of a plan, a proposal or a step, or its start or end. Default: the newest plan or proposal that waits, of the current checkout."`
	Reject bool   `help:"Reject it instead."`
	Note   string `placeholder:"TEXT" help:"For a step, what it passes on to the steps after it."`
	Connection
}

func (a *ApproveCommand) Run(ctx context.Context, env *Env) error {
	c := a.open(env, false)
	id, err := a.find(ctx, c)
	if err != nil {
		return err
	}
	found, err := api.GetKind(ctx, c, id)
	if err != nil {
		return err
	}
	switch kind := found.Node; {
	case kind == nil || !slices.Contains([]string{"Plan", "Orchestration", "StepRun"}, kind.Name):
		return fault.New(fault.NotFound, "there is no plan, proposal or step %s in a workspace of yours", id)
	case kind.Name == "StepRun":
		err = a.step(ctx, c, id)
	case a.Note != "":
		return fault.New(fault.BadInput, "only a pipeline's step takes --note")
	case kind.Name == "Plan":
		err = a.plan(ctx, c, id)
	default:
		err = a.proposal(ctx, c, id)
	}
	if err != nil {
		return err
	}
	return c.screen.Err()
}

func (a *ApproveCommand) find(ctx context.Context, c *client) (string, error) {
	if a.ID != "" {
		return completeID("request", a.ID, func() ([]string, error) { return c.decidable(ctx) })
	}
	run, err := c.newestHere(ctx, "plan or proposal that waits for a decision", func(run *api.RecentRun) bool {
		return run.Plan != nil && run.Plan.Status == domain.PlanProposed || run.Proposal != nil && run.Proposal.Status == domain.OrchestrationProposed
	})
	if err != nil {
		return "", err
	}
	return idOfDeliverable(run), nil
}

func idOfDeliverable(run *api.RecentRun) string {
	switch {
	case run.Plan != nil:
		return run.Plan.Id
	case run.Proposal != nil:
		return run.Proposal.Id
	}
	return ""
}

// decidable returns the ids of recent plans and proposals, and of the steps that wait.
func (c *client) decidable(ctx context.Context) (ids []string, err error) {
	recent, err := c.recentRuns(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range recent {
		ids = append(ids, idOfDeliverable(run))
	}
	found, err := api.ListOpenSteps(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, workspace := range found.Workspaces.Edges {
		for _, run := range workspace.Node.PipelineRuns.Edges {
			for _, step := range run.Node.Steps {
				if step.Status == domain.StepWaiting {
					ids = append(ids, step.Id)
				}
			}
		}
	}
	return ids, nil
}

func (a *ApproveCommand) plan(ctx context.Context, c *client, id string) error {
	plan, err := c.decidePlan(ctx, id, !a.Reject)
	if err != nil {
		return err
	}
	c.screen.Plan(plan)
	c.screen.Gap()
	c.afterDecision(plan)
	return nil
}

func (a *ApproveCommand) proposal(ctx context.Context, c *client, id string) error {
	proposal, err := c.decideProposal(ctx, id, !a.Reject)
	if err != nil {
		return err
	}
	c.screen.Proposal(proposal)
	c.screen.Gap()
	if proposal.PipelineRun == nil {
		c.screen.Say("Rejected. Say what should change, and the agent proposes again.")
		c.screen.Fact("Continue", c.continuation(proposal.ConversationID))
		return nil
	}
	c.screen.Say("Approved. Its tickets are made, and their agents start as each is unblocked.")
	c.screen.Fact("Follow", c.command("pipeline follow", proposal.PipelineRun.Id))
	c.screen.Fact("Cancel", c.command("pipeline cancel", proposal.PipelineRun.Id))
	return nil
}

func (c *client) decideProposal(ctx context.Context, id string, approve bool) (api.Proposal, error) {
	if approve {
		answer, err := api.ApproveOrchestration(ctx, c, id)
		return answer.ApproveOrchestration, err
	}
	answer, err := api.RejectOrchestration(ctx, c, id)
	return answer.RejectOrchestration, err
}

// waitingProposal returns the one proposal of a conversation's runs that can be approved, if there is one.
func (c *client) waitingProposal(ctx context.Context, runs []api.Run) (*api.Proposal, error) {
	for _, run := range slices.Backward(runs) {
		if run.Mode != domain.ModeOrchestrate {
			continue
		}
		found, err := api.GetDeliverables(ctx, c.server.Resending(), run.Id)
		if err != nil {
			return nil, err
		}
		if found.Run != nil && found.Run.Proposal != nil && found.Run.Proposal.Status == domain.OrchestrationProposed {
			return found.Run.Proposal, nil
		}
	}
	return nil, nil
}

func (a *ApproveCommand) step(ctx context.Context, c *client, id string) error {
	answer, err := api.DecideStep(ctx, c, id, !a.Reject, optional(a.Note))
	if err != nil {
		return err
	}
	c.screen.Step(answer.DecideStep)
	c.screen.Fact("Follow", c.command("pipeline follow", answer.DecideStep.PipelineRunID))
	return nil
}
