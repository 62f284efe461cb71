package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"rouse/cli/api"
	"rouse/cli/terminal"
	"rouse/domain"
	"rouse/fault"
)

// questionDelay lets the transcript reach the action, which comes on another stream. It also
// keeps an answer that was meant for a withdrawn question from going to the next.
const questionDelay = 500 * time.Millisecond

// scope is the requests that a command answers: a conversation's, a whole workspace's, or as the zero value none.
type scope struct {
	workspaceID    string
	conversationID *string
}

// approver asks about one request at a time, oldest first.
type approver struct {
	*client

	mu      sync.Mutex
	waiting []*request
	arrived chan struct{}
}

type request struct {
	api.Approval
	// withdrawn is closed once the request needs no answer from here, with why set.
	withdrawn chan struct{}
	why       string
}

// attend returns once the server counts this command as an approver, or at once if there is no terminal.
func (c *client) attend(ctx context.Context, attended scope) (leave func(), err error) {
	if attended.workspaceID == "" {
		return func() {}, nil
	}
	a := &approver{client: c, arrived: make(chan struct{}, 1)}
	if c.terminal = terminal.Open(c.stdin); c.terminal == nil {
		c.refusals.unattended = true
		return func() {}, nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	var working sync.WaitGroup
	leave = sync.OnceFunc(func() {
		cancel(nil)
		working.Wait()
		_ = c.terminal.Close()
		c.terminal = nil
	})
	seated := make(chan struct{})
	seat := sync.OnceFunc(func() { close(seated) })
	// The run's own stream tells of an outage.
	quiet := *c.server
	quiet.OnOutage = func() {}
	working.Go(func() {
		cancel(quiet.Attend(ctx, attended.workspaceID, attended.conversationID, func() {
			a.withdraw("The connection was lost. If the request is still open, it follows again.", func(*request) bool { return true })
			seat()
		}, a.update))
	})
	select {
	case <-seated:
	case <-ctx.Done():
		leave()
		return nil, fmt.Errorf("cannot act as an approver: %w", context.Cause(ctx))
	}
	working.Go(func() {
		cancel(a.serve(ctx))
		if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
			c.screen.Warn("This command can no longer ask for approvals: %v", cause)
		}
	})
	return leave, nil
}

func (a *approver) update(news api.Approval) {
	if news.Status != domain.ApprovalPending {
		a.withdraw(howSettled(news), func(r *request) bool { return r.Id == news.Id })
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.waiting = append(a.waiting, &request{Approval: news, withdrawn: make(chan struct{})})
	select {
	case a.arrived <- struct{}{}:
	default:
	}
}

func howSettled(news api.Approval) string {
	if news.Status == domain.ApprovalExpired {
		return "The request expired, which counts as a no."
	}
	person := "Someone"
	if news.DecidedBy != nil {
		person = news.DecidedBy.Name
	}
	return fmt.Sprintf("%s %s it elsewhere.", person, strings.ToLower(string(news.Status)))
}

func (a *approver) withdraw(why string, which func(*request) bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.waiting = slices.DeleteFunc(a.waiting, func(r *request) bool {
		if !which(r) {
			return false
		}
		r.why = why
		close(r.withdrawn)
		return true
	})
}

func (a *approver) oldest() *request {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.waiting) == 0 {
		return nil
	}
	return a.waiting[0]
}

// serve returns when ctx ends, the terminal fails, or the server refuses an answer for good.
func (a *approver) serve(ctx context.Context) error {
	for {
		next := a.oldest()
		if next == nil {
			select {
			case <-a.arrived:
				continue
			case <-ctx.Done():
				return nil
			}
		}
		select {
		case <-time.After(questionDelay):
		case <-next.withdrawn:
			continue
		case <-ctx.Done():
			return nil
		}
		if err := a.ask(ctx, next); err != nil {
			return err
		}
		a.withdraw("", func(r *request) bool { return r == next })
	}
}

func (a *approver) ask(ctx context.Context, r *request) error {
	question, showErr := a.screen.Question(a.terminal, r.Approval)
	answer, err := a.prompt(question, showErr)
	// A question holds the screen even if it could not be shown.
	defer question.Close()
	if err != nil {
		return err
	}
	select {
	case line := <-answer:
		if line == "" {
			question.Withdraw("That counts as a no.")
		}
		return a.decide(ctx, r.Id, isYes(line))
	case <-r.withdrawn:
		question.Withdraw(r.why)
		return nil
	case <-ctx.Done():
		question.Withdraw("The request was left unanswered.")
		return ctx.Err()
	}
}

func isYes(line string) bool {
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
}

func (a *approver) decide(ctx context.Context, id string, approve bool) error {
	_, err := api.DecideApproval(ctx, a.server.Resending(), id, approve)
	if code := fault.CodeOf(err); code == fault.Conflict || code == fault.NotFound {
		a.screen.Warn("Your answer came too late: %v", err)
		return nil
	}
	return err
}
