package meter

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"rouse/domain"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/modelapi"
)

type provider struct {
	meter *Meter
	inner model.Provider
}

// Provider meters the harness's requests. A refusal is an error with the code BudgetExceeded, CapReached or Unpriced.
func (m *Meter) Provider(inner model.Provider) model.Provider { return provider{m, inner} }

// Stream records a request's usage before it hands on the reply or the error.
func (p provider) Stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return func(yield func(model.Chunk, error) bool) {
		t := &ticket{meter: p.meter, model: cmp.Or(req.Model, p.meter.Model)}
		req.Admit = func(ctx context.Context, protocol domain.ProviderKind, body []byte) ([]byte, error) {
			return t.admit(ctx, body, func() (modelapi.Call, error) { return modelapi.For(protocol).Inspect(modelapi.Route{}, body) })
		}
		ctx, sent := modelapi.WatchSending(ctx)
		var (
			outcome modelapi.Outcome
			reply   *model.Reply
			failure error
			left    bool
		)
		for chunk, err := range p.inner.Stream(ctx, req) {
			if reply, failure = chunk.Reply, err; reply != nil || err != nil {
				break
			}
			if chunk.Tokens != nil {
				outcome = modelapi.Outcome{Stage: modelapi.Cut, Tokens: *chunk.Tokens}
			}
			if left = !yield(chunk, nil); left {
				break
			}
		}
		if refusal, ok := errors.AsType[*model.Error](failure); ok && refusal.Status != 0 {
			outcome.Stage = modelapi.Unserved
		} else if reply != nil {
			outcome.Stage = modelapi.Whole
			// A request with no tools is for a summary, and not a turn.
			t.final = len(req.Tools) > 0 && len(reply.Message.Calls()) == 0 && !reply.Truncated && !reply.Refused
		} else if sent() {
			outcome.Stage = max(outcome.Stage, modelapi.Unanswered)
		}
		switch unrecorded := p.record(t, outcome); {
		case left:
		case failure != nil || unrecorded != nil:
			yield(model.Chunk{}, cmp.Or(failure, unrecorded))
		case reply != nil:
			yield(model.Chunk{Reply: reply}, nil)
		}
	}
}

func (p provider) record(t *ticket, outcome modelapi.Outcome) error {
	if p.meter.Kind == domain.ProviderDemo {
		return p.meter.Sink.Emit(event.Usage{Model: t.model, Final: t.final, Usage: domain.Usage{Tokens: outcome.Tokens, Priced: true}})
	}
	return t.settle(outcome)
}
