// Package orchestration carries out the proposals that people approve.
package orchestration

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/orchestration"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/journal"
	"rouse/runtime/pipeline"
	"rouse/runtime/ticket"
	"rouse/runtime/wake"
	"rouse/store"
)

// Service acts for the viewer in each call's context.
type Service struct {
	db        *store.DB
	journal   *journal.Journal
	tickets   *ticket.Service
	pipelines *pipeline.Service
	unpriced  Unpriced
}

// Unpriced names an agent's model if that has no price, and is otherwise empty.
type Unpriced func(context.Context, *ent.Agent) (string, error)

// New returns a service that is ready once Work has been called.
func New(db *store.DB, log *journal.Journal, tickets *ticket.Service, pipelines *pipeline.Service, unpriced Unpriced) *Service {
	return &Service{db: db, journal: log, tickets: tickets, pipelines: pipelines, unpriced: unpriced}
}

// endJob gives an orchestration the end state of its pipeline run.
type endJob struct {
	WorkspaceID     uuid.UUID `json:"workspaceID"`
	OrchestrationID uuid.UUID `json:"orchestrationID"`
}

func (endJob) Kind() string { return "end_orchestration" }

// Work registers the service's jobs and its reactions to domain events, before anything is published.
func (s *Service) Work(workers *river.Workers, dispatcher wake.Dispatcher) {
	wake.AddJob(workers, s.followPipeline)
	s.journal.OnPublish(func(ctx context.Context, workspaceID uuid.UUID, notice journal.Notice) error {
		if notice.Type != journal.PipelineRunChanged {
			return nil
		}
		var facts struct{ Status domain.PipelineStatus }
		if err := json.Unmarshal(notice.Data, &facts); err != nil || facts.Status == domain.PipelineRunning {
			return err
		}
		id, err := s.db.Orchestration.Query().Where(orchestration.WorkspaceID(workspaceID), orchestration.PipelineRunID(notice.SubjectID), running).OnlyID(ctx)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		return dispatcher.Enqueue(ctx, endJob{WorkspaceID: workspaceID, OrchestrationID: id}, time.Time{})
	})
}

var running = orchestration.StatusEQ(domain.OrchestrationRunning)

func (s *Service) followPipeline(ctx context.Context, job endJob) error {
	return s.db.Exclusive(ctx, job.WorkspaceID, func(ctx context.Context) error {
		o, err := s.db.Orchestration.Get(ctx, job.OrchestrationID)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		_, err = s.mirror(ctx, o)
		return err
	})
}

// mirror ends a running orchestration if its pipeline run has ended.
func (s *Service) mirror(ctx context.Context, o *ent.Orchestration) (*ent.Orchestration, error) {
	if o.Status != domain.OrchestrationRunning {
		return o, nil
	}
	followed, err := s.db.PipelineRun.Get(ctx, *o.PipelineRunID)
	if err != nil {
		return nil, err
	}
	status := domain.OrchestrationCompleted
	switch followed.Status {
	case domain.PipelineRunning:
		return o, nil
	case domain.PipelineFailed:
		status, err = domain.OrchestrationFailed, s.tickets.CancelOrchestration(ctx, o.ID, "Its orchestration failed.")
	case domain.PipelineCancelled:
		status, err = domain.OrchestrationCancelled, s.tickets.CancelOrchestration(ctx, o.ID, "Its orchestration was cancelled.")
	case domain.PipelineCompleted:
	}
	if err != nil {
		return nil, err
	}
	return s.save(ctx, s.db.Orchestration.UpdateOneID(o.ID).SetStatus(status))
}

// Cancel ends a running orchestration, its pipeline run and its open tickets. Repeating it changes nothing.
func (s *Service) Cancel(ctx context.Context, id uuid.UUID) (*ent.Orchestration, error) {
	person := viewer.From(ctx)
	return s.asMember(ctx, id, func(ctx context.Context, o *ent.Orchestration, _ *ent.Conversation) (*ent.Orchestration, error) {
		// Its pipeline run may have ended a moment ago.
		o, err := s.mirror(ctx, o)
		switch {
		case err != nil || o.Status == domain.OrchestrationCancelled:
			return o, err
		case o.Status != domain.OrchestrationRunning:
			return nil, fault.New(fault.Conflict, "the orchestration is %s, and only a running one can be cancelled", lower(o.Status))
		}
		if _, err := s.pipelines.Cancel(viewer.With(ctx, person), *o.PipelineRunID); err != nil {
			return nil, err
		}
		return s.mirror(ctx, o)
	})
}

type transition func(ctx context.Context, o *ent.Orchestration, locked *ent.Conversation) (*ent.Orchestration, error)

// asMember runs apply as the server. It locks the proposal's conversation, so that the proposal is not replaced or deleted meanwhile.
func (s *Service) asMember(ctx context.Context, id uuid.UUID, apply transition) (changed *ent.Orchestration, err error) {
	seen, err := s.db.Orchestration.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, seen.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	err = s.db.Exclusive(viewer.System(ctx), seen.WorkspaceID, func(ctx context.Context) error {
		locked, err := s.journal.Lock(ctx, seen.ConversationID)
		if err != nil {
			return err
		}
		o, err := s.db.Orchestration.Get(ctx, id)
		if err == nil {
			changed, err = apply(ctx, o, locked)
		}
		return err
	})
	return changed, err
}

func (s *Service) save(ctx context.Context, update *ent.OrchestrationUpdateOne) (*ent.Orchestration, error) {
	o, err := update.Save(ctx)
	if err != nil {
		return nil, err
	}
	return o, s.journal.Publish(ctx, o.WorkspaceID, journal.OrchestrationChanged, o.ID, map[string]any{
		"status": o.Status, "conversationID": o.ConversationID, "runID": o.RunID, "callerID": o.DecidedByID,
		"rootTicketID": o.RootTicketID, "pipelineRunID": o.PipelineRunID,
	})
}

func lower(status domain.OrchestrationStatus) string { return strings.ToLower(string(status)) }
