package pipeline

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/orchestration"
	"rouse/ent/pipelinerun"
	"rouse/ent/steprun"
	"rouse/ent/ticket"
	"rouse/runtime/journal"
	"rouse/runtime/pipeline/definition"
	"rouse/runtime/tool"
)

const maxReasonBytes = 2 << 10

// advanceJob moves a run as far as it can go.
type advanceJob struct {
	PipelineRunID uuid.UUID `json:"pipelineRunID"`
}

func (advanceJob) Kind() string { return "pipeline_advance" }

// flow is a run and its steps within one transaction. Its methods keep both up to date.
type flow struct {
	*Service
	run   *ent.PipelineRun
	graph definition.Graph
	steps map[string]*ent.StepRun
}

// withRun gives a member's change the run as it is once nothing else can change it.
func (s *Service) withRun(ctx context.Context, id uuid.UUID, fn func(context.Context, *flow) error) error {
	seen, err := s.db.PipelineRun.Query().Where(pipelinerun.ID(id)).Select(pipelinerun.FieldWorkspaceID).Only(ctx)
	if err != nil {
		return err
	}
	return s.change(ctx, seen.WorkspaceID, domain.RoleMember, func(ctx context.Context) error {
		r, err := s.db.PipelineRun.Query().Where(pipelinerun.ID(id)).WithStepRuns().Only(ctx)
		if err != nil {
			return err
		}
		f := &flow{Service: s, run: r, graph: definition.GraphOf(r.Definition.Steps), steps: map[string]*ent.StepRun{}}
		for _, step := range r.Edges.StepRuns {
			f.steps[step.Key] = step
		}
		return fn(ctx, f)
	})
}

// noticeProgress advances the runs that may have waited for an agent's run or for a ticket.
func (s *Service) noticeProgress(ctx context.Context, _ uuid.UUID, notice journal.Notice) error {
	var facts struct{ PipelineRunID, TicketID *uuid.UUID }
	switch notice.Type {
	case journal.TicketChanged:
		facts.TicketID = &notice.SubjectID
		// One that an agent added has no step.
		o, err := s.db.Ticket.Query().Where(ticket.ID(notice.SubjectID)).QueryOrchestration().Where(orchestration.StatusEQ(domain.OrchestrationRunning)).Only(ctx)
		if err == nil {
			facts.PipelineRunID = o.PipelineRunID
		} else if !ent.IsNotFound(err) {
			return err
		}
	case journal.AgentRunCompleted:
		if err := json.Unmarshal(notice.Data, &facts); err != nil {
			return err
		}
	}
	var waiting []uuid.UUID
	if facts.TicketID != nil {
		var err error
		waiting, err = s.db.PipelineRun.Query().
			Where(pipelinerun.StatusEQ(domain.PipelineRunning), pipelinerun.HasStepRunsWith(steprun.TicketID(*facts.TicketID))).IDs(ctx)
		if err != nil {
			return err
		}
	}
	if facts.PipelineRunID != nil && len(waiting) == 0 {
		waiting = append(waiting, *facts.PipelineRunID)
	}
	for _, id := range waiting {
		if err := s.dispatcher.Enqueue(ctx, advanceJob{PipelineRunID: id}, time.Time{}); err != nil {
			return err
		}
	}
	return nil
}

// withRunIfAny is withRun for a job, which has nothing to do once the run is deleted.
func (s *Service) withRunIfAny(ctx context.Context, id uuid.UUID, fn func(context.Context, *flow) error) error {
	err := s.withRun(ctx, id, fn)
	if ent.IsNotFound(err) {
		// If something else was deleted meanwhile, the job's next try deals with that.
		if exists, failure := s.db.PipelineRun.Query().Where(pipelinerun.ID(id)).Exist(ctx); !exists {
			return failure
		}
	}
	return err
}

func (s *Service) advance(ctx context.Context, job advanceJob) error {
	return s.withRunIfAny(ctx, job.PipelineRunID, func(ctx context.Context, f *flow) error { return f.advance(ctx) })
}

