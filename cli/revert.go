package cli

import (
	"context"

	"rouse/cli/api"
	"rouse/fault"
)

// RevertCommand is `rouse revert`.
type RevertCommand struct {
	RunChoice
	Checkpoint string `placeholder:"ID" help:"Go to this checkpoint instead, as to undo a revert."`
	Connection
}

func (r *RevertCommand) Run(ctx context.Context, env *Env) error {
	if r.ID != "" && r.Checkpoint != "" {
		return fault.New(fault.BadInput, "give a run or --checkpoint, not both")
	}
	c := r.open(env, false)
	now, err := r.revert(ctx, c)
	if err != nil {
		return err
	}
	if len(now.Diff.Repos) == 0 {
		c.screen.Say("The worktrees were in that state already.")
		return c.screen.Err()
	}
	c.screen.Say("Reverted. This is what that changed:")
	for _, repo := range now.Diff.Repos {
		c.screen.Stat(repo)
	}
	found, err := api.GetCheckpointBefore(ctx, c.server.Resending(), now.ConversationID, now.Id)
	if err != nil || found.Conversation == nil {
		return err
	}
	for _, edge := range found.Conversation.Checkpoints.Edges {
		c.screen.Gap()
		c.screen.Fact("Undo", c.command("revert", "--checkpoint", edge.Node.Id))
	}
	return c.screen.Err()
}

func (r *RevertCommand) revert(ctx context.Context, c *client) (api.Reverted, error) {
	if r.Checkpoint != "" {
		answer, err := api.RevertToCheckpoint(ctx, c, r.Checkpoint)
		return answer.RevertToCheckpoint, err
	}
	run, err := r.findWriter(ctx, c)
	if err != nil {
		return api.Reverted{}, err
	}
	answer, err := api.RevertRun(ctx, c, run.Id)
	return answer.RevertRun, err
}
