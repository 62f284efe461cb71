package meter

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/reservation"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/journal"
	"rouse/runtime/modelapi"
	"rouse/runtime/price"
	"rouse/store"
)

// ticket is one request, from its admission to its usage event.
type ticket struct {
	// final is event.Usage's.
	final bool

	meter *Meter
	model string
	// rate is nil for a model with no known price.
	rate *price.Price

	// The rest is set only under a cap. The id is that of the request's place in a line, and then of its reservation.
	id    uuid.UUID
	worst worstCase
	// output is the limit that was reserved for.
	output int64
}

func (t *ticket) findPrice(ctx context.Context) (err error) {
	t.rate, err = t.meter.priceOf(ctx, t.model)
	return err
}

// admit returns the body to send. After an error nothing is reserved.
func (t *ticket) admit(ctx context.Context, body []byte, inspect func() (modelapi.Call, error)) ([]byte, error) {
	m, capped := t.meter, false
	ctx = viewer.System(ctx)
	err := m.persist(ctx, func(ctx context.Context) (err error) {
		if capped, err = m.capped(ctx); err != nil {
			return err
		}
		return t.findPrice(ctx)
	})
	if err == nil && capped {
		body, err = t.admitUnderCap(ctx, inspect)
	}
	if err == nil {
		return body, nil
	}
	t.release()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if fault.CodeOf(err) == fault.Internal {
		m.Log.WithError(err).WithField("run", m.Run.ID).Error("Cannot admit a model request")
		return nil, fault.New(fault.Unavailable, "the server could not read this run's budget; its log has the cause")
	}
	return nil, err
}

func (t *ticket) admitUnderCap(ctx context.Context, inspect func() (modelapi.Call, error)) ([]byte, error) {
	call, err := inspect()
	if err != nil {
		return nil, err
	}
	if t.worst, err = t.meter.worstCaseOf(call, t.rate); err != nil {
		return nil, err
	}
	t.meter.latest.Store(new(t.worst))
	// The run's last request must have been settled, or this one would wait for it.
	if _, err := t.meter.Sink.Sync(); err != nil {
		return nil, err
	}
	if err := t.reserve(ctx); err != nil {
		return nil, err
	}
	return call.Limited(t.output)
}

// settle records what the request cost. Under a cap, what the provider left unsaid is charged at its worst case.
func (t *ticket) settle(outcome modelapi.Outcome) error {
	reserved := t.id != uuid.Nil
	if outcome.Stage == modelapi.Unserved || outcome.Stage == modelapi.Unanswered && !reserved {
		t.release()
		return nil
	}
	t.meter.cramped.Store(t.output < t.worst.asked && outcome.Tokens.OutputTokens >= t.output)
	window := event.Usage{Model: t.model, Reservation: t.id}
	tokens, unknownInput := outcome.Tokens, int64(0)
	// A provider that reports no tokens has still charged for them.
	silent := tokens == domain.Tokens{}
	if reserved && (silent || outcome.Stage != modelapi.Whole) {
		tokens.OutputTokens, window.Estimated = max(tokens.OutputTokens, t.output*t.worst.choices), true
	}
	if reserved && tokens == (domain.Tokens{OutputTokens: tokens.OutputTokens}) {
		unknownInput, window.Estimated = t.worst.input, true
	}
	tokens.InputTokens += unknownInput
	window.Usage.Tokens = tokens
	if t.rate != nil && (reserved || !silent) {
		rate := *t.rate
		if unknownInput > 0 {
			rate.Input = t.worst.rate.Input
		}
		window.Price, window.Usage.Priced, window.Usage.CostMicros = &rate, true, rate.CostWithHourWrites(tokens, outcome.HourWrites)
	}
	window.Final = t.final
	return t.meter.Sink.Emit(window)
}

// release gives back whatever the request may hold, even if the commit that took it seemed to fail.
func (t *ticket) release() {
	m, id := t.meter, t.id
	if t.id = uuid.Nil; id == uuid.Nil {
		return
	}
	err := m.persist(m.Lifetime, func(ctx context.Context) error {
		return m.DB.Tx(ctx, func(ctx context.Context) error {
			// The lock waits for a commit that is still under way.
			if _, err := m.Journal.Lock(ctx, m.Run.ConversationID); err != nil {
				return ent.MaskNotFound(err)
			}
			m.DB.Notify(ctx, journal.ReservationsTopic(m.Run.WorkspaceID))
			_, err := m.DB.Reservation.Delete().Where(reservation.ID(id)).Exec(ctx)
			return err
		})
	})
	if err != nil {
		m.Log.WithError(err).WithField("run", m.Run.ID).Error("Cannot release a reservation")
	}
}

// Unsettled returns the usage events that settle what a run has left reserved, for the transaction that closes it to append.
// Requests that were only waiting lose their places, and cost nothing.
func Unsettled(ctx context.Context, db *store.DB, runID uuid.UUID) ([]event.Event, error) {
	ctx = viewer.System(ctx)
	rows, err := db.Reservation.Query().Where(reservation.RunID(runID)).Order(reservation.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	var events []event.Event
	for _, row := range rows {
		if isPlace(row) {
			db.Notify(ctx, journal.ReservationsTopic(row.WorkspaceID))
			if _, err := db.Reservation.Delete().Where(reservation.ID(row.ID)).Exec(ctx); err != nil {
				return nil, err
			}
			continue
		}
		events = append(events, event.Usage{Model: row.Model, Estimated: true, Reservation: row.ID, Usage: domain.Usage{
			Tokens: domain.Tokens{InputTokens: row.InputTokens, OutputTokens: row.OutputTokens}, CostMicros: row.CostMicros, Priced: row.Priced,
		}})
	}
	return events, nil
}
