package budget

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	incident "rouse/ent/budgetincident"
	"rouse/ent/budgetpolicy"
	"rouse/ent/predicate"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
)

// reading is a month's spend against one ceiling, as a run of one agent found it.
type reading struct {
	workspaceID, agentID uuid.UUID
	// policyID is nil for the agent's own ceiling.
	policyID *uuid.UUID
	// agentIDs are those whose spend counts. It is nil for the whole workspace.
	agentIDs           []uuid.UUID
	cents, softPercent int
	month              string
	spent              int64
}

func readingOf(c Ceiling, agentID uuid.UUID) reading {
	return reading{
		workspaceID: c.Policy.WorkspaceID, agentID: agentID, policyID: &c.Policy.ID, agentIDs: c.AgentIDs,
		cents: c.Policy.MonthlyCents, softPercent: c.Policy.SoftPercent, month: thisMonth(),
	}
}

func (r reading) reached(percent int) bool {
	return r.spent >= int64(r.cents)*(domain.MicrosPerCent/100)*int64(percent)
}

// Evaluate compares the month's spend with the ceilings over an agent, in the transaction that closes one of its runs.
// It is for the server, and locks the workspace if there is any ceiling.
func (s *Service) Evaluate(ctx context.Context, workspaceID, agentID uuid.UUID) error {
	return s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		readings, err := s.readings(ctx, workspaceID, agentID)
		if err != nil || len(readings) == 0 {
			return err
		}
		if _, err := s.lockWorkspace(ctx, workspaceID); err != nil {
			return err
		}
		for _, r := range readings {
			if r.spent, err = s.spent(ctx, workspaceID, r.agentIDs, r.month); err != nil {
				return err
			}
			if r.reached(r.softPercent) {
				err = s.warn(ctx, r)
			}
			if err == nil && r.reached(100) {
				err = s.pause(ctx, r)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// readings has one for each ceiling over the agent, with the spend still to be read.
func (s *Service) readings(ctx context.Context, workspaceID, agentID uuid.UUID) ([]reading, error) {
	a, err := s.db.Agent.Get(ctx, agentID)
	if err != nil {
		return nil, err
	}
	var readings []reading
	if a.BudgetPolicyID == nil && a.MonthlyBudgetCents > 0 {
		readings = append(readings, reading{
			workspaceID: workspaceID, agentID: agentID, agentIDs: []uuid.UUID{agentID},
			cents: a.MonthlyBudgetCents, softPercent: defaultSoftPercent, month: thisMonth(),
		})
	}
	policies, err := s.db.BudgetPolicy.Query().Where(budgetpolicy.WorkspaceID(workspaceID), budgetpolicy.MonthlyCentsGT(0)).All(ctx)
	if err != nil || len(policies) == 0 {
		return readings, err
	}
	w, err := s.db.Workspace.Get(ctx, workspaceID)
	if err != nil {
		return nil, err
	}
	ceilings, err := s.ceilingsAmong(ctx, policies, w, a)
	for _, c := range ceilings {
		readings = append(readings, readingOf(c, agentID))
	}
	return readings, err
}

// Exhausted records that a GATE ceiling refused an agent's request, and pauses the agent. Such a
// ceiling is rarely spent to the last micro-dollar, so Evaluate would miss it. It is for the server.
func (s *Service) Exhausted(ctx context.Context, c Ceiling, agentID uuid.UUID) error {
	return s.db.Tx(viewer.System(ctx), func(ctx context.Context) (err error) {
		r := readingOf(c, agentID)
		if _, err := s.lockWorkspace(ctx, r.workspaceID); err != nil {
			return err
		}
		if r.spent, err = s.spent(ctx, r.workspaceID, r.agentIDs, r.month); err != nil {
			return err
		}
		return s.pause(ctx, r)
	})
}

// warn records one warning for all the agents that share the ceiling.
func (s *Service) warn(ctx context.Context, r reading) (err error) {
	if r.agentIDs == nil {
		_, err = s.record(ctx, r, domain.IncidentWarning, nil, incident.AgentIDIsNil())
	} else {
		_, err = s.record(ctx, r, domain.IncidentWarning, &r.agentID, incident.AgentIDIn(r.agentIDs...))
	}
	return err
}

// pause stops at an agent that has its HARD incident already: if it is active, a person has resumed it.
// So under the workspace's ceiling each agent gets one beside the workspace's, which also says why it is paused.
func (s *Service) pause(ctx context.Context, r reading) error {
	if r.agentIDs == nil {
		if _, err := s.record(ctx, r, domain.IncidentHard, nil, incident.AgentIDIsNil()); err != nil {
			return err
		}
	}
	recorded, err := s.record(ctx, r, domain.IncidentHard, &r.agentID, incident.AgentID(r.agentID))
	if recorded && err == nil {
		_, err = s.setStatus(ctx, r.agentID, domain.AgentPaused)
	}
	return err
}

// record adds an incident, unless the month has a like one for the ceiling among those of whose.
// It needs the workspace's lock.
func (s *Service) record(ctx context.Context, r reading, level domain.IncidentLevel, agentID *uuid.UUID, whose predicate.BudgetIncident) (bool, error) {
	samePolicy := incident.PolicyIDIsNil()
	if r.policyID != nil {
		samePolicy = incident.PolicyID(*r.policyID)
	}
	known, err := s.db.BudgetIncident.Query().Where(incident.WorkspaceID(r.workspaceID), incident.Period(r.month),
		incident.LevelEQ(level), incident.CeilingCents(r.cents), samePolicy, whose).Exist(ctx)
	if known || err != nil {
		return false, err
	}
	created, err := s.db.BudgetIncident.Create().SetWorkspaceID(r.workspaceID).SetNillableAgentID(agentID).SetNillablePolicyID(r.policyID).
		SetLevel(level).SetPeriod(r.month).SetCeilingCents(r.cents).SetSpentMicros(r.spent).Save(ctx)
	if err != nil {
		return false, err
	}
	return true, s.journal.Publish(ctx, r.workspaceID, journal.BudgetThresholdCrossed, created.ID, map[string]any{
		"agentID": agentID, "policyID": r.policyID, "level": level, "period": r.month, "ceilingCents": r.cents, "spentMicros": r.spent,
	})
}
