package cli

import (
	"cmp"
	"context"

	"rouse/cli/api"
	"rouse/fault"
)

// LogsCommand is `rouse logs`.
type LogsCommand struct {
	ID     string `arg:"" name:"run" optional:"" help:"The run's id. Default: the newest run."`
	Follow bool   `short:"f" help:"Go on until the run ends, and exit with its outcome. Ctrl-C leaves it running."`
	Output
	Connection
}

func (l *LogsCommand) Run(ctx context.Context, env *Env) error {
	c := l.open(env, l.JSON)
	run, err := l.find(ctx, c)
	if err != nil {
		return err
	}
	if l.Follow {
		ended, err := c.pursue(ctx, context.Background(), []api.Run{run})
		if err != nil {
			return err
		}
		return cmp.Or(c.conclude(ctx, ended), verdict(ended, nil))
	}
	if run.LastSeq == 0 {
		c.screen.Transcript(run)
	} else if err := c.stream(ctx, run, func(event api.Event) bool { return event.Seq < run.LastSeq }); err != nil {
		return err
	}
	if err := c.showOutcome(ctx, run); err != nil {
		return err
	}
	return c.conclude(ctx, []api.Run{run})
}

func (l *LogsCommand) find(ctx context.Context, c *client) (api.Run, error) {
	if l.ID != "" {
		return c.namedRun(ctx, l.ID)
	}
	newest, err := c.listRuns(ctx, 1, nil)
	if err != nil {
		return api.Run{}, err
	}
	if len(newest) == 0 {
		return api.Run{}, fault.New(fault.NotFound, "there are no runs yet")
	}
	return newest[0].Run, nil
}
