package meter

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/reservation"
	"rouse/fault"
	"rouse/runtime/budget"
	"rouse/runtime/journal"
)

// limit is one cap over a request, as it stands.
type limit struct {
	// line names the requests that wait for it: it is the id of its policy, or of the run or orchestration that has the cap.
	line uuid.UUID
	// gate is nil for the run's own cap, and for its orchestration's.
	gate                     *budget.Ceiling
	ofOrchestration          bool
	inTokens                 bool
	ceiling, spent, reserved int64
	// queued is true if an earlier request waits for it.
	queued bool
}

// isPlace tells a place in a line from a reservation. A place holds nothing, and has its line in
// RootRunID. Ids are ordered by time, so every node sees the same order.
func isPlace(row *ent.Reservation) bool { return row.OutputTokens == 0 }

// limits reads the reservations before the spend. A request that is settled in between then counts twice, and never not at all.
func (t *ticket) limits(ctx context.Context) ([]limit, error) {
	m := t.meter
	rows, err := m.DB.Reservation.Query().Where(reservation.WorkspaceID(m.Run.WorkspaceID), reservation.IDNEQ(t.id)).All(ctx)
	if err != nil {
		return nil, err
	}
	gates, err := m.Budgets.Gates(ctx, m.Run.WorkspaceID, m.Run.AgentID)
	if err != nil {
		return nil, err
	}
	if t.rate == nil && (len(gates) > 0 || m.Root.OrchestrationID != nil || m.Root.CapMicros != nil && m.Root.CapTokens == nil) {
		return nil, fault.New(fault.Unpriced, "a cap is over this run, and the model %q has no price: the server's owner can set one with setModelPrice", t.model)
	}
	var limits []limit
	for _, gate := range gates {
		spent, _, err := m.Budgets.Standing(ctx, gate)
		if err != nil {
			return nil, err
		}
		limits = append(limits, limit{line: gate.Policy.ID, gate: &gate, ceiling: int64(gate.Policy.MonthlyCents) * domain.MicrosPerCent, spent: spent})
	}
	if id := m.Root.OrchestrationID; id != nil {
		o, err := m.DB.Orchestration.Get(ctx, *id)
		if err != nil {
			return nil, err
		}
		used, _, err := journal.SumUsage(ctx, o.QueryRuns())
		if err != nil {
			return nil, err
		}
		limits = append(limits, limit{line: o.ID, ofOrchestration: true, ceiling: int64(o.BudgetCents) * domain.MicrosPerCent, spent: used.CostMicros})
	}
	if m.Root.CapMicros != nil || m.Root.CapTokens != nil {
		root, err := m.DB.Run.Get(ctx, m.Root.ID)
		if err != nil {
			return nil, err
		}
		used := journal.TotalUsageOf(root)
		if m.Root.CapMicros != nil {
			limits = append(limits, limit{line: root.ID, ceiling: *m.Root.CapMicros, spent: used.CostMicros})
		}
		if m.Root.CapTokens != nil {
			limits = append(limits, limit{line: root.ID, inTokens: true, ceiling: *m.Root.CapTokens, spent: used.Total()})
		}
	}
	for i := range limits {
		for _, row := range rows {
			limits[i].count(row, t.id)
		}
	}
	return limits, nil
}

// count takes in another request's row, for the request with this id.
func (l *limit) count(row *ent.Reservation, id uuid.UUID) {
	switch {
	case isPlace(row):
		l.queued = l.queued || row.RootRunID == l.line && slices.Compare(row.ID[:], id[:]) < 0
	case l.ofOrchestration && (row.OrchestrationID == nil || *row.OrchestrationID != l.line):
	case l.gate == nil && !l.ofOrchestration && row.RootRunID != l.line:
	case l.gate != nil && l.gate.AgentIDs != nil && !slices.Contains(l.gate.AgentIDs, row.AgentID):
	case l.inTokens:
		l.reserved += row.InputTokens + row.OutputTokens
	default:
		l.reserved += row.CostMicros
	}
}

func (l *limit) measure(w worstCase) func(output int64) int64 {
	if l.inTokens {
		return w.tokens
	}
	return w.micros
}

func (l *limit) String() string {
	if l.gate != nil {
		return fmt.Sprintf("the budget %q of %s a month", l.gate.Policy.Name, l.amount(l.ceiling))
	}
	if l.ofOrchestration {
		return "the orchestration's budget of " + l.amount(l.ceiling)
	}
	return "the run's cap of " + l.amount(l.ceiling)
}

func (l *limit) amount(count int64) string {
	switch {
	case l.inTokens:
		return fmt.Sprintf("%d tokens", count)
	case count%domain.MicrosPerCent == 0:
		return fmt.Sprintf("$%.2f", float64(count)/1e6)
	}
	return fmt.Sprintf("$%.4f", float64(count)/1e6)
}

func (l *limit) refusal(w worstCase) error {
	code := fault.CapReached
	if l.gate != nil || l.ofOrchestration {
		code = fault.BudgetExceeded
	}
	return fault.New(code, "%s has %s left, and the next model request could take %s",
		l, l.amount(max(0, l.ceiling-l.spent)), l.amount(l.measure(w)(w.least)))
}

// verdict says to go ahead with an output limit, unless it refuses or waits.
type verdict struct {
	refuses, waits bool
	output         int64
	// by is the limit that refuses, is waited for, or lowered the output. It is nil if none did.
	by *limit
}

// judge refuses only what would not fit even if every request under way cost nothing.
func judge(w worstCase, limits []limit) verdict {
	wanted := w.ample
	for _, l := range limits {
		alone := w.fit(l.measure(w), l.ceiling-l.spent)
		if alone < w.least {
			return verdict{refuses: true, by: &l}
		}
		wanted = min(wanted, alone)
	}
	v := verdict{output: w.asked}
	for _, l := range limits {
		now := w.fit(l.measure(w), l.ceiling-l.spent-l.reserved)
		if l.queued || now < wanted {
			return verdict{waits: true, by: &l}
		}
		if now < v.output {
			v = verdict{output: now, by: &l}
		}
	}
	return v
}
