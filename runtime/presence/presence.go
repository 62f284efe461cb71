// Package presence tells, from the run log, what agents are doing and how their runs led to each other.
package presence

import (
	"context"
	"fmt"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/store"
)

const failingFor = time.Hour

// Service stores nothing. A method that is given a row takes it that the viewer may read it.
type Service struct{ db *store.DB }

// New returns a service over db.
func New(db *store.DB) *Service { return &Service{db: db} }

// Topic is notified whenever a run of the workspace is queued, starts, ends or changes its liveness.
func Topic(workspaceID uuid.UUID) string { return "presence:" + workspaceID.String() }

// Presence is the GraphQL type of that name.
type Presence struct {
	Agent            *ent.Agent
	State            domain.PresenceState
	Run              *ent.Run
	Running, Pending int
	LastActiveAt     *time.Time
}

// Of tells what each agent is doing.
func (s *Service) Of(ctx context.Context, agents []*ent.Agent) ([]*Presence, error) {
	all, err := s.ofAll(viewer.System(ctx), agents)
	return batch.Map(agents, func(a *ent.Agent) *Presence { return all[a.ID] }), err
}

// ofAll takes three queries, however many agents there are. Subagents do not count: a wait of theirs shows in their parents.
func (s *Service) ofAll(ctx context.Context, agents []*ent.Agent) (map[uuid.UUID]*Presence, error) {
	all := map[uuid.UUID]*Presence{}
	var agentIDs []any
	for _, a := range agents {
		all[a.ID], agentIDs = &Presence{Agent: a, State: domain.PresenceIdle}, append(agentIDs, a.ID)
	}
	if len(agents) == 0 {
		return all, nil
	}
	workspaceIDs := batch.Distinct(batch.Map(agents, func(a *ent.Agent) uuid.UUID { return a.WorkspaceID }))
	// In this order, a run that ends meanwhile is seen twice instead of never.
	for _, which := range []func(*sql.Selector){unfinishedIn(workspaceIDs), lastEnded(agentIDs)} {
		runs, err := s.db.Run.Query().Where(which).
			Select(run.FieldAgentID, run.FieldStatus, run.FieldLiveness, run.FieldEndReason, run.FieldStartedAt, run.FieldEndedAt).All(ctx)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(runs, oldestFirst)
		for _, r := range runs {
			if p := all[r.AgentID]; p != nil {
				p.add(r)
			}
		}
	}
	return all, s.loadRuns(ctx, all)
}

func oldestFirst(a, b *ent.Run) int { return slices.Compare(a.ID[:], b.ID[:]) }

// unfinishedIn keeps top-level runs. It hides the workspace from the planner, which must go by the few rows with such a status.
func unfinishedIn(workspaceIDs []uuid.UUID) func(*sql.Selector) {
	return run.And(run.StatusIn(domain.RunPending, domain.RunRunning), func(s *sql.Selector) {
		s.Where(sql.In("COALESCE(spawned_by_id, workspace_id)", batch.Map(workspaceIDs, func(id uuid.UUID) any { return id })...))
	})
}

// lastEnded keeps the run of each agent that ended last, among its newest, since no index orders runs by their ends.
func lastEnded(agentIDs []any) func(*sql.Selector) {
	return func(s *sql.Selector) {
		s.Where(sql.P(func(b *sql.Builder) {
			b.WriteString(`runs.id IN (SELECT (SELECT id FROM (
				SELECT r.id, r.ended_at FROM runs r WHERE r.agent_id = a.id AND COALESCE(r.spawned_by_id, r.id) = r.id AND r.ended_at IS NOT NULL
				ORDER BY r.id DESC LIMIT 50
			) recent ORDER BY ended_at DESC LIMIT 1) FROM agents a WHERE a.id IN (`).Args(agentIDs...).WriteString("))")
		}))
	}
}

// byUrgency orders the states. An agent with several runs shows the one that most needs a person.
var byUrgency = []domain.PresenceState{
	domain.PresenceIdle, domain.PresenceFailing, domain.PresenceQueued, domain.PresenceWorking, domain.PresenceWaiting, domain.PresenceStuck,
}

func (p *Presence) add(r *ent.Run) {
	switch r.Status {
	case domain.RunPending:
		p.Pending++
	case domain.RunRunning:
		p.Running++
	}
	if state := stateOf(r); slices.Index(byUrgency, state) > slices.Index(byUrgency, p.State) {
		p.State, p.Run = state, r
	}
	for _, at := range []*time.Time{r.StartedAt, r.EndedAt} {
		if at != nil && (p.LastActiveAt == nil || at.After(*p.LastActiveAt)) {
			p.LastActiveAt = at
		}
	}
}

func stateOf(r *ent.Run) domain.PresenceState {
	switch {
	case r.Status == domain.RunPending:
		return domain.PresenceQueued
	case r.Status == domain.RunError && *r.EndReason != domain.EndStopped && time.Since(*r.EndedAt) < failingFor:
		return domain.PresenceFailing
	case r.Status.Ended():
		return domain.PresenceIdle
	case r.Liveness == domain.LivenessBlocked:
		return domain.PresenceWaiting
	case r.Liveness == domain.LivenessLooping || r.Liveness == domain.LivenessStalled:
		return domain.PresenceStuck
	default:
		return domain.PresenceWorking
	}
}

// loadRuns replaces the few columns that were read of each state's run with its whole row, which can be large.
func (s *Service) loadRuns(ctx context.Context, all map[uuid.UUID]*Presence) error {
	var ids []uuid.UUID
	for _, p := range all {
		if p.Run != nil {
			ids, p.Run = append(ids, p.Run.ID), nil
		}
	}
	if len(ids) == 0 {
		return nil
	}
	runs, err := s.db.Run.Query().Where(run.IDIn(ids...)).All(ctx)
	for _, r := range runs {
		all[r.AgentID].Run = r
	}
	return err
}

// fingerprint differs whenever a subscriber should hear of the presence again.
func (p *Presence) fingerprint() string {
	text := fmt.Sprintln(p.Agent, p.State, p.Running, p.Pending, p.LastActiveAt)
	if p.Run != nil {
		text += fmt.Sprintln(p.Run.ID, p.Run.Liveness)
	}
	return text
}
