package cli

import (
	"context"

	"rouse/cli/api"
	"rouse/fault"
)

// GoalCommand is `rouse goal`.
type GoalCommand struct {
	Pause  PauseGoalCommand  `cmd:"" help:"Start no further segment. One that is running finishes."`
	Resume ResumeGoalCommand `cmd:"" help:"Go on with a goal that is paused or has failed."`
	Cancel CancelGoalCommand `cmd:"" help:"End a goal for good, and stop its segment."`
	TopUp  TopUpGoalCommand  `cmd:"" help:"Add to a goal's budget or token cap. One that had used it up goes on."`
}

// GoalChoice is the argument of the commands that act on a goal.
type GoalChoice struct {
	ID string `arg:"" name:"goal" optional:"" help:"The goal's id, or its start or end. Default: the newest goal of the current checkout."`
	Connection
}

// change applies a mutation to the chosen goal, and shows the result.
func (g GoalChoice) change(ctx context.Context, env *Env, mutate func(c *client, id string) (api.Goal, error)) error {
	c := g.open(env, false)
	id, err := g.find(ctx, c)
	if err != nil {
		return err
	}
	goal, err := mutate(c, id)
	if err != nil {
		return err
	}
	c.showGoal(goal)
	return c.screen.Err()
}

func (g GoalChoice) find(ctx context.Context, c *client) (string, error) {
	if g.ID != "" {
		return c.fullID(ctx, "goal", g.ID, idOfGoal)
	}
	run, err := c.newestHere(ctx, "goal", func(run *api.RecentRun) bool { return run.GoalID != nil })
	if err != nil {
		return "", err
	}
	return *run.GoalID, nil
}

func idOfGoal(run *api.RecentRun) string {
	if run.GoalID == nil {
		return ""
	}
	return *run.GoalID
}

// PauseGoalCommand is `rouse goal pause`.
type PauseGoalCommand struct{ GoalChoice }

func (p *PauseGoalCommand) Run(ctx context.Context, env *Env) error {
	return p.change(ctx, env, func(c *client, id string) (api.Goal, error) {
		answer, err := api.PauseGoal(ctx, c, id)
		return answer.PauseGoal, err
	})
}

// ResumeGoalCommand is `rouse goal resume`.
type ResumeGoalCommand struct{ GoalChoice }

func (r *ResumeGoalCommand) Run(ctx context.Context, env *Env) error {
	return r.change(ctx, env, func(c *client, id string) (api.Goal, error) {
		answer, err := api.ResumeGoal(ctx, c, id)
		return answer.ResumeGoal, err
	})
}

// CancelGoalCommand is `rouse goal cancel`.
type CancelGoalCommand struct{ GoalChoice }

func (o *CancelGoalCommand) Run(ctx context.Context, env *Env) error {
	return o.change(ctx, env, func(c *client, id string) (api.Goal, error) {
		answer, err := api.CancelGoal(ctx, c, id)
		return answer.CancelGoal, err
	})
}

// TopUpGoalCommand is `rouse goal top-up`.
type TopUpGoalCommand struct {
	Budget *string `placeholder:"DOLLARS" help:"What to add to its budget, as in 20 or 20.50."`
	Tokens *int64  `placeholder:"N" help:"What to add to its token cap."`
	GoalChoice
}

func (t *TopUpGoalCommand) Run(ctx context.Context, env *Env) error {
	if t.Budget == nil && t.Tokens == nil {
		return fault.New(fault.BadInput, "say what to add, with --budget or --tokens")
	}
	cents, err := parseBudget(t.Budget)
	if err != nil {
		return err
	}
	return t.change(ctx, env, func(c *client, id string) (api.Goal, error) {
		answer, err := api.TopUpGoal(ctx, c, id, cents, t.Tokens)
		return answer.TopUpGoal, err
	})
}
