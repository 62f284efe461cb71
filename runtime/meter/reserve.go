package meter

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"rouse/ent/reservation"
	"rouse/ent/workspace"
	"rouse/runtime/event"
	"rouse/runtime/internal/held"
	"rouse/runtime/journal"
)

// reserve returns once the request's worst case is held under every cap. The first in a line waits only
// for requests that are with their provider, which wait for nothing here, so every line moves.
func (t *ticket) reserve(ctx context.Context) error {
	m := t.meter
	t.id = uuid.Must(uuid.NewV7())
	watch := m.DB.Watch(journal.ReservationsTopic(m.Run.WorkspaceID))
	defer watch.Close()
	for line := uuid.Nil; ; {
		changed := watch.Changed()
		var v verdict
		err := m.persist(ctx, func(ctx context.Context) (err error) {
			v, err = t.try(ctx, line)
			return err
		})
		switch {
		case err != nil:
			return err
		case v.refuses:
			return t.refuse(ctx, v.by)
		case !v.waits:
			if t.output = v.output; v.by == nil {
				return nil
			}
			return m.tell("The output limit was lowered from %d to %d tokens, to fit %s.", t.worst.asked, t.output, v.by)
		case line == uuid.Nil:
			defer m.Wait("room in " + v.by.String())()
			if err := m.tell("Waiting for room in %s, which other requests have reserved.", v.by); err != nil {
				return err
			}
		}
		line = v.by.line
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// try judges the request, which has a place in that line unless it is zero, and stores what follows.
func (t *ticket) try(ctx context.Context, line uuid.UUID) (v verdict, err error) {
	m := t.meter
	if line != uuid.Nil {
		// Most wake-ups change nothing for a waiter, and need no lock.
		limits, err := t.limits(ctx)
		if err != nil {
			return v, err
		}
		if v = judge(t.worst, limits); v.waits && v.by.line == line {
			return v, nil
		}
	}
	// Once the run has been closed, nobody would settle a reservation.
	err = held.Tx(ctx, m.DB, m.Journal, m.Run, func(ctx context.Context) error {
		// The workspace's lock makes its reservations take turns on every node.
		if err := m.DB.Workspace.UpdateOneID(m.Run.WorkspaceID).AddLastSeq(0).Select(workspace.FieldID).Exec(ctx); err != nil {
			return err
		}
		limits, err := t.limits(ctx)
		if err != nil {
			return err
		}
		if v = judge(t.worst, limits); v.refuses {
			return nil
		}
		return t.store(ctx, v)
	})
	return v, err
}

// store replaces the request's row: its place, or what a commit that seemed to fail has left.
func (t *ticket) store(ctx context.Context, v verdict) error {
	m := t.meter
	if gone, err := m.DB.Reservation.Delete().Where(reservation.ID(t.id)).Exec(ctx); err != nil {
		return err
	} else if gone > 0 {
		m.DB.Notify(ctx, journal.ReservationsTopic(m.Run.WorkspaceID))
	}
	row := m.DB.Reservation.Create().SetID(t.id).SetWorkspaceID(m.Run.WorkspaceID).SetAgentID(m.Run.AgentID).SetRunID(m.Run.ID).
		SetModel(journal.ModelName(t.model)).SetPriced(t.rate != nil)
	if v.waits {
		return row.SetRootRunID(v.by.line).SetInputTokens(0).SetOutputTokens(0).SetCostMicros(0).Exec(ctx)
	}
	return row.SetRootRunID(m.Root.ID).SetNillableOrchestrationID(m.Root.OrchestrationID).SetInputTokens(t.worst.input).SetOutputTokens(v.output * t.worst.choices).
		SetCostMicros(t.worst.micros(v.output)).Exec(ctx)
}

func (t *ticket) refuse(ctx context.Context, by *limit) error {
	m := t.meter
	if by.gate != nil {
		if err := m.Budgets.Exhausted(ctx, *by.gate, m.Run.AgentID); err != nil && ctx.Err() == nil {
			m.Log.WithError(err).WithField("run", m.Run.ID).Error("Cannot record a budget incident")
		}
	}
	return by.refusal(t.worst)
}

func (m *Meter) tell(format string, args ...any) error {
	return m.Sink.Emit(event.Debug{Topic: event.TopicBudget, Message: fmt.Sprintf(format, args...)})
}
