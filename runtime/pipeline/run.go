package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/pipelinerun"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/journal"
)

const (
	// MaxInputBytes bounds what a run is started with, a webhook's body included.
	MaxInputBytes = 1 << 20
	maxKeyBytes   = 256
	maxNoteBytes  = 64 << 10
	maxUnderWay   = 20
)

// Start starts a pipeline for a member, whether or not its triggers are on. A key that it has seen returns the first run.
func (s *Service) Start(ctx context.Context, id uuid.UUID, input json.RawMessage, idempotencyKey *string) (started *ent.PipelineRun, err error) {
	if input, err = checkInput(input); err != nil {
		return nil, err
	}
	if err := check.Text("idempotencyKey", ptr.Value(idempotencyKey), maxKeyBytes); err != nil {
		return nil, err
	}
	caller := viewer.From(ctx)
	err = s.withPipeline(ctx, id, domain.RoleMember, func(ctx context.Context, p *ent.Pipeline) (err error) {
		create := s.newRun(p, domain.TriggerManual, input).SetCallerID(caller.UserID)
		if ptr.Value(idempotencyKey) != "" {
			key := "manual:" + *idempotencyKey
			if started, err = s.runWithKey(ctx, id, key); started != nil || err != nil {
				return err
			}
			create.SetTriggerKey(key)
		}
		if count, err := s.underWay(id).Count(ctx); err != nil {
			return err
		} else if count >= maxUnderWay {
			return fault.New(fault.LimitExceeded, "the pipeline has %d runs under way, which is the limit", maxUnderWay)
		}
		started, err = s.begin(ctx, create)
		return err
	})
	return started, err
}

// checkInput takes nothing for an empty object.
func checkInput(input []byte) (json.RawMessage, error) {
	switch trimmed := bytes.TrimSpace(bytes.TrimPrefix(input, []byte("\uFEFF"))); {
	case len(input) > MaxInputBytes:
		return nil, fault.New(fault.LimitExceeded, "a pipeline's input is limited to %d bytes", MaxInputBytes)
	case len(trimmed) == 0 || string(trimmed) == "null":
		return json.RawMessage("{}"), nil
	case !utf8.Valid(trimmed) || !json.Valid(trimmed):
		return nil, fault.New(fault.BadInput, "a pipeline's input must be JSON in UTF-8")
	default:
		return trimmed, nil
	}
}

func (s *Service) newRun(p *ent.Pipeline, trigger domain.TriggerKind, input json.RawMessage) *ent.PipelineRunCreate {
	return s.db.PipelineRun.Create().SetWorkspaceID(p.WorkspaceID).SetPipelineID(p.ID).SetDefinition(p.Definition).SetTrigger(trigger).SetInputJSON(input)
}

// runWithKey returns nil if there is none.
func (s *Service) runWithKey(ctx context.Context, pipelineID uuid.UUID, key string) (*ent.PipelineRun, error) {
	found, err := s.db.PipelineRun.Query().Where(pipelinerun.PipelineID(pipelineID), pipelinerun.TriggerKey(key)).Only(ctx)
	return found, ent.MaskNotFound(err)
}

// begin stores a run with all of its steps pending, and leaves the rest to a job.
func (s *Service) begin(ctx context.Context, create *ent.PipelineRunCreate) (*ent.PipelineRun, error) {
	r, err := create.SetStatus(domain.PipelineRunning).Save(ctx)
	if err != nil {
		return nil, err
	}
	steps := r.Definition.Steps
	err = s.db.StepRun.MapCreateBulk(steps, func(step *ent.StepRunCreate, i int) {
		step.SetWorkspaceID(r.WorkspaceID).SetPipelineRunID(r.ID).SetKey(steps[i].Key).SetKind(steps[i].Kind).
			SetStatus(domain.StepPending).SetNillableTicketID(steps[i].TicketID)
	}).Exec(ctx)
	if err != nil {
		return nil, err
	}
	return r, cmp.Or(s.announceRun(ctx, r, false), s.dispatcher.Enqueue(ctx, advanceJob{PipelineRunID: r.ID}, time.Time{}))
}

func factsOf(r *ent.PipelineRun) map[string]any {
	return map[string]any{"pipelineID": r.PipelineID, "pipelineRunID": r.ID, "name": r.Definition.Name, "callerID": r.CallerID, "runID": r.CausedByID}
}

func (s *Service) announceRun(ctx context.Context, r *ent.PipelineRun, dropped bool) error {
	facts := factsOf(r)
	facts["status"], facts["trigger"], facts["failure"], facts["dropped"] = r.Status, r.Trigger, r.Failure, dropped
	return s.journal.Publish(ctx, r.WorkspaceID, journal.PipelineRunChanged, r.ID, facts)
}

// Cancel stops a run's steps and starts no more, for a member. A run that has ended stays as it is.
func (s *Service) Cancel(ctx context.Context, id uuid.UUID) (cancelled *ent.PipelineRun, err error) {
	err = s.withRun(ctx, id, func(ctx context.Context, f *flow) error {
		if cancelled = f.run; f.run.Status != domain.PipelineRunning {
			return nil
		}
		if err := s.dispatcher.Halt(ctx, run.PipelineRunID(id)); err != nil {
			return err
		}
		for _, step := range f.ordered() {
			if !ended(step.Status) {
				if err := f.set(ctx, step, domain.StepCancelled, ""); err != nil {
					return err
				}
			}
		}
		s.db.Notify(ctx, cancelTopic(id))
		return f.end(ctx, domain.PipelineCancelled, "")
	})
	return cancelled, err
}

// Decide answers an APPROVAL step that is waiting, for a member. A rejection fails the step.
func (s *Service) Decide(ctx context.Context, stepID uuid.UUID, approve bool, note string) (decided *ent.StepRun, err error) {
	seen, err := s.db.StepRun.Get(ctx, stepID)
	if err := cmp.Or(err, check.Text("note", note, maxNoteBytes)); err != nil {
		return nil, err
	}
	outputs, err := json.Marshal(map[string]any{"approved": approve, "note": note})
	if err != nil {
		return nil, err
	}
	decider := viewer.From(ctx)
	err = s.withRun(ctx, seen.PipelineRunID, func(ctx context.Context, f *flow) error {
		decided = f.steps[seen.Key]
		switch {
		case decided.Kind != domain.StepApproval:
			return fault.New(fault.BadInput, "only an APPROVAL step can be decided")
		case decided.Status != domain.StepWaiting:
			return fault.New(fault.Conflict, "the step is %s, and waits for no decision", decided.Status)
		case f.overdue(decided):
			return fault.New(fault.Conflict, "the time for a decision has run out")
		}
		if err := f.store(ctx, decided, f.update(decided).SetDecidedByID(decider.UserID).SetOutputsJSON(outputs)); err != nil {
			return err
		}
		status, reason := domain.StepCompleted, ""
		if !approve {
			status, reason = domain.StepFailed, "It was rejected."
		}
		if err := f.set(ctx, decided, status, reason); err != nil {
			return err
		}
		return f.advance(ctx)
	})
	return decided, err
}