// advance settles and starts steps until nothing more changes, and ends the run once they all have ended.
func (f *flow) advance(ctx context.Context) error {
	if f.run.Status != domain.PipelineRunning {
		return nil
	}
	if f.run.Trigger == domain.TriggerOrchestration {
		return f.mirrorTickets(ctx)
	}
	for moved := true; moved; {
		moved = false
		for _, step := range f.ordered() {
			before := step.Status
			if err := f.move(ctx, step); err != nil {
				return err
			}
			moved = moved || step.Status != before
		}
	}
	for _, step := range f.steps {
		if !ended(step.Status) {
			return nil
		}
	}
	if failure := f.unhandledFailure(); failure != "" {
		return f.end(ctx, domain.PipelineFailed, failure)
	}
	return f.end(ctx, domain.PipelineCompleted, "")
}

func (f *flow) move(ctx context.Context, step *ent.StepRun) error {
	switch {
	case step.Status == domain.StepPending:
		return f.consider(ctx, step)
	case step.Status == domain.StepRunning && step.Kind == domain.StepAgent:
		return f.settleAgent(ctx, step)
	case step.Status == domain.StepWaiting && f.overdue(step):
		return f.set(ctx, step, domain.StepFailed, "Nobody decided in time.")
	}
	return nil
}

// deadline is when a waiting approval fails, or zero.
func (f *flow) deadline(step *ent.StepRun) time.Time {
	if seconds := f.graph[step.Key].TimeoutSeconds; seconds != nil {
		return step.StartedAt.Add(time.Duration(*seconds) * time.Second)
	}
	return time.Time{}
}

func (f *flow) overdue(step *ent.StepRun) bool {
	deadline := f.deadline(step)
	return !deadline.IsZero() && !time.Now().Before(deadline)
}

func (f *flow) ordered() (steps []*ent.StepRun) {
	for _, declared := range f.run.Definition.Steps {
		if step := f.steps[declared.Key]; step != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

func ended(status domain.StepStatus) bool {
	return status != domain.StepPending && status != domain.StepRunning && status != domain.StepWaiting
}

func (f *flow) update(step *ent.StepRun) *ent.StepRunUpdateOne {
	return f.db.StepRun.UpdateOneID(step.ID)
}

func (f *flow) store(ctx context.Context, step *ent.StepRun, update *ent.StepRunUpdateOne) error {
	saved, err := update.Save(ctx)
	if err == nil {
		*step = *saved
	}
	return err
}

// set gives a step a status, and publishes it.
func (f *flow) set(ctx context.Context, step *ent.StepRun, status domain.StepStatus, reason string) error {
	update := f.update(step).SetStatus(status)
	if reason == "" {
		update.ClearReason()
	} else {
		update.SetReason(tool.Head(tool.Clean(reason), maxReasonBytes))
	}
	if ended(status) {
		update.SetEndedAt(now())
	} else {
		update.ClearEndedAt()
	}
	if step.StartedAt == nil && (status == domain.StepRunning || status == domain.StepWaiting) {
		update.SetStartedAt(now())
	}
	if err := f.store(ctx, step, update); err != nil {
		return err
	}
	facts := factsOf(f.run)
	facts["key"], facts["kind"], facts["status"], facts["attempts"] = step.Key, step.Kind, step.Status, step.Attempts
	facts["conversationID"], facts["ticketID"], facts["reason"] = step.ConversationID, step.TicketID, step.Reason
	return f.journal.Publish(ctx, step.WorkspaceID, journal.StepChanged, step.ID, facts)
}

func (f *flow) end(ctx context.Context, status domain.PipelineStatus, failure string) error {
	update := f.db.PipelineRun.UpdateOneID(f.run.ID).SetStatus(status).SetEndedAt(now())
	if failure != "" {
		update.SetFailure(failure)
	}
	saved, err := update.Save(ctx)
	if err != nil {
		return err
	}
	*f.run = *saved
	return f.announceRun(ctx, f.run, false)
}

// now is rounded to what both databases keep.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
