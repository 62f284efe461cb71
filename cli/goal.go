package cli

import (
	"context"
	"slices"
	"time"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

// quickPoll is how often the server is asked about a step that it takes at once, and that no event of a run tells.
const quickPoll = 200 * time.Millisecond

// followGoals watches the goals of ended runs until none is active. It returns their further segments, and their final states by id.
func (c *client) followGoals(ctx, interrupted context.Context, ended []api.Run) (segments []api.Run, goals map[string]api.Goal, err error) {
	goals = map[string]api.Goal{}
	for _, last := range slices.Backward(ended) {
		if last.GoalID == nil || goals[*last.GoalID].Id != "" {
			continue
		}
		for {
			goal, err := c.awaitSegment(ctx, interrupted, last)
			if err != nil {
				return nil, nil, err
			}
			if len(goal.Runs.Edges) == 0 {
				goals[goal.Id] = goal.Goal
				c.showGoal(goal.Goal)
				break
			}
			c.screen.Gap()
			watched, err := c.pursue(ctx, interrupted, []api.Run{*goal.Runs.Edges[0].Node})
			if err != nil {
				return nil, nil, err
			}
			last = watched[len(watched)-1]
			segments = append(segments, watched...)
		}
	}
	return segments, goals, nil
}

// showGoal says how a goal stands, and what would let it go on.
func (c *client) showGoal(goal api.Goal) {
	c.screen.GoalOutcome(goal)
	switch goal.Status {
	case domain.GoalPaused, domain.GoalFailed:
		c.screen.Fact("Resume", c.command("goal resume", goal.Id))
	case domain.GoalExhausted:
		c.screen.Fact("Top up", c.command("goal top-up", goal.Id, "--budget", "5"))
	}
}

// awaitSegment returns once the goal has a segment after last, or will have none. An interrupt pauses it.
func (c *client) awaitSegment(ctx, interrupted context.Context, last api.Run) (*api.GoalProgress, error) {
	for ; ; time.Sleep(quickPoll) {
		found, err := api.GetNextSegment(ctx, c.server.Resending(), last.Id)
		switch {
		case err != nil:
			return nil, fault.New(fault.CodeOf(err), "%w\nThe goal may still be going. For its runs: %s", err, c.command("runs"))
		case found.Run == nil || found.Run.Goal == nil:
			return nil, fault.New(fault.NotFound, "the goal's conversation is gone")
		case found.Run.Goal.Status != domain.GoalActive || len(found.Run.Goal.Runs.Edges) > 0:
			return found.Run.Goal, nil
		case interrupted.Err() != nil:
			// A conflict means that it has just ended by itself.
			if _, err := api.PauseGoal(ctx, c.server.Resending(), found.Run.Goal.Id); err != nil && fault.CodeOf(err) != fault.Conflict {
				return nil, fault.New(fault.CodeOf(err), "cannot pause the goal, which may still be going: %w", err)
			}
		}
	}
}
