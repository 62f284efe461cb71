package schedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	row "rouse/ent/schedule"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
)

const (
	// maxFollowUps is how many one agent may have waiting in one conversation.
	maxFollowUps = 10
	maxDaysAhead = 90
	maxSeconds   = maxDaysAhead * 24 * 60 * 60
)

type followUpArguments struct {
	Note      string `json:"note" jsonschema_description:"What to do then. It becomes your task, so make it complete."`
	InSeconds int64  `json:"in_seconds,omitempty" jsonschema_description:"How long from now."`
	At        string `json:"at,omitempty" jsonschema_description:"Instead of in_seconds: a time with its offset, such as 2030-01-31T09:00:00Z."`
}

type cancelArguments struct {
	ID string `json:"id" jsonschema_description:"The follow-up's id. Any other text lists those that are waiting."`
}

// Tools are schedule_follow_up and cancel_follow_up. They reach only the actor's own follow-ups in its conversation.
func (s *Service) Tools(actor wake.Actor) []tool.Tool {
	answer := func(output string, err error) tool.Result {
		if err != nil {
			return actor.Failure(err)
		}
		return tool.Result{Output: output}
	}
	return []tool.Tool{
		tool.New(tool.Spec[followUpArguments]{
			Name: "schedule_follow_up",
			Description: fmt.Sprintf("Have yourself woken once in this conversation, up to %d days from now, to go on with something that has to wait. "+
				"End your run afterwards instead of waiting. A ticket or a pipeline step does not wait for it.", maxDaysAhead),
			Run: func(ctx context.Context, arguments followUpArguments, _ func(string)) tool.Result {
				if actor.Run.GoalID != nil {
					return tool.Errorf("a follow-up would run outside the goal's budget: end your run, and the next segment goes on")
				}
				note, err := checkNote("note", actor.Clean(arguments.Note))
				if err != nil {
					return actor.Failure(err)
				}
				at, err := arguments.due(time.Now().UTC())
				if err != nil {
					return actor.Failure(err)
				}
				if err := actor.Permit(ctx, fmt.Sprintf("Schedule a follow-up for %s: %s", at.Format(time.RFC3339), note)); err != nil {
					return tool.Errorf("%v", err)
				}
				return answer(s.followUp(ctx, actor.Run, note, at))
			},
		}),
		tool.New(tool.Spec[cancelArguments]{
			Name:        "cancel_follow_up",
			Description: "Cancel a follow-up that you scheduled in this conversation, and that has not come due.",
			Run: func(ctx context.Context, arguments cancelArguments, _ func(string)) tool.Result {
				id, _ := uuid.Parse(arguments.ID) // What is no id is no follow-up's either.
				if err := s.checkWaiting(ctx, actor.Run, id); err != nil {
					return actor.Failure(err)
				}
				if err := actor.Permit(ctx, "Cancel follow-up "+id.String()); err != nil {
					return tool.Errorf("%v", err)
				}
				return answer("It is cancelled.", s.cancel(ctx, actor.Run, id))
			},
		}),
	}
}

// due is rounded to what both databases keep, since a job compares it with the stored time.
func (a followUpArguments) due(now time.Time) (at time.Time, err error) {
	if (a.InSeconds == 0) == (a.At == "") {
		return at, fault.New(fault.BadInput, "give either in_seconds, from 1, or at")
	}
	// The bounds keep the product from overflowing.
	at = now.Add(time.Duration(max(0, min(a.InSeconds, maxSeconds+1))) * time.Second)
	if a.At != "" {
		if at, err = time.Parse(time.RFC3339, a.At); err != nil {
			return at, fault.New(fault.BadInput, "at must be a time with its offset; it is now %s", now.Format(time.RFC3339))
		}
	}
	if !at.After(now) || at.Sub(now) > maxSeconds*time.Second {
		return at, fault.New(fault.BadInput, "the time must lie within the next %d days; it is now %s", maxDaysAhead, now.Format(time.RFC3339))
	}
	return at.UTC().Truncate(time.Microsecond), nil
}

func (s *Service) followUp(ctx context.Context, by *ent.Run, note string, at time.Time) (output string, err error) {
	var dropped string
	err = s.inConversation(ctx, by.ConversationID, func(ctx context.Context) error {
		// A person who has steered the run since it began has restarted its count.
		by, err := s.db.Run.Get(ctx, by.ID)
		if err != nil {
			return err
		}
		if by.Hops >= s.dispatcher.MaxHops() {
			// The chain is cut now, so that the agent does not count on a wake that will never come.
			cause := wake.After(by, domain.WakeFollowUp)
			cause.Hops++
			_, dropped, err = s.dispatcher.Wake(ctx, by.ConversationID, by.AgentID, cause)
			return err
		}
		waiting, err := s.waiting(ctx, by)
		if err != nil {
			return err
		} else if len(waiting) >= maxFollowUps {
			return fault.New(fault.LimitExceeded, "you may have at most %d follow-ups here. %s", maxFollowUps, list(waiting))
		}
		created, err := s.db.Schedule.Create().SetWorkspaceID(by.WorkspaceID).SetConversationID(by.ConversationID).SetAgentID(by.AgentID).
			SetKind(domain.ScheduleFollowUp).SetNote(note).SetNextAt(at).
			SetNillableCallerID(by.CallerID).SetCausedByID(by.ID).SetHops(by.Hops + 1).Save(ctx)
		if err != nil {
			return err
		}
		output = fmt.Sprintf("Follow-up %s will wake you at %s.", created.ID, at.Format(time.RFC3339))
		return s.arm(ctx, created.ID, at)
	})
	if err == nil && dropped != "" {
		return "", fault.New(fault.LimitExceeded, "nothing was scheduled. %s", dropped)
	}
	return output, err
}

func (s *Service) cancel(ctx context.Context, by *ent.Run, id uuid.UUID) error {
	return s.inConversation(ctx, by.ConversationID, func(ctx context.Context) error {
		// It may have come due while a person was asked.
		if err := s.checkWaiting(ctx, by, id); err != nil {
			return err
		}
		return s.db.Schedule.DeleteOneID(id).Exec(ctx)
	})
}

func (s *Service) checkWaiting(ctx context.Context, by *ent.Run, id uuid.UUID) error {
	waiting, err := s.waiting(ctx, by)
	if err == nil && !slices.ContainsFunc(waiting, func(f *ent.Schedule) bool { return f.ID == id }) {
		return fault.New(fault.NotFound, "no follow-up of yours with that id is waiting here. %s", list(waiting))
	}
	return err
}

func (s *Service) waiting(ctx context.Context, by *ent.Run) ([]*ent.Schedule, error) {
	return s.db.Schedule.Query().
		Where(row.ConversationID(by.ConversationID), row.AgentID(by.AgentID), row.KindEQ(domain.ScheduleFollowUp), row.NextAtNotNil()).
		Order(row.ByNextAt()).All(viewer.System(ctx))
}

func list(waiting []*ent.Schedule) string {
	if len(waiting) == 0 {
		return "You have none."
	}
	text := "These are waiting:"
	for _, f := range waiting {
		text += fmt.Sprintf("\n%s %s %.200q", f.ID, f.NextAt.UTC().Format(time.RFC3339), f.Note)
	}
	return text
}
