// Package harness is the built-in agent: a loop of model requests and tool calls.
package harness

import (
	"cmp"
	"context"
	"time"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
	"rouse/runtime/model"
	"rouse/runtime/sandbox"
)

const (
	// maxTruncations is how many answers in a row may hit the output limit.
	maxTruncations = 4
	continuePrompt = "Your answer was cut off at the output limit. Continue exactly where it stopped, without repeating anything."
)

// Options tunes the harness.
type Options struct {
	// RetryDelay is the first wait after a failed model request; zero means one second.
	RetryDelay time.Duration
}

// New returns the harness, which any number of runs may share.
func New(options Options) adapter.Adapter {
	return harness{retryDelay: cmp.Or(options.RetryDelay, time.Second)}
}

type harness struct{ retryDelay time.Duration }

func (harness) Capabilities() adapter.Capabilities {
	return adapter.Capabilities{
		GatesTools: true,
		Providers:  []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI, domain.ProviderGemini, domain.ProviderDemo},
	}
}

// run is one agent's loop and its history.
type run struct {
	harness
	req      adapter.Request
	sink     event.Sink
	messages []model.Message
}

// Run has no use for the box: the tools that start processes were given it.
func (h harness) Run(ctx context.Context, req adapter.Request, _ sandbox.Box, sink event.Sink) error {
	r := &run{harness: h, req: req, sink: sink}
	r.tell(model.Text{Text: req.Prompt})
	for truncations := 0; ; {
		reply, err := r.ask(ctx)
		if err != nil {
			return err
		}
		if err := r.explainStop(reply); err != nil {
			return err
		}
		if reply.Refused {
			return fault.New(fault.ProviderRejected, "the model refused to answer")
		}
		if !reply.Truncated {
			truncations = 0
		} else if truncations++; truncations == maxTruncations {
			return fault.New(fault.LimitExceeded, "%d answers in a row hit the model's output limit", maxTruncations)
		}

		calls := r.accept(reply)
		switch {
		case len(calls) > 0:
			results, err := r.runCalls(ctx, calls)
			if err != nil {
				return err
			}
			r.tell(results...)
		case reply.Truncated:
			r.tell(model.Text{Text: continuePrompt})
		default:
			return nil
		}
	}
}

func (r *run) tell(parts ...model.Part) {
	r.messages = append(r.messages, model.Message{Parts: parts})
}

func (r *run) explainStop(reply *model.Reply) error {
	var message string
	switch {
	case reply.Refused:
		message = "The provider's safety rules ended the answer."
	case reply.Truncated:
		message = "The answer was cut off at the model's output limit."
	case reply.Message.Empty():
		message = "The model gave an empty answer."
	default:
		return nil
	}
	return r.sink.Emit(event.Debug{Topic: event.TopicModelStop, Message: message})
}
