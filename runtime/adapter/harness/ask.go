package harness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/model"
)

const (
	// maxAttempts allows waits of 1, 2, 4 and 8 times the first delay.
	maxAttempts = 5
	// maxRetryAfter is the longest wait that a service may ask of a run.
	maxRetryAfter = time.Minute
)

// attempt is what one model request left behind.
type attempt struct {
	reply  *model.Reply
	tokens domain.Tokens
	// firstEvent is the number of its first text or thinking, or zero if it showed none.
	firstEvent int
}

// display is what becomes of an attempt's text and thinking.
type display func(*attempt, event.Event) error

func hide(*attempt, event.Event) error { return nil }

// ask tries until it has one whole reply.
func (r *run) ask(ctx context.Context, req model.Request, show display) (attempt, error) {
	for number := 1; ctx.Err() == nil; number++ {
		a, failure := r.stream(ctx, req, show)
		if failure == nil {
			return a, nil
		}
		if ctx.Err() != nil {
			// What a stopped agent had said stays in its reply.
			break
		}
		wait, retry := r.backOff(failure, number)
		note := fmt.Sprintf("Attempt %d failed: %v", number, failure)
		if retry {
			note = fmt.Sprintf("Attempt %d failed, trying again in %s: %v", number, wait.Round(time.Millisecond), failure)
		}
		if err := r.abandon(a, note); err != nil {
			return attempt{}, err
		}
		if !retry {
			return attempt{}, failure
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return attempt{}, context.Cause(ctx)
}

func (r *run) stream(ctx context.Context, req model.Request, show display) (a attempt, _ error) {
	for chunk, err := range r.req.Provider.Stream(ctx, req) {
		switch {
		case chunk.Text != "":
			err = show(&a, event.Text{Text: chunk.Text})
		case chunk.Thinking != "":
			err = show(&a, event.Thinking{Text: chunk.Thinking})
		case chunk.Tokens != nil:
			a.tokens = *chunk.Tokens
		case chunk.Reply != nil:
			a.reply = chunk.Reply
		}
		if err != nil {
			return a, err
		}
	}
	if a.reply == nil {
		return a, fault.New(fault.ProviderMalformed, "the model's stream ended without an answer")
	}
	return a, nil
}

func (r *run) show(a *attempt, e event.Event) error {
	if a.firstEvent == 0 {
		last, err := r.sink.Sync()
		if err != nil {
			return err
		}
		a.firstEvent = last + 1
	}
	return r.sink.Emit(e)
}

func (r *run) abandon(a attempt, note string) error {
	debug := event.Debug{Topic: event.TopicAttemptAbandoned, Message: note}
	if a.firstEvent != 0 {
		last, err := r.sink.Sync()
		if err != nil {
			return err
		}
		debug.Discard = &event.Range{From: a.firstEvent, To: last}
	}
	return r.sink.Emit(debug)
}

// backOff spreads the waits, so that runs that failed together do not return together.
func (r *run) backOff(err error, number int) (wait time.Duration, retry bool) {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || !failure.Retry || number == maxAttempts || failure.RetryAfter > maxRetryAfter || failure.RetryAfter > 0 && r.req.Loop.HasFallback {
		return 0, false
	}
	delay := r.retryDelay << (number - 1)
	return max(delay*3/4, failure.RetryAfter) + rand.N(delay/2+1), true
}
