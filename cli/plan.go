package cli

import (
	"context"
	"slices"

	"rouse/cli/api"
	"rouse/domain"
)

func (c *client) decidePlan(ctx context.Context, id string, approve bool) (api.Plan, error) {
	if approve {
		answer, err := api.ApprovePlan(ctx, c, id)
		return answer.ApprovePlan, err
	}
	answer, err := api.RejectPlan(ctx, c, id)
	return answer.RejectPlan, err
}

func (c *client) afterDecision(plan api.Plan) {
	if plan.Status == domain.PlanApproved {
		c.screen.Say("Approved. The conversation is back in chat mode, and its next run gets the plan.")
		c.screen.Fact("Start", c.command("run", "--conversation", plan.ConversationID, "Carry out the plan."))
	} else {
		c.screen.Say("Rejected. Say what should change, and the agent plans again.")
		c.screen.Fact("Continue", c.continuation(plan.ConversationID))
	}
}

// waitingPlan returns the one plan of a conversation's runs that can be approved, if there is one.
func (c *client) waitingPlan(ctx context.Context, runs []api.Run) (*api.Plan, error) {
	for _, run := range slices.Backward(runs) {
		if run.Mode != domain.ModePlan {
			continue
		}
		found, err := api.GetDeliverables(ctx, c.server.Resending(), run.Id)
		if err != nil {
			return nil, err
		}
		if found.Run != nil && found.Run.Plan != nil && found.Run.Plan.Status == domain.PlanProposed {
			return found.Run.Plan, nil
		}
	}
	return nil, nil
}

// offerPlan leaves the plan waiting on any answer but yes.
func (c *client) offerPlan(ctx, interrupted context.Context, runs []api.Run) error {
	if c.terminal == nil || interrupted.Err() != nil {
		return nil //nolint:nilerr // After Ctrl-C the plan is left waiting.
	}
	plan, err := c.waitingPlan(ctx, runs)
	if plan == nil {
		return err
	}
	yes, err := c.askAboutPlan(interrupted, *plan)
	if !yes {
		return err
	}
	approved, err := c.decidePlan(ctx, plan.Id, true)
	if err != nil {
		return err
	}
	c.afterDecision(approved)
	return c.screen.Err()
}

func (c *client) askAboutPlan(interrupted context.Context, plan api.Plan) (yes bool, err error) {
	question, showErr := c.screen.PlanQuestion(c.terminal, plan)
	defer question.Close() //nolint:staticcheck // It holds the screen even if it could not be shown.
	answer, err := c.prompt(question, showErr)
	if err != nil {
		return false, err
	}
	select {
	case line := <-answer:
		yes = isYes(line)
	case <-interrupted.Done():
	}
	if !yes {
		question.Withdraw("The plan still waits for a decision.")
	}
	return yes, nil
}
