// Package ticket keeps tickets, and wakes the agents that hold them.
package ticket

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/runtime/space"
	"rouse/runtime/wake"
	"rouse/store"
)

// Service acts for the viewer in each call's context.
type Service struct {
	db         *store.DB
	journal    *journal.Journal
	spaces     *space.Service
	dispatcher wake.Dispatcher
}

// New returns a service that is ready once Work has been called.
func New(db *store.DB, log *journal.Journal, spaces *space.Service) *Service {
	return &Service{db: db, journal: log, spaces: spaces}
}

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {
	s.dispatcher = dispatcher
	wake.AddJob(workers, s.followRuns)
	s.journal.OnPublish(func(ctx context.Context, workspaceID uuid.UUID, notice journal.Notice) error {
		if notice.Type != journal.AgentRunStarted && notice.Type != journal.AgentRunCompleted {
			return nil
		}
		var facts struct{ TicketID *uuid.UUID }
		if err := json.Unmarshal(notice.Data, &facts); err != nil || facts.TicketID == nil {
			return err
		}
		return dispatcher.Enqueue(ctx, settleJob{WorkspaceID: workspaceID, TicketID: *facts.TicketID}, time.Time{})
	})
}

var endings = []domain.TicketStatus{domain.TicketDone, domain.TicketFailed, domain.TicketCancelled}

func hasEnded(t *ent.Ticket) bool { return slices.Contains(endings, t.Status) }

var (
	open       = ticket.StatusNotIn(endings...)
	unfinished = run.StatusIn(domain.RunPending, domain.RunRunning)
)

// change is one transaction on a workspace's tickets, and who is behind it. No other goes beside it.
type change struct {
	*Service
	callerID *uuid.UUID
	// by is the run that made the change, by a tool or by ending. It is nil for a person's.
	by *ent.Run
}

func (s *Service) byViewer(ctx context.Context) change {
	return change{Service: s, callerID: &viewer.From(ctx).UserID}
}

func (s *Service) byRun(r *ent.Run) change { return change{Service: s, callerID: r.CallerID, by: r} }

func (s *Service) exclusively(ctx context.Context, workspaceID uuid.UUID, fn func(context.Context) error) error {
	return s.db.Exclusive(viewer.System(ctx), workspaceID, fn)
}

func (c change) runID() *uuid.UUID {
	if c.by == nil {
		return nil
	}
	return &c.by.ID
}

// hops is for a wake that the change causes.
func (c change) hops() int {
	if c.by == nil {
		return 0
	}
	return c.by.Hops + 1
}

// save stores and publishes an update, and brings t up to date.
func (c change) save(ctx context.Context, t *ent.Ticket, update *ent.TicketUpdateOne) error {
	saved, err := update.Save(ctx)
	if err != nil {
		return err
	}
	before := t.Status
	*t = *saved
	return c.announce(ctx, t, "UPDATED", &before)
}

func (c change) edit(t *ent.Ticket) *ent.TicketUpdateOne { return c.db.Ticket.UpdateOneID(t.ID) }

func (c change) announce(ctx context.Context, t *ent.Ticket, what string, before *domain.TicketStatus) error {
	return c.journal.Publish(ctx, t.WorkspaceID, journal.TicketChanged, t.ID, map[string]any{
		"change": what, "status": t.Status, "previousStatus": before, "title": t.Title, "assigneeID": t.AssigneeID, "parentID": t.ParentID,
		"orchestrationID": t.OrchestrationID, "conversationID": t.ConversationID, "callerID": t.CallerID, "userID": c.userID(), "runID": c.runID(),
	})
}

// userID is the person who made the change themselves, if one did.
func (c change) userID() *uuid.UUID {
	if c.by != nil {
		return nil
	}
	return c.callerID
}
