package cli

import (
	"context"
	"time"

	"rouse/cli/api"
)

// pauseWait is how long take-over waits for an agent to finish its turn.
const pauseWait = 10 * time.Second

// TakeOverCommand is `rouse take-over`.
type TakeOverCommand struct {
	RunChoice
	Connection
}

func (t *TakeOverCommand) Run(ctx context.Context, env *Env) error {
	c := t.open(env, false)
	run, err := t.find(ctx, c, "run", anyRun)
	if err != nil {
		return err
	}
	answer, err := api.TakeOver(ctx, c, run.ConversationID)
	if err != nil {
		return err
	}
	c.screen.Say("Taken over. The conversation's agents wait until it is handed back.")
	for _, tree := range answer.TakeOver.Worktrees {
		c.screen.Work(tree)
	}
	c.screen.Fact("Hand back", c.command("hand-back", run.Id))
	if err := c.awaitPause(ctx, run.ConversationID); err != nil {
		return err
	}
	return c.screen.Err()
}

func (c *client) awaitPause(ctx context.Context, conversationID string) error {
	for deadline := time.Now().Add(pauseWait); ; time.Sleep(quickPoll) {
		found, err := api.GetWorkingRuns(ctx, c.server.Resending(), conversationID)
		if err != nil || len(found.Runs.Edges) == 0 {
			return err
		}
		if time.Now().After(deadline) {
			c.screen.Warn("@%s is still in the middle of a turn, and may change files until that ends.", found.Runs.Edges[0].Node.Agent.Name)
			return nil
		}
	}
}

// HandBackCommand is `rouse hand-back`.
type HandBackCommand struct {
	RunChoice
	Note string `placeholder:"TEXT" help:"Tell the agents this, beside what you changed."`
	Connection
}

func (h *HandBackCommand) Run(ctx context.Context, env *Env) error {
	c := h.open(env, false)
	run, err := h.find(ctx, c, "conversation that is taken over", func(run *api.RecentRun) bool { return run.Conversation.TakenOverAt != nil })
	if err != nil {
		return err
	}
	answer, err := api.HandBack(ctx, c, run.ConversationID, optional(h.Note))
	if err != nil {
		return err
	}
	c.screen.Say("Handed back.")
	for _, tree := range answer.HandBack.Worktrees {
		c.screen.Work(tree)
	}
	for _, edge := range answer.HandBack.Runs.Edges {
		c.screen.Fact("Follow", c.command("logs", "-f", edge.Node.Id))
	}
	c.screen.Fact("Continue", c.continuation(run.ConversationID))
	return c.screen.Err()
}
