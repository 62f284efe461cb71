// Package meter is where a run's model requests are reserved, priced and recorded, for the harness and the gateway alike.
package meter

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/budget"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/modelapi"
	"rouse/runtime/price"
	"rouse/store"
)

// Config is one run's share of it. A subagent has a meter of its own.
type Config struct {
	DB      *store.DB
	Journal *journal.Journal
	Budgets *budget.Service
	Log     logrus.FieldLogger
	// Run makes the requests. Root is the run whose caps apply: Run itself, or the one at the top of its subagents.
	Run, Root *ent.Run
	Kind      domain.ProviderKind
	// Model stands in for a request that names none.
	Model string
	// ContextWindow is the agent's own figure for Model, or zero.
	ContextWindow int64
	// Price is false for a model with no known price.
	Price func(ctx context.Context, model string) (price.Price, bool, error)
	Sink  event.Sink
	// Lifetime outlasts the run, since a cut request costs money too.
	Lifetime context.Context
	// Wait shows the run as BLOCKED on what, and excuses its silence, until done is called.
	Wait func(what string) (done func())
	// Refused is told of each request through the gateway that a budget refused, so that a program can be ended.
	Refused func(cause error)
}

// retryEvery paces the tries during an outage of the database.
const retryEvery = 250 * time.Millisecond

// Meter serves one run. It is safe for concurrent use.
type Meter struct {
	Config

	// cramped is true if the last answer ran into a limit that was lowered.
	cramped atomic.Bool
	// latest is the worst case of the last request under a cap.
	latest atomic.Pointer[worstCase]

	mu sync.Mutex
	// prices holds each model's price as the run first found it.
	prices map[string]price.Price
}

// New makes a run's meter.
func New(config Config) *Meter {
	config.Lifetime = viewer.System(config.Lifetime)
	return &Meter{Config: config, prices: map[string]price.Price{}}
}

// Admit meters a request that passes the gateway, as gateway.Meter describes.
func (m *Meter) Admit(ctx context.Context, call modelapi.Call) ([]byte, func(modelapi.Outcome) error, error) {
	t := &ticket{meter: m, model: call.Model}
	body, err := t.admit(ctx, call.Body, func() (modelapi.Call, error) { return call, nil })
	if fault.RefusedByBudget(err) {
		m.Refused(err)
	}
	return body, t.settle, err
}

// Report records what a program with its own login says that it has spent. With Priced false, the server prices the tokens.
func (m *Meter) Report(model string, usage domain.Usage) error {
	model = cmp.Or(model, m.Model)
	if usage.Priced {
		return m.Sink.Emit(event.Usage{Model: model, Usage: usage})
	}
	t := &ticket{meter: m, model: model}
	if err := m.persist(m.Lifetime, t.findPrice); err != nil {
		m.Log.WithError(err).WithField("run", m.Run.ID).Error("Cannot read a price")
	}
	return t.settle(modelapi.Outcome{Stage: modelapi.Whole, Tokens: usage.Tokens})
}

// InputRoom is what the input of the last request under a cap had to reserve. A run is refused about that far short of its cap.
func (m *Meter) InputRoom() (micros, tokens int64) {
	if w := m.latest.Load(); w != nil {
		return w.micros(0), w.tokens(0)
	}
	return 0, 0
}

// Unmetered is asked before a program starts with its own login. It fails with Unpriced if any cap is over the run.
func (m *Meter) Unmetered(ctx context.Context) error {
	capped, err := m.capped(viewer.System(ctx))
	if capped {
		return fault.New(fault.Unpriced, "a cap is over this run, and a program with its own login spends where the server cannot stop it: "+
			"give the agent a provider's key, or lift the cap")
	}
	return err
}

func (m *Meter) capped(ctx context.Context) (bool, error) {
	if m.Root.CapMicros != nil || m.Root.CapTokens != nil || m.Root.OrchestrationID != nil {
		return true, nil
	}
	gates, err := m.Budgets.Gates(ctx, m.Run.WorkspaceID, m.Run.AgentID)
	return len(gates) > 0, err
}

// priceOf is nil for a model with no known price.
func (m *Meter) priceOf(ctx context.Context, model string) (*price.Price, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	rate, known := m.prices[model]
	if !known {
		var err error
		if rate, known, err = m.Price(ctx, model); err != nil || !known {
			return nil, err
		}
		m.prices[model] = rate
	}
	return &rate, nil
}

// persist outlasts an outage of the database, as a run's events do.
func (m *Meter) persist(ctx context.Context, step func(context.Context) error) error {
	for {
		err := step(ctx)
		if err == nil || !store.Transient(err) {
			return err
		}
		select {
		case <-time.After(retryEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
