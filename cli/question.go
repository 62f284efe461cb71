package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"

	"rouse/cli/api"
	"rouse/fault"
)

// takeQuestions puts a run's open questions to the user, or says how to answer them.
func (c *client) takeQuestions(ctx context.Context, run api.Run) {
	// The stream reports any failure that matters.
	open, _ := openQuestions(ctx, c.server.Resending(), run.Id)
	for _, asked := range open {
		if c.terminal == nil || !c.settle(ctx, run, asked) {
			c.screen.Warn("@%s waits for an answer until %s. A message to the conversation answers:\n%s",
				run.Agent.Name, asked.ExpiresAt.Local().Format(time.TimeOnly), c.continuation(run.ConversationID))
		}
	}
}

func openQuestions(ctx context.Context, server graphql.Client, runID string) (open []api.Question, err error) {
	found, err := api.GetOpenQuestions(ctx, server, runID)
	if err != nil || found.Run == nil {
		return nil, err
	}
	for _, edge := range found.Run.Questions.Edges {
		open = append(open, *edge.Node)
	}
	return open, nil
}

// settle reports whether the question needs no answer any more.
func (c *client) settle(ctx context.Context, run api.Run, asked api.Question) bool {
	for {
		answer, withdrawn, err := c.askUser(ctx, run, asked)
		if err == nil && answer != "" {
			_, err = api.AnswerQuestion(ctx, c.server.Resending(), asked.Id, answer)
		}
		switch code := fault.CodeOf(err); {
		case err == nil:
			return withdrawn || answer != ""
		case code == fault.Conflict || code == fault.NotFound:
			c.screen.Warn("Your answer came too late: %v", err)
			return true
		case code == fault.BadInput || code == fault.LimitExceeded:
			c.screen.Warn("Your answer was refused: %v", err)
		default:
			c.screen.Warn("This command cannot take your answer: %v", err)
			return false
		}
	}
}

// askUser asks again after a blank line, and gives no answer after Ctrl-D.
func (c *client) askUser(ctx context.Context, run api.Run, asked api.Question) (answer string, withdrawn bool, err error) {
	question, showErr := c.screen.AgentQuestion(c.terminal, run.Agent.Name, asked)
	defer question.Close() //nolint:staticcheck // It holds the screen even if it could not be shown.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	closed := c.whenClosed(ctx, run.Id, asked.Id)
	for answer == "" {
		typed, err := c.prompt(question, showErr)
		if err != nil {
			return "", false, err
		}
		select {
		case line := <-typed:
			if line == "" {
				question.Withdraw("The question was left unanswered.")
				return "", false, nil
			}
			answer = strings.TrimSpace(line)
		case <-closed:
			question.Withdraw("The question was answered elsewhere, or has expired.")
			return "", true, nil
		}
	}
	// A number that is itself one of the options means that option.
	if n, err := strconv.Atoi(answer); err == nil && n >= 1 && n <= len(asked.Options) && !slices.Contains(asked.Options, answer) {
		answer = asked.Options[n-1]
	}
	return answer, false, nil
}

// whenClosed polls, because the transcript stands still under an open question. Its channel also closes when ctx ends.
func (c *client) whenClosed(ctx context.Context, runID, questionID string) <-chan struct{} {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(waitPoll):
			}
			open, err := openQuestions(ctx, c.server, runID)
			if err == nil && !slices.ContainsFunc(open, func(q api.Question) bool { return q.Id == questionID }) {
				return
			}
		}
	}()
	return closed
}
