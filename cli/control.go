package cli

import (
	"context"

	"rouse/cli/api"
)

// StopCommand is `rouse stop`.
type StopCommand struct {
	ID string `arg:"" name:"run" help:"The run's id."`
	Connection
}

func (s *StopCommand) Run(ctx context.Context, env *Env) error {
	c := s.open(env, false)
	id, err := c.fullID(ctx, "run", s.ID, idOfRun)
	if err != nil {
		return err
	}
	answer, err := api.StopRun(ctx, c, id)
	if err != nil {
		return err
	}
	switch run := answer.StopRun; {
	case !run.Ended():
		c.screen.Warn("The run has been told to stop, but has not ended yet.")
	case !run.Stopped():
		c.screen.Note("The run had already ended.")
	}
	c.screen.Outcome(answer.StopRun)
	return c.conclude(ctx, []api.Run{answer.StopRun})
}

// RetryCommand is `rouse retry`.
type RetryCommand struct {
	ID string `arg:"" name:"run" help:"The ended run's id."`
	Output
	Connection
}

func (r *RetryCommand) Run(ctx context.Context, env *Env) error {
	c := r.open(env, r.JSON)
	ended, err := c.namedRun(ctx, r.ID)
	if err != nil {
		return err
	}
	return c.drive(ctx, scope{ended.WorkspaceID, &ended.ConversationID}, func() ([]api.Run, error) {
		answer, err := api.RetryRun(ctx, c, ended.Id)
		return []api.Run{answer.RetryRun}, err
	})
}
