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
		GatesTools: true, Steers: true, Pauses: true,
		Providers: []domain.ProviderKind{domain.ProviderAnthropic, domain.ProviderOpenAI, domain.ProviderGemini, domain.ProviderDemo},
	}
}

// run is one agent's loop and its history.
type run struct {
	harness
	req     adapter.Request
	sink    event.Sink
	tools   []model.ToolSpec
	history history
	window  window
	// truncations counts the answers in a row that hit the output limit.
	truncations int
}

// Run has no use for the box: the tools that start processes were given it.
func (h harness) Run(ctx context.Context, req adapter.Request, _ sandbox.Box, sink event.Sink) error {
	r := &run{harness: h, req: req, sink: sink, history: resumed(req.Prompt, req.Loop.Past)}
	for _, t := range req.Tools {
		r.tools = append(r.tools, model.ToolSpec{Name: t.Name, Description: t.Description, Schema: t.Schema})
	}
	r.window = newWindow(req.Loop.ContextWindow, req.System, r.tools)

	for finished := req.Loop.Past.Finished; ; {
		steers, err := req.Loop.Boundary(ctx, finished)
		if err != nil || finished && len(steers) == 0 {
			return err
		}
		for _, steer := range steers {
			r.history.tell(model.Text{Text: steer.Text})
			if err := steer.Delivered(); err != nil {
				return err
			}
		}
		if finished {
			// The request that follows has a boundary of its own, at which the run can pause.
			finished = false
		} else if finished, err = r.turn(ctx); err != nil {
			return err
		}
	}
}

// turn gets one answer and runs its calls. It is true if the model has stopped.
func (r *run) turn(ctx context.Context) (finished bool, err error) {
	reply, err := r.askWithinWindow(ctx)
	if err != nil {
		return false, err
	}
	if err := r.explainStop(reply); err != nil {
		return false, err
	}
	if reply.Refused {
		return false, fault.New(fault.ProviderRejected, "the model refused to answer")
	}
	if !reply.Truncated {
		r.truncations = 0
	} else if r.truncations++; r.truncations == maxTruncations {
		return false, fault.New(fault.LimitExceeded, "%d answers in a row hit the model's output limit", maxTruncations)
	}

	switch calls := r.accept(reply); {
	case len(calls) > 0:
		results, err := r.runCalls(ctx, calls)
		r.history.tell(results...)
		return false, err
	case reply.Truncated:
		r.history.tell(model.Text{Text: continuePrompt})
		return false, nil
	}
	return true, nil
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
