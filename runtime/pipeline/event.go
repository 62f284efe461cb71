package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/domainevent"
	pipelinerow "rouse/ent/pipeline"
	"rouse/ent/run"
	"rouse/runtime/journal"
)

// maxCauses bounds the walk from a run to the pipeline behind it. Past it, hops still end a loop.
const maxCauses = 500

// eventJob offers one of the workspace's events to a pipeline.
type eventJob struct {
	PipelineID uuid.UUID `json:"pipelineID"`
	Seq        int       `json:"seq"`
}

// EventJobKind names the jobs that have a domain event still to read.
const EventJobKind = "pipeline_event"

func (eventJob) Kind() string { return EventJobKind }

func (s *Service) noticeTriggers(ctx context.Context, workspaceID uuid.UUID, notice journal.Notice) error {
	// A dropped trigger sets nothing off, or it could be dropped again without end. Nor does a run that will be recovered.
	if notice.Type == journal.PipelineRunChanged || notice.Type == journal.AgentRunCompleted {
		var facts struct{ Dropped, WillRecover bool }
		if err := json.Unmarshal(notice.Data, &facts); err != nil || facts.Dropped || facts.WillRecover {
			return err
		}
	}
	listeners, err := s.db.Pipeline.Query().
		Where(pipelinerow.WorkspaceID(workspaceID), pipelinerow.Enabled(true), pipelinerow.ListensToContains(","+string(notice.Type)+",")).IDs(ctx)
	for _, id := range listeners {
		if err := s.dispatcher.Enqueue(ctx, eventJob{PipelineID: id, Seq: notice.Seq}, time.Time{}); err != nil {
			return err
		}
	}
	return err
}

func (s *Service) startOnEvent(ctx context.Context, job eventJob) error {
	return ent.MaskNotFound(s.withPipeline(ctx, job.PipelineID, domain.RoleAdmin, func(ctx context.Context, p *ent.Pipeline) error {
		event, err := s.db.DomainEvent.Query().Where(domainevent.WorkspaceID(p.WorkspaceID), domainevent.Seq(job.Seq)).Only(ctx)
		if err != nil || !p.Enabled {
			return err
		}
		f := firing{kind: domain.TriggerEvent, key: "event:" + strconv.Itoa(event.Seq)}
		f.triggers = slices.DeleteFunc(triggersOf(p, f.kind), func(t domain.PipelineTrigger) bool { return *t.Event != event.Type })
		f.input, err = json.Marshal(map[string]any{
			"type": event.Type, "seq": event.Seq, "at": event.At.UTC(), "subjectID": event.SubjectID, "data": json.RawMessage(event.Data),
		})
		if err != nil {
			return err
		}
		if f.origin, err = s.originOf(ctx, event); err != nil {
			return err
		}
		_, _, err = s.fire(ctx, p, f)
		return err
	}))
}

// origin is what led to an event. It is zero if no agent and no pipeline did.
type origin struct {
	runID *uuid.UUID
	// hops is what a run that the event starts has.
	hops int
	// pipelineRunID is the nearest pipeline run behind the event, and lineage holds its pipeline and all that led to it.
	pipelineRunID uuid.UUID
	lineage       []uuid.UUID
}

func (s *Service) originOf(ctx context.Context, event *ent.DomainEvent) (o origin, err error) {
	var facts struct{ RunID, PipelineRunID, ConversationID, UserID *uuid.UUID }
	if err := json.Unmarshal(event.Data, &facts); err != nil {
		return o, err
	}
	o.runID = facts.RunID
	switch journal.NoticeType(event.Type) {
	case journal.AgentRunStarted, journal.AgentRunCompleted:
		o.runID = &event.SubjectID
	case journal.ConversationChanged:
		facts.ConversationID = &event.SubjectID
	case journal.TicketChanged:
		// A change that names no run follows from the ticket's assignment.
		if t, err := s.db.Ticket.Get(ctx, event.SubjectID); err == nil {
			o.runID = cmp.Or(o.runID, t.CausedByID)
		} else if !ent.IsNotFound(err) {
			return o, err
		}
	case journal.PipelineRunChanged, journal.StepChanged:
		return o, s.inherit(ctx, &o, facts.PipelineRunID)
	}
	if o.runID == nil && facts.UserID == nil && facts.ConversationID != nil {
		if facts.PipelineRunID, o.runID, err = s.workIn(ctx, *facts.ConversationID, event.At); err != nil {
			return o, err
		}
	}
	if err := s.inherit(ctx, &o, facts.PipelineRunID); err != nil {
		return o, err
	}
	return o, s.traceCauses(ctx, &o)
}

// workIn stands in for the cause of an event that names neither a run nor a person, such as a message of the server's.
func (s *Service) workIn(ctx context.Context, conversationID uuid.UUID, at time.Time) (pipelineRunID, runID *uuid.UUID, err error) {
	c, err := s.db.Conversation.Get(ctx, conversationID)
	if err != nil {
		return nil, nil, ent.MaskNotFound(err)
	}
	newest, err := s.db.Run.Query().Where(run.ConversationID(c.ID), run.CreatedAtLTE(at)).Order(ent.Desc(run.FieldID)).FirstID(ctx)
	if err != nil {
		return c.PipelineRunID, nil, ent.MaskNotFound(err)
	}
	return c.PipelineRunID, &newest, nil
}

// traceCauses follows subagents, mentions, tickets and follow-ups back to a pipeline's step.
func (s *Service) traceCauses(ctx context.Context, o *origin) error {
	counted := false
	for id, depth := o.runID, 0; id != nil && depth < maxCauses; depth++ {
		r, err := s.db.Run.Query().Where(run.ID(*id)).
			Select(run.FieldHops, run.FieldPipelineRunID, run.FieldSpawnedByID, run.FieldCausedByID, run.FieldParentRunID).Only(ctx)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		// A subagent has its parent's hops.
		if r.SpawnedByID == nil && !counted {
			o.hops, counted = max(o.hops, r.Hops+1), true
		}
		if err := s.inherit(ctx, o, r.PipelineRunID); err != nil || o.lineage != nil {
			return err
		}
		id = cmp.Or(r.SpawnedByID, r.CausedByID, r.ParentRunID)
	}
	return nil
}

// inherit makes a pipeline run, if there is one, part of an origin.
func (s *Service) inherit(ctx context.Context, o *origin, pipelineRunID *uuid.UUID) error {
	if pipelineRunID == nil {
		return nil
	}
	r, err := s.db.PipelineRun.Get(ctx, *pipelineRunID)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	o.hops, o.pipelineRunID, o.lineage = max(o.hops, r.Hops+1), r.ID, r.Lineage
	if r.PipelineID != nil {
		o.lineage = append(o.lineage, *r.PipelineID)
	}
	return nil
}
