package schedule

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/agent"
	row "rouse/ent/schedule"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
)

// maxHeartbeats is for one conversation.
const maxHeartbeats = 50

// CreateHeartbeatInput is the GraphQL input of that name.
type CreateHeartbeatInput struct {
	ConversationID, AgentID uuid.UUID
	Note, Cron              string
	TimeZone                *string
}

// UpdateHeartbeatInput is the GraphQL input of that name.
type UpdateHeartbeatInput struct {
	Note, Cron, TimeZone *string
	Enabled              *bool
}

// CreateHeartbeat sets one whose runs act for the viewer.
func (s *Service) CreateHeartbeat(ctx context.Context, in CreateHeartbeatInput) (created *ent.Schedule, err error) {
	c, err := s.db.Conversation.Get(ctx, in.ConversationID)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, c.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	if _, err := checkNote("note", in.Note); err != nil {
		return nil, err
	}
	zone := cmp.Or(*cmp.Or(in.TimeZone, new("")), "UTC")
	cron, err := ParseCron(in.Cron, zone)
	if err != nil {
		return nil, err
	}
	callerID := viewer.From(ctx).UserID
	err = s.inConversation(ctx, c.ID, func(ctx context.Context) error {
		if err := s.checkAgent(ctx, c.WorkspaceID, in.AgentID); err != nil {
			return err
		}
		count, err := s.db.Schedule.Query().Where(row.ConversationID(c.ID), row.KindEQ(domain.ScheduleHeartbeat)).Count(ctx)
		if err != nil {
			return err
		} else if count >= maxHeartbeats {
			return fault.New(fault.LimitExceeded, "a conversation is limited to %d heartbeats", maxHeartbeats)
		}
		next := cron.Next(time.Now())
		created, err = s.db.Schedule.Create().SetWorkspaceID(c.WorkspaceID).SetConversationID(c.ID).SetAgentID(in.AgentID).
			SetKind(domain.ScheduleHeartbeat).SetNote(in.Note).SetCron(in.Cron).SetTimeZone(zone).SetNextAt(next).SetCallerID(callerID).Save(ctx)
		if err != nil {
			return err
		}
		return s.arm(ctx, created.ID, next)
	})
	return created, err
}

// UpdateHeartbeat makes the viewer its caller, so that nobody's words run in another's name.
// Its next time stays, unless it is turned on or gets another schedule.
func (s *Service) UpdateHeartbeat(ctx context.Context, id uuid.UUID, in UpdateHeartbeatInput) (updated *ent.Schedule, err error) {
	if _, err := check.Given("note", in.Note, checkNote); err != nil {
		return nil, err
	}
	caller := viewer.From(ctx)
	err = s.change(ctx, id, func(ctx context.Context, current *ent.Schedule) error {
		if current.Kind != domain.ScheduleHeartbeat {
			return fault.New(fault.BadInput, "this is a follow-up, which can only be deleted")
		}
		spec, zone := *cmp.Or(in.Cron, current.Cron), cmp.Or(*cmp.Or(in.TimeZone, current.TimeZone), "UTC")
		cron, err := ParseCron(spec, zone)
		if err != nil {
			return err
		}
		update := s.db.Schedule.UpdateOneID(id).SetNillableNote(in.Note).SetCron(spec).SetTimeZone(zone).SetCallerID(caller.UserID)
		wasOn := current.NextAt != nil
		if on := *cmp.Or(in.Enabled, &wasOn); !on {
			update.ClearNextAt()
		} else if !wasOn || spec != *current.Cron || zone != *current.TimeZone {
			if err := s.checkAgent(ctx, current.WorkspaceID, current.AgentID); err != nil {
				return err
			}
			next := cron.Next(time.Now())
			update.SetNextAt(next)
			if err := s.arm(ctx, id, next); err != nil {
				return err
			}
		}
		updated, err = update.Save(ctx)
		return err
	})
	return updated, err
}

func (s *Service) checkAgent(ctx context.Context, workspaceID, id uuid.UUID) error {
	woken, err := s.db.Agent.Query().Where(agent.ID(id), agent.WorkspaceID(workspaceID)).Only(ctx)
	if err == nil && woken.Status == domain.AgentArchived {
		return fault.New(fault.Conflict, "the agent is archived")
	}
	return err
}
