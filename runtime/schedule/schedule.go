// Package schedule wakes agents at set times.
package schedule

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/journal"
	"rouse/runtime/wake"
	"rouse/store"
)

const maxNoteBytes = 32 << 10

// Service keeps follow-ups and heartbeats. A schedule changes only under its conversation's lock.
type Service struct {
	db         *store.DB
	journal    *journal.Journal
	dispatcher wake.Dispatcher
}

// New returns a service that is ready once Work has been called.
func New(db *store.DB, log *journal.Journal) *Service { return &Service{db: db, journal: log} }

// Work registers the service's job.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {
	s.dispatcher = dispatcher
	wake.AddJob(workers, s.fire)
}

// dueJob is stale, and does nothing, unless At is still its schedule's next time.
type dueJob struct {
	ScheduleID uuid.UUID `json:"scheduleID"`
	At         time.Time `json:"at"`
}

func (dueJob) Kind() string { return "schedule_due" }

// Delete removes a heartbeat or a follow-up. A run that it has already woken goes on.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	return s.change(ctx, id, func(ctx context.Context, _ *ent.Schedule) error { return s.db.Schedule.DeleteOneID(id).Exec(ctx) })
}

// change lets a member, or the server, act on a schedule as it is under the lock.
func (s *Service) change(ctx context.Context, id uuid.UUID, act func(context.Context, *ent.Schedule) error) error {
	seen, err := s.db.Schedule.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := viewer.Require(ctx, seen.WorkspaceID, domain.RoleMember); err != nil {
		return err
	}
	return s.inConversation(ctx, seen.ConversationID, func(ctx context.Context) error {
		current, err := s.db.Schedule.Get(ctx, id)
		if err != nil {
			return err
		}
		return act(ctx, current)
	})
}

func (s *Service) inConversation(ctx context.Context, id uuid.UUID, act func(context.Context) error) error {
	return s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		if _, err := s.journal.Lock(ctx, id); err != nil {
			return err
		}
		return act(ctx)
	})
}

func (s *Service) arm(ctx context.Context, id uuid.UUID, at time.Time) error {
	return s.dispatcher.Enqueue(ctx, dueJob{ScheduleID: id, At: at}, at)
}

func (s *Service) fire(ctx context.Context, job dueJob) error {
	return ent.MaskNotFound(s.change(ctx, job.ScheduleID, func(ctx context.Context, due *ent.Schedule) error {
		if due.NextAt == nil || !due.NextAt.Equal(job.At) {
			return nil
		}
		_, dropped, err := s.dispatcher.Wake(ctx, due.ConversationID, due.AgentID, wakeOf(due))
		if err != nil {
			return err
		}
		// This node's clock may be behind that of the one which released the job.
		now := time.Now().UTC()
		if now.Before(job.At) {
			now = job.At
		}
		update := s.db.Schedule.UpdateOneID(due.ID).SetLastAt(now)
		if dropped != "" || due.Kind == domain.ScheduleFollowUp {
			return update.ClearNextAt().Exec(ctx)
		}
		cron, err := ParseCron(*due.Cron, *due.TimeZone)
		if err != nil {
			return err
		}
		next := cron.nextTick(job.At, now)
		if err := update.SetNextAt(next).Exec(ctx); err != nil {
			return err
		}
		return s.arm(ctx, due.ID, next)
	}))
}

// nextTick keeps a late job from slowing the pace, and lets one tick stand for all that were missed.
func (c Cron) nextTick(due, now time.Time) time.Time {
	if next := c.Next(due); next.After(now) {
		return next
	}
	return c.Next(now)
}

func wakeOf(due *ent.Schedule) wake.Wake {
	w := wake.Wake{Reason: domain.WakeFollowUp, CallerID: due.CallerID, CausedBy: due.CausedByID, Hops: due.Hops}
	if due.Kind == domain.ScheduleHeartbeat {
		w.MergeKey, w.Task = "heartbeat:"+due.ID.String(), "A heartbeat that a person set for you has come due:\n"+due.Note
	} else {
		w.MergeKey, w.Task = "follow-up", "A follow-up that you scheduled has come due:\n"+due.Note
	}
	return w
}

func checkNote(field, note string) (string, error) {
	if strings.TrimSpace(note) == "" {
		return "", fault.New(fault.BadInput, "%s is empty", field)
	}
	return note, check.Text(field, note, maxNoteBytes)
}
