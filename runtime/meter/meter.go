// Package meter is where a run's model requests are reserved, priced and recorded, for the harness and the gateway alike.
package meter

import (
	"context"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/budget"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/model"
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

type Meter struct{}

func New(config Config) *Meter { panic("todo") }

// Provider meters the harness's requests. A refusal is an error with the code BudgetExceeded, CapReached or Unpriced.
func (m *Meter) Provider(inner model.Provider) model.Provider { panic("todo") }

// Report records what a program with its own login says that it has spent. With Priced false, the server prices the tokens.
func (m *Meter) Report(model string, usage domain.Usage) error { panic("todo") }

// Unmetered is asked before a program starts with its own login. It fails with Unpriced if any cap is over the run.
func (m *Meter) Unmetered(ctx context.Context) error { panic("todo") }

// Unsettled returns the usage events that settle what a run has left reserved, for the transaction that closes it to append.
func Unsettled(ctx context.Context, db *store.DB, runID uuid.UUID) ([]event.Event, error) {
	panic("todo")
}
