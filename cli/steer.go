package cli

import (
	"context"

	"rouse/cli/api"
)

// join notes the runs that were going already, and that a message steers.
func (c *client) join(runs []api.Run, messageID string) {
	for _, run := range runs {
		if run.MessageID == nil || *run.MessageID != messageID {
			c.steered[run.Id] = messageID
			c.screen.Warn("@%s is working already, so your message goes to that run, and Ctrl-C stops it.\nFor its transcript so far: %s",
				run.Agent.Name, c.command("logs", run.Id))
		}
	}
}

// skipped is how many of a run's events came before this command's message.
func (c *client) skipped(run api.Run) int {
	if c.steered[run.Id] == "" || run.Ended() {
		return 0
	}
	return run.LastSeq
}

// takenOver returns the runs that the message got instead, where a steered run ended without reading it.
func (c *client) takenOver(ctx context.Context, ended []api.Run) (runs []api.Run, err error) {
	for _, run := range ended {
		if c.steered[run.Id] == "" {
			continue
		}
		found, err := api.GetFirstRun(ctx, c.server.Resending(), c.steered[run.Id], run.AgentID)
		if err != nil {
			return nil, err
		}
		for _, edge := range found.Runs.Edges {
			c.screen.Gap()
			c.screen.Note("@%s ended before it read your message, which has a run of its own.", run.Agent.Name)
			runs = append(runs, *edge.Node)
		}
	}
	return runs, nil
}
