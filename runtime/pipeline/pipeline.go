// Package pipeline keeps pipelines, starts them, and moves their runs from step to step.
//
// Every change to a pipeline, a run or a step happens in the workspace's exclusive transaction.
package pipeline

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/member"
	"rouse/ent/user"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/runtime/secret"
	"rouse/runtime/space"
	"rouse/runtime/wake"
	"rouse/store"
)

// Service acts for the viewer in each call's context, unless a method says otherwise.
type Service struct {
	db         *store.DB
	journal    *journal.Journal
	spaces     *space.Service
	secrets    *secret.Box
	dispatcher wake.Dispatcher
}

// New returns a service that is ready once Work has been called.
func New(db *store.DB, log *journal.Journal, spaces *space.Service, secrets *secret.Box) *Service {
	return &Service{db: db, journal: log, spaces: spaces, secrets: secrets}
}

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {
	s.dispatcher = dispatcher
	wake.AddJob(workers, s.advance)
	wake.AddJob(workers, s.tick)
	wake.AddJob(workers, s.startOnEvent)
	river.AddWorker(workers, &scriptWorker{service: s})
	s.journal.OnPublish(s.noticeProgress)
	s.journal.OnPublish(s.noticeTriggers)
}

// change checks the viewer's role, and then runs fn as the server.
func (s *Service) change(ctx context.Context, workspaceID uuid.UUID, role domain.Role, fn func(context.Context) error) error {
	if err := viewer.Require(ctx, workspaceID, role); err != nil {
		return err
	}
	return s.db.Exclusive(viewer.System(ctx), workspaceID, fn)
}

// withPipeline gives fn the pipeline as it is once nothing else can change it.
func (s *Service) withPipeline(ctx context.Context, id uuid.UUID, role domain.Role, fn func(context.Context, *ent.Pipeline) error) error {
	seen, err := s.db.Pipeline.Get(ctx, id)
	if err != nil {
		return err
	}
	return s.change(ctx, seen.WorkspaceID, role, func(ctx context.Context) error {
		p, err := s.db.Pipeline.Get(ctx, id)
		if err != nil {
			return err
		}
		return fn(ctx, p)
	})
}

// holds reports whether a person has at least a role now.
func (s *Service) holds(ctx context.Context, userID *uuid.UUID, workspaceID uuid.UUID, role domain.Role) (bool, error) {
	if userID == nil {
		return false, nil
	}
	person, err := s.db.User.Query().Where(user.ID(*userID), user.ArchivedAtIsNil()).
		WithMemberships(func(q *ent.MemberQuery) { q.Where(member.WorkspaceID(workspaceID)) }).Only(ctx)
	if err != nil {
		return false, ent.MaskNotFound(err)
	}
	roles := viewer.Viewer{ServerOwner: person.ServerOwner, Roles: map[uuid.UUID]domain.Role{}}
	for _, membership := range person.Edges.Memberships {
		roles.Roles[workspaceID] = membership.Role
	}
	return roles.Has(workspaceID, role), nil
}
