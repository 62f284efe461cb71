package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	memberrow "rouse/ent/member"
	"rouse/ent/message"
	"rouse/ent/predicate"
	"rouse/ent/run"
	schedulerow "rouse/ent/schedule"
	"rouse/ent/viewer"
	"rouse/runtime/check"
	"rouse/runtime/journal"
	"rouse/runtime/prompt"
	"rouse/runtime/wake"
)

// maxMergedTaskBytes bounds what wakes that pile up add to one run's task.
const maxMergedTaskBytes = 256 << 10

// waker is the dispatcher as the services that wake agents see it. See wake.Dispatcher.
type waker struct{ *Dispatcher }

func (d waker) MaxHops() int { return d.settings.MaxHops }

func (d waker) Enqueue(ctx context.Context, job river.JobArgs, at time.Time) error {
	return d.enqueue(ctx, job, at)
}

func (d waker) Wake(ctx context.Context, conversationID, agentID uuid.UUID, w wake.Wake) (queued *ent.Run, dropped string, err error) {
	err = d.inConversation(ctx, conversationID, func(ctx context.Context, locked *ent.Conversation) error {
		if dropped, err = d.refuseWake(ctx, locked, agentID, w); err != nil {
			return err
		} else if dropped != "" {
			return d.Post(ctx, locked.ID, dropped)
		}
		if queued, err = d.joinPending(ctx, locked.ID, agentID, w); queued != nil || err != nil {
			return err
		}
		if w.SealedCaller == nil && w.CausedBy != nil {
			if earlier, err := d.db.Run.Get(ctx, *w.CausedBy); err == nil {
				w = w.ActingFor(w.CallerID, earlier)
			} else if !ent.IsNotFound(err) {
				return err
			}
		}
		queued, err = d.queueRun(ctx, locked.ID, agentID, w)
		return err
	})
	return queued, dropped, err
}

// refuseWake says why a wake must not happen, and otherwise nothing.
func (d waker) refuseWake(ctx context.Context, c *ent.Conversation, agentID uuid.UUID, w wake.Wake) (string, error) {
	woken, err := d.db.Agent.Get(ctx, agentID)
	if err != nil {
		return "", err
	}
	allowed, err := d.mayMessage(ctx, c.WorkspaceID, w.CallerID)
	switch {
	case err != nil:
		return "", err
	case woken.Status == domain.AgentArchived:
		return fmt.Sprintf("%s was not woken, because it is archived.", woken.Name), nil
	case !allowed:
		return fmt.Sprintf("%s was not woken, because the person that it would work for is no longer a member.", woken.Name), nil
	case w.Hops <= d.settings.MaxHops:
		return "", nil
	}
	why := fmt.Sprintf("%s was not woken: agents have caused %d wakes in a row with no person among them, which is the limit. Send a message to go on.",
		woken.Name, d.settings.MaxHops)
	return why, d.journal.Publish(ctx, c.WorkspaceID, journal.ChainCut, c.ID, map[string]any{
		"conversationID": c.ID, "agentID": agentID, "callerID": w.CallerID, "runID": w.CausedBy, "text": why,
	})
}

// mayMessage reports whether the caller of a chain of wakes could still begin one.
func (d *Dispatcher) mayMessage(ctx context.Context, workspaceID uuid.UUID, callerID *uuid.UUID) (bool, error) {
	if callerID == nil {
		return true, nil
	}
	caller, err := d.db.User.Get(ctx, *callerID)
	if err != nil || caller.ArchivedAt != nil || caller.ServerOwner {
		return err == nil && caller.ArchivedAt == nil, ent.MaskNotFound(err)
	}
	return caller.QueryMemberships().Where(memberrow.WorkspaceID(workspaceID), memberrow.RoleNEQ(domain.RoleViewer)).Exist(ctx)
}

// joinPending adds a wake's task to the pending run that it merges with, if there is one.
func (d waker) joinPending(ctx context.Context, conversationID, agentID uuid.UUID, w wake.Wake) (*ent.Run, error) {
	if w.MergeKey == "" {
		return nil, nil
	}
	pending, err := d.db.Run.Query().Where(run.StatusEQ(domain.RunPending), run.ConversationID(conversationID), run.AgentID(agentID), run.MergeKey(w.MergeKey)).
		WithMessage().Order(run.ByID()).All(ctx)
	if err != nil {
		return nil, err
	}
	addition := w.Task
	if w.MessageID != nil && len(pending) > 0 {
		said, err := d.newestMessages(message.ID(*w.MessageID)).Only(ctx)
		if err != nil {
			return nil, err
		}
		addition = prompt.Steering(spoken(said).Author, said.Text)
	}
	for _, r := range pending {
		task := cmp.Or(valueOf(r.Task), valueOf(r.Edges.Message).Text)
		// A heartbeat's ticks all say the same.
		if task != addition && !strings.HasSuffix(task, "\n\n"+addition) {
			task += "\n\n" + addition
		}
		if valueOf(r.CallerID) == valueOf(w.CallerID) && len(task) <= maxMergedTaskBytes {
			return d.db.Run.UpdateOneID(r.ID).SetTask(task).AddMergedWakes(1).SetHops(max(r.Hops, w.Hops)).Save(ctx)
		}
	}
	return nil, nil
}

func (d waker) Post(ctx context.Context, conversationID uuid.UUID, text string) error {
	return d.inConversation(ctx, conversationID, func(ctx context.Context, locked *ent.Conversation) error {
		_, err := d.storeMessage(ctx, locked, d.db.Message.Create().SetText(check.Storable(text)), nil)
		return err
	})
}

func (d waker) Halt(ctx context.Context, which predicate.Run) error {
	ctx = viewer.System(ctx)
	if _, err := d.requestStops(ctx, run.And(topLevel, which)); err != nil {
		return err
	}
	ids, err := d.db.Run.Query().Where(topLevel, which).IDs(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	_, err = d.db.Schedule.Delete().Where(schedulerow.KindEQ(domain.ScheduleFollowUp), schedulerow.NextAtNotNil(), schedulerow.CausedByIDIn(ids...)).Exec(ctx)
	return err
}

func (d waker) MergeInto(ctx context.Context, conversationID uuid.UUID, from ...uuid.UUID) error {
	return d.inConversation(ctx, conversationID, func(ctx context.Context, locked *ent.Conversation) error {
		for _, id := range from {
			if !slices.Contains(locked.MergeIds, id) && id != locked.ID {
				locked.MergeIds = append(locked.MergeIds, id)
			}
		}
		return d.db.Conversation.UpdateOneID(locked.ID).SetMergeIds(locked.MergeIds).Exec(ctx)
	})
}
