// Package presence tells, from the run log, what agents are doing and how their runs led to each other.
package presence

import (
	"context"
	"iter"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/runtime/journal"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, log *journal.Journal) *Service { return &Service{} }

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

// OrgEntry is the GraphQL type of that name.
type OrgEntry struct {
	Agent    *ent.Agent
	Depth    int
	Presence *Presence
}

// RunTreeEntry is the GraphQL type of that name.
type RunTreeEntry struct {
	Run      *ent.Run
	AboveID  *uuid.UUID
	Relation domain.RunRelation
	Depth    int
}

func (s *Service) Of(ctx context.Context, a *ent.Agent) (*Presence, error) { panic("todo") }

func (s *Service) OrgChart(ctx context.Context, workspaceID uuid.UUID) ([]*OrgEntry, error) {
	panic("todo")
}

func (s *Service) RunTree(ctx context.Context, runID uuid.UUID) ([]*RunTreeEntry, error) {
	panic("todo")
}

func (s *Service) FollowPresence(ctx context.Context, workspaceID uuid.UUID) iter.Seq2[*Presence, error] {
	panic("todo")
}

func (s *Service) FollowOrgChart(ctx context.Context, workspaceID uuid.UUID) iter.Seq2[[]*OrgEntry, error] {
	panic("todo")
}

func (s *Service) FollowRunTree(ctx context.Context, r *ent.Run) iter.Seq2[[]*RunTreeEntry, error] {
	panic("todo")
}
