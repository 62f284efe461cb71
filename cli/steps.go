package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/cli/api"
	"rouse/cli/terminal"
	"rouse/domain"
	"rouse/fault"
)

// stepPoll is how often a pipeline run is asked how its steps stand.
const stepPoll = 500 * time.Millisecond

var pipelineExits = map[domain.PipelineStatus]error{domain.PipelineFailed: exitFailed, domain.PipelineCancelled: exitStopped}

// followPipeline shows a pipeline run to its end, which sets the exit code. An interrupt cancels it.
func (c *client) followPipeline(ctx, interrupted context.Context, id string) error {
	if c.terminal = terminal.Open(c.stdin); c.terminal != nil {
		defer c.terminal.Close()
	}
	c.screen.Heading("Pipeline run " + id)
	ended, err := c.watchSteps(ctx, interrupted, id)
	if err != nil {
		return fmt.Errorf("%w\nThe pipeline may still be going. To watch it again: %s", err, c.command("pipeline follow", id))
	}
	c.screen.Gap()
	c.screen.PipelineOutcome(ended)
	return cmp.Or(c.screen.Err(), pipelineExits[ended.Status])
}

func (c *client) watchSteps(ctx, interrupted context.Context, id string) (api.PipelineRun, error) {
	shown := map[string]api.Step{}
	for {
		if interrupted.Err() != nil {
			// A conflict means that it has just ended by itself.
			if _, err := api.CancelPipelineRun(ctx, c.server.Resending(), id); err != nil && fault.CodeOf(err) != fault.Conflict {
				return api.PipelineRun{}, err
			}
		}
		run, err := getPipelineRun(ctx, c.server.Resending(), id)
		if err != nil {
			return run, err
		}
		for _, step := range run.Steps {
			if last := shown[step.Id]; step.Status == domain.StepPending || step.Status == last.Status && step.Attempts == last.Attempts {
				continue
			}
			shown[step.Id] = step
			if err := c.showStep(ctx, interrupted, step); err != nil {
				return run, err
			}
		}
		if run.Status != domain.PipelineRunning || c.screen.Err() != nil {
			return run, c.screen.Err()
		}
		time.Sleep(stepPoll)
	}
}

func getPipelineRun(ctx context.Context, server graphql.Client, id string) (api.PipelineRun, error) {
	found, err := api.GetPipelineRun(ctx, server, id)
	if err != nil {
		return api.PipelineRun{}, err
	}
	if found.PipelineRun == nil {
		return api.PipelineRun{}, fault.New(fault.NotFound, "there is no pipeline run %s in a workspace of yours", id)
	}
	return *found.PipelineRun, nil
}

func (c *client) showStep(ctx, interrupted context.Context, step api.Step) error {
	c.screen.Step(step)
	found, err := api.GetStepDetail(ctx, c.server.Resending(), step.Id)
	if err != nil || found.Node == nil {
		return err
	}
	detail := found.Node
	switch step.Status {
	case domain.StepWaiting:
		// A ticket that is in review waits too, but for updateTicket.
		if step.Kind != domain.StepApproval {
			return nil
		}
		return c.offerStep(ctx, interrupted, step, detail.Question(step.Key))
	case domain.StepRunning:
		for _, run := range detail.Runs.Edges {
			c.screen.Fact("Follow", c.command("logs", "-f", run.Node.ID))
		}
	default:
		c.screen.Excerpt(detail.Log)
		for _, run := range detail.Runs.Edges {
			c.screen.Excerpt(run.Node.Summary)
			c.screen.Fact("Logs", c.command("logs", run.Node.ID))
		}
	}
	return nil
}

// offerStep puts an approval step to the user, or says how to decide it.
func (c *client) offerStep(ctx, interrupted context.Context, step api.Step, text string) error {
	if c.terminal == nil {
		c.screen.Excerpt(text)
		c.screen.Fact("Approve", c.command("approve", step.Id))
		return nil
	}
	line, withdrawn, err := c.askAboutStep(interrupted, step, text)
	if err != nil || withdrawn {
		return err
	}
	if !isYes(line) && !slices.Contains([]string{"n", "no"}, strings.ToLower(strings.TrimSpace(line))) {
		c.screen.Fact("Approve", c.command("approve", step.Id))
		return nil
	}
	_, err = api.DecideStep(ctx, c.server.Resending(), step.Id, isYes(line), nil)
	if fault.CodeOf(err) == fault.Conflict {
		c.screen.Warn("Your answer came too late: %v", err)
		return nil
	}
	return err
}

func (c *client) askAboutStep(interrupted context.Context, step api.Step, text string) (line string, withdrawn bool, err error) {
	question, showErr := c.screen.StepQuestion(c.terminal, step.Key, text)
	defer question.Close() //nolint:staticcheck // It holds the screen even if it could not be shown.
	typed, err := c.prompt(question, showErr)
	if err != nil {
		return "", false, err
	}
	for {
		select {
		case line := <-typed:
			if line == "" {
				question.Withdraw("The step still waits for a decision.")
			}
			return line, false, nil
		case <-interrupted.Done():
			question.Withdraw("The step was left undecided.")
			return "", true, nil
		case <-time.After(waitPoll):
		}
		// Whatever follows the question reports any failure that matters.
		run, err := getPipelineRun(interrupted, c.server, step.PipelineRunID)
		if err == nil && !slices.ContainsFunc(run.Steps, func(s api.Step) bool { return s.Id == step.Id && s.Status == domain.StepWaiting }) {
			question.Withdraw("The step was decided elsewhere, or has ended.")
			return "", true, nil
		}
	}
}
