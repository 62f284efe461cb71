package cli

import (
	"context"
	"fmt"
	"sync"
	"time"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

// waitPoll is how often a pending run is asked what it waits for, which no event tells.
const waitPoll = time.Second

// watch shows runs to their ends, one after another so that transcripts do not mix, and returns their final states.
func (c *client) watch(ctx context.Context, runs []api.Run) ([]api.Run, error) {
	ended := make([]api.Run, len(runs))
	for i, run := range runs {
		if i > 0 {
			c.screen.Gap()
		}
		err := c.stream(ctx, run, func(api.Event) bool { return true })
		if err == nil {
			ended[i], err = getRun(ctx, c.server.Resending(), run.Id)
		}
		if err == nil {
			err = c.showOutcome(ctx, ended[i])
		}
		if err != nil {
			return nil, c.withWayBack(err, runs[i:])
		}
	}
	return ended, nil
}

// showOutcome shows what a run has delivered, what its checks found, and how it stands.
func (c *client) showOutcome(ctx context.Context, run api.Run) error {
	if run.Mode != domain.ModeChat {
		found, err := api.GetDeliverables(ctx, c.server.Resending(), run.Id)
		if err != nil {
			return err
		}
		if found.Run != nil {
			c.screen.Deliverables(*found.Run)
		}
	}
	if run.ChecksPassed != nil {
		found, err := api.GetCheckResults(ctx, c.server.Resending(), run.Id)
		if err != nil {
			return err
		}
		if found.Run != nil {
			c.screen.Gap()
			for _, result := range found.Run.CheckResults {
				c.screen.CheckResult(result)
			}
		}
	}
	c.screen.Outcome(run)
	return nil
}

// stream shows a run's events until the last, or until more says no.
func (c *client) stream(ctx context.Context, run api.Run, more func(api.Event) bool) error {
	transcript := c.screen.Transcript(run)
	defer c.screen.EndLine()

	waiting, started := context.WithCancel(ctx)
	var poller sync.WaitGroup
	defer poller.Wait()
	defer started()
	if run.Status == domain.RunPending {
		poller.Go(func() { c.explainWait(waiting, run.Id) })
	}

	for event, err := range c.server.Follow(ctx, run.Id, c.skipped(run)) {
		if err != nil {
			return err
		}
		started()
		transcript.Show(event)
		c.noteRefusal(ctx, run, event)
		if event.Type == api.Debug && event.Kind == api.KindQuestion && !run.Ended() {
			c.takeQuestions(ctx, run)
		}
		if c.screen.Err() != nil || !more(event) {
			break
		}
	}
	return c.screen.Err()
}

func (c *client) explainWait(ctx context.Context, runID string) {
	var told string
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(waitPoll):
		}
		// The stream reports any failure that matters.
		if run, err := getRun(ctx, c.server, runID); err == nil && run.WaitingFor != nil && *run.WaitingFor != told {
			told = *run.WaitingFor
			c.screen.Note("Waiting for %s.", told)
		}
	}
}

// withWayBack tells how to return to runs that were lost sight of, unless the server refused to show them.
func (c *client) withWayBack(err error, runs []api.Run) error {
	if code := fault.CodeOf(err); code != fault.Unavailable && code != fault.Internal {
		return err
	}
	for _, run := range runs {
		err = fmt.Errorf("%w\nThe run's events are kept. To watch it again: %s", err, c.command("logs", "-f", run.Id))
	}
	return err
}
