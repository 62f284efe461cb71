package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/pipelinerun"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/wake"
)

const (
	defaultScriptTime = 30 * time.Minute
	// scriptOverhead is for making the worktrees before a script, and the checkpoint after it.
	scriptOverhead = 15 * time.Minute
)

// scriptJob makes one attempt at a SCRIPT step. Restarts counts the earlier ones that were cut off.
type scriptJob struct {
	PipelineRunID uuid.UUID `json:"pipelineRunID"`
	Key           string    `json:"key"`
	Attempt       int       `json:"attempt"`
	Restarts      int       `json:"restarts"`
}

func (scriptJob) Kind() string                 { return "pipeline_script" }
func (scriptJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: wake.ScriptQueue} }

type scriptWorker struct {
	river.WorkerDefaults[scriptJob]
	service *Service
}

func (*scriptWorker) Timeout(*river.Job[scriptJob]) time.Duration {
	return wake.MaxScriptTime + scriptOverhead
}

func (w *scriptWorker) Work(ctx context.Context, job *river.Job[scriptJob]) error {
	err := w.service.runScript(viewer.System(ctx), job.Args)
	if fault.CodeOf(err) == fault.ProcessLost {
		// This node is shutting down. Another, or its next start, takes the job.
		return river.JobSnooze(0)
	}
	return err
}

func (s *Service) runScript(ctx context.Context, job scriptJob) error {
	var script *wake.Script
	err := s.withAttempt(ctx, job, func(ctx context.Context, f *flow, step *ent.StepRun) (err error) {
		script, err = f.prepareScript(ctx, step, job.Restarts)
		return err
	})
	if err != nil || script == nil {
		return err
	}
	running, stop := s.untilCancelled(ctx, job.PipelineRunID)
	result, failure := s.dispatcher.RunScript(running, *script)
	stop()
	return s.withAttempt(ctx, job, func(ctx context.Context, f *flow, step *ent.StepRun) error {
		switch code := fault.CodeOf(failure); {
		case step.ConversationID == nil:
			return f.set(ctx, step, domain.StepFailed, "Its conversation was deleted.")
		case failure == nil:
			return f.settleScript(ctx, step, job.Restarts, result)
		case code == fault.ProcessLost || code == fault.Internal:
			// The job's next try finds the attempt cut off.
			return failure
		}
		return f.retryOrFail(ctx, step, job.Restarts, "It could not start: "+failure.Error())
	})
}

// withAttempt runs fn and then advances the run, unless the job's attempt is over.
func (s *Service) withAttempt(ctx context.Context, job scriptJob, fn func(context.Context, *flow, *ent.StepRun) error) error {
	return s.withRunIfAny(ctx, job.PipelineRunID, func(ctx context.Context, f *flow) error {
		step := f.steps[job.Key]
		if step.Status != domain.StepRunning || step.Attempts != job.Attempt {
			return nil
		}
		if err := fn(ctx, f, step); err != nil || !ended(step.Status) {
			return err
		}
		return f.advance(ctx)
	})
}

// prepareScript returns nil if there is nothing to run. An attempt that has a conversation already was begun and cut off.
func (f *flow) prepareScript(ctx context.Context, step *ent.StepRun, restarts int) (*wake.Script, error) {
	if step.ConversationID != nil {
		return nil, f.retryOrFail(ctx, step, restarts+1, "It was cut off by a restart or a failure of the server, too many times.")
	}
	if err := f.openConversation(ctx, step); err != nil {
		return nil, f.failOnFault(ctx, step, err)
	}
	declared := f.graph[step.Key]
	script := &wake.Script{ConversationID: *step.ConversationID, CallerID: f.run.CallerID, Text: *declared.Script, Timeout: scriptTime(declared)}
	return script, json.Unmarshal(step.InputsJSON, &script.Inputs)
}

func scriptTime(declared domain.PipelineStep) time.Duration {
	return cmp.Or(time.Duration(ptr.Value(declared.TimeoutSeconds))*time.Second, defaultScriptTime)
}

func (f *flow) settleScript(ctx context.Context, step *ent.StepRun, restarts int, result wake.ScriptResult) error {
	outputs, unreadable := parseOutputFile(result.Output)
	if unreadable != nil {
		outputs = map[string]any{}
	}
	outputs["stdout"], outputs["exitCode"] = strings.TrimRight(result.Stdout, "\r\n"), result.ExitCode
	if err := cmp.Or(f.update(step).SetLog(result.Log).Exec(ctx), f.storeOutputs(ctx, step, outputs)); err != nil {
		return err
	}
	switch {
	case result.ExitCode == nil:
		return f.retryOrFail(ctx, step, restarts, fmt.Sprintf("It timed out after %s.", scriptTime(f.graph[step.Key])))
	case *result.ExitCode != 0:
		return f.retryOrFail(ctx, step, restarts, fmt.Sprintf("It exited with %d.", *result.ExitCode))
	case unreadable != nil:
		return f.retryOrFail(ctx, step, restarts, fmt.Sprintf("What it wrote to ROUSE_OUTPUT cannot be used: %v.", unreadable))
	}
	return f.set(ctx, step, domain.StepCompleted, "")
}

func cancelTopic(pipelineRunID uuid.UUID) string { return "pipeline-cancel:" + pipelineRunID.String() }

// untilCancelled returns a context that ends when the run is cancelled or deleted, on any node.
func (s *Service) untilCancelled(ctx context.Context, pipelineRunID uuid.UUID) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		defer cancel()
		watch := s.db.Watch(cancelTopic(pipelineRunID))
		defer watch.Close()
		for {
			changed := watch.Changed()
			// A database that does not answer stops no script.
			wanted, err := s.db.PipelineRun.Query().Where(pipelinerun.ID(pipelineRunID), pipelinerun.StatusEQ(domain.PipelineRunning)).Exist(ctx)
			if err == nil && !wanted {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	})
	return ctx, func() {
		cancel()
		watching.Wait()
	}
}
