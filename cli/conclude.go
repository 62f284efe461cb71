package cli

import (
	"context"
	"os"
	"path/filepath"

	"rouse/cli/api"
	"rouse/domain"
)

// conclude says where the work of one conversation's runs is, and what can be done next.
func (c *client) conclude(ctx context.Context, runs []api.Run) error {
	if runs[0].Mode == domain.ModeChat {
		if err := c.showWork(ctx, runs); err != nil {
			return err
		}
	}
	plan, err := c.waitingPlan(ctx, runs)
	if err != nil {
		return err
	}
	if plan != nil {
		c.screen.Fact("Approve", c.command("approve", plan.Id))
	}
	proposal, err := c.waitingProposal(ctx, runs)
	if err != nil {
		return err
	}
	if proposal != nil {
		c.screen.Fact("Approve", c.command("approve", proposal.Id))
	}
	for _, run := range runs {
		if !run.Ended() {
			c.screen.Fact("Follow", c.command("logs", "-f", run.Id))
		} else if run.GoalID == nil && (run.Failed() && !run.Continued || run.Stopped()) {
			c.screen.Fact("Retry", c.command("retry", run.Id))
		}
	}
	c.screen.Fact("Continue", c.continuation(runs[0].ConversationID))
	c.adviseOnHosts(runs[0])
	return c.screen.Err()
}

func (c *client) continuation(conversationID string) string {
	return c.command("run", "--conversation", conversationID) + ` "..."`
}

func (c *client) showWork(ctx context.Context, runs []api.Run) error {
	ids := make([]string, len(runs))
	for i, run := range runs {
		ids[i] = run.Id
	}
	found, err := api.GetWork(ctx, c.server.Resending(), runs[0].ConversationID, ids)
	if err != nil || found.Conversation == nil {
		return err
	}
	trees := found.Conversation.Worktrees
	for _, tree := range trees {
		c.screen.Work(tree)
	}
	// A checkpoint also shows the changes of a run that failed, which its liveness does not.
	if len(found.Conversation.Checkpoints.Edges) == 0 {
		return nil
	}
	last := ids[len(ids)-1]
	if len(runs) == 1 {
		c.screen.Fact("Diff", c.command("diff", last))
	} else {
		c.screen.Fact("Diff", c.command("diff", "--conversation", last))
	}
	if len(trees) > 0 {
		c.screen.Fact("Fetch", c.command("fetch", append(intoFlags(ctx, trees), last)...))
	}
	return nil
}

// intoFlags names the repos that are on this machine, unless the current checkout is all that there is to name.
func intoFlags(ctx context.Context, trees []api.Worktree) (words []string) {
	if here, err := openClone(ctx, "."); err == nil && len(trees) == 1 && here.isOf(trees[0].Repo.Source) {
		return nil
	}
	for _, tree := range trees {
		if _, err := os.Stat(tree.Repo.Source); err == nil && filepath.IsAbs(tree.Repo.Source) {
			words = append(words, "--into", tree.Repo.Source)
		}
	}
	return words
}
