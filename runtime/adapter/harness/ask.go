package harness

import (
	"cmp"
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
	tokens *domain.Tokens
	// firstEvent is the number of its first text or thinking, or zero if it had none.
	firstEvent int
}

// ask gets one whole reply, and pays for every attempt at it.
func (r *run) ask(ctx context.Context) (*model.Reply, error) {
	for number := 1; ctx.Err() == nil; number++ {
		var a attempt
		failure := r.stream(ctx, &a)
		if failure == nil {
			return a.reply, r.meter(a)
		}
		if ctx.Err() != nil {
			// What a stopped agent had said stays in its reply.
			if err := r.meter(a); err != nil {
				return nil, errors.Join(context.Cause(ctx), err)
			}
			break
		}
		wait, retry := r.backOff(failure, number)
		note := fmt.Sprintf("Attempt %d failed: %v", number, failure)
		if retry {
			note = fmt.Sprintf("Attempt %d failed, trying again in %s: %v", number, wait.Round(time.Millisecond), failure)
		}
		if err := cmp.Or(r.abandon(a, note), r.meter(a)); err != nil {
			return nil, err
		}
		if !retry {
			return nil, failure
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return nil, context.Cause(ctx)
}

func (r *run) stream(ctx context.Context, a *attempt) error {
	req := model.Request{Model: r.req.Model, Effort: r.req.Effort, System: r.req.System, Messages: r.messages}
	for _, t := range r.req.Tools {
		req.Tools = append(req.Tools, model.ToolSpec{Name: t.Name, Description: t.Description, Schema: t.Schema})
	}
	for chunk, err := range r.req.Provider.Stream(ctx, req) {
		switch {
		case chunk.Text != "":
			err = r.show(a, event.Text{Text: chunk.Text})
		case chunk.Thinking != "":
			err = r.show(a, event.Thinking{Text: chunk.Thinking})
		case chunk.Tokens != nil:
			a.tokens = chunk.Tokens
		case chunk.Reply != nil:
			a.reply = chunk.Reply
		}
		if err != nil {
			return err
		}
	}
	if a.reply == nil {
		return fault.New(fault.ProviderMalformed, "the model's stream ended without an answer")
	}
	return nil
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

// meter gives a whole reply with no usage zero tokens, so that it shows as unpriced and not as free.
func (r *run) meter(a attempt) error {
	switch {
	case a.tokens != nil:
		return r.req.Meter(r.req.Model, *a.tokens)
	case a.reply != nil:
		return r.req.Meter(r.req.Model, domain.Tokens{})
	}
	return nil
}

// backOff spreads the waits, so that runs that failed together do not return together.
func (h harness) backOff(err error, number int) (wait time.Duration, retry bool) {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || !failure.Retry || number == maxAttempts || failure.RetryAfter > maxRetryAfter {
		return 0, false
	}
	delay := h.retryDelay << (number - 1)
	return max(delay*3/4, failure.RetryAfter) + rand.N(delay/2+1), true
}
