package ticket

import (
	"context"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/domainevent"
	"rouse/ent/run"
	"rouse/ent/ticket"
	"rouse/internal/ptr"
)

// settleJob follows the start and the end of each run in a ticket's conversation.
type settleJob struct {
	WorkspaceID uuid.UUID `json:"workspaceID"`
	TicketID    uuid.UUID `json:"ticketID"`
}

func (settleJob) Kind() string { return "settle_ticket" }

func (s *Service) followRuns(ctx context.Context, job settleJob) error {
	return s.exclusively(ctx, job.WorkspaceID, func(ctx context.Context) error { return s.settle(ctx, job.TicketID) })
}

func (s *Service) runsOfAssignee(t *ent.Ticket) *ent.RunQuery {
	return s.db.Run.Query().Where(run.TicketID(t.ID), run.AgentID(*t.AssigneeID), run.ReviewOfIDIsNil())
}

// settle moves a ticket on by what its assignee's runs have come to. It reads only the present state, so it can be repeated.
func (s *Service) settle(ctx context.Context, id uuid.UUID) error {
	t, err := s.db.Ticket.Get(ctx, id)
	if err != nil || hasEnded(t) || t.AssigneeID == nil || t.Status == domain.TicketBlocked {
		return ent.MaskNotFound(err)
	}
	if t.ConversationID != nil {
		// No run ends or is queued while the lock is held.
		if _, err := s.journal.Lock(ctx, *t.ConversationID); err != nil {
			return err
		}
	}
	if next, err := s.runsOfAssignee(t).Where(unfinished).Order(run.ByID()).First(ctx); err == nil {
		return s.byRun(next).resume(ctx, t)
	} else if !ent.IsNotFound(err) {
		return err
	}
	// Another agent that was called in is still changing what the tickets after this one would start from.
	if writing, err := s.db.Run.Query().Where(run.TicketID(t.ID), unfinished, run.ModeEQ(domain.ModeChat)).Exist(ctx); writing || err != nil {
		return err
	}
	last, err := s.runsOfAssignee(t).Order(ent.Desc(run.FieldEndedAt, run.FieldID)).First(ctx)
	switch {
	case ent.IsNotFound(err):
		if waits, err := s.childrenOf(t).Where(open).Exist(ctx); waits || err != nil {
			return err
		}
		return change{Service: s}.release(ctx, t, "Its conversation was deleted.")
	case err != nil:
		return err
	case t.Status != domain.TicketInProgress:
		if stale, err := s.changedSince(ctx, t, *last.EndedAt); stale || err != nil {
			return err
		}
	}
	return s.byRun(last).judge(ctx, t)
}

// resume is for an OPEN ticket on which a person has set its agent to work again, by a message or a retry.
func (c change) resume(ctx context.Context, t *ent.Ticket) error {
	if t.Status != domain.TicketOpen || !c.by.Mode.Writes() || c.by.StopRequested {
		return nil
	}
	if stale, err := c.changedSince(ctx, t, c.by.CreatedAt); stale || err != nil {
		return err
	}
	return c.save(ctx, t, c.edit(t).SetStatus(domain.TicketInProgress).ClearResult())
}

// release says that nobody works on a ticket any more.
func (c change) release(ctx context.Context, t *ent.Ticket, reason string) error {
	if t.Status != domain.TicketInProgress {
		return nil
	}
	return c.save(ctx, t, c.edit(t).SetStatus(domain.TicketOpen).SetResult(reason))
}

// judge goes by the assignee's last run.
func (c change) judge(ctx context.Context, t *ent.Ticket) error {
	last := c.by
	switch ended := ptr.Value(last.EndReason); {
	case last.Continued, last.Interrupted && (ended == domain.EndStopped || ended == domain.EndLost):
		return nil
	case ended == domain.EndStopped:
		return c.release(ctx, t, "Its run was stopped.")
	case !last.Mode.Writes():
		return nil
	case last.Status == domain.RunError:
		return c.end(ctx, t, domain.TicketFailed, last.Summary)
	case failedChecks(last):
		return c.end(ctx, t, domain.TicketFailed, new("Its checks still fail. The agent's last words: "+ptr.Value(last.Summary)))
	}
	if waits, err := c.childrenOf(t).Where(open).Exist(ctx); waits || err != nil {
		return err
	}
	if t.Status == domain.TicketInReview {
		return c.save(ctx, t, c.edit(t).SetNillableResult(last.Summary))
	}
	// The wake that would have merged such a child's work was dropped or stopped.
	if missed, err := c.childrenOf(t).Where(ticket.StatusEQ(domain.TicketDone), ticket.EndedAtGT(ptr.Value(last.StartedAt))).Exist(ctx); err != nil {
		return err
	} else if missed {
		return c.release(ctx, t, "Its agent has not had the work of a child that is done. Assign it again.")
	}
	return c.end(ctx, t, domain.TicketDone, new(ptr.Value(last.Summary)))
}

// changedSince keeps a run from counting for a ticket that was reopened, or whose wake was dropped, afterwards.
func (s *Service) changedSince(ctx context.Context, t *ent.Ticket, at time.Time) (bool, error) {
	newest, err := s.db.DomainEvent.Query().Where(domainevent.WorkspaceID(t.WorkspaceID), domainevent.SubjectID(t.ID)).
		Order(ent.Desc(domainevent.FieldSeq)).First(ctx)
	return err == nil && newest.At.After(at), ent.MaskNotFound(err)
}

func failedChecks(r *ent.Run) bool { return r.ChecksPassed != nil && !*r.ChecksPassed }
