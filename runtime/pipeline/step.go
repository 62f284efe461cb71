package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/pipeline/expr"
)

const (
	maxInputsBytes = 1 << 20
	// maxRestarts is how many attempts that the server itself cut off do not count against a step's retries.
	maxRestarts = 3
	// clockSkew is how far ahead of this node's clock another's may call a job due.
	clockSkew = time.Second
)

// consider starts or skips a pending step, once its join is decided.
func (f *flow) consider(ctx context.Context, step *ent.StepRun) error {
	declared := f.graph[step.Key]
	if !f.joined(declared) {
		return nil
	}
	if unmet := f.unmetNeed(declared); unmet != "" {
		return f.set(ctx, step, domain.StepSkipped, fmt.Sprintf("The step %q did not complete.", unmet))
	}
	scope := f.scopeOf(step.Key)
	if holds, err := conditionHolds(declared.If, scope); err != nil {
		return f.set(ctx, step, domain.StepFailed, fmt.Sprintf("Its condition could not be evaluated: %v.", err))
	} else if !holds {
		return f.set(ctx, step, domain.StepSkipped, "Its condition was false.")
	}
	inputs, err := evaluateInputs(declared.Inputs, scope)
	if err != nil {
		return f.set(ctx, step, domain.StepFailed, fmt.Sprintf("Its input %v.", err))
	}
	if err := f.store(ctx, step, f.update(step).SetInputsJSON(inputs)); err != nil {
		return err
	}
	return f.attempt(ctx, step, 0, "")
}

func (f *flow) joined(declared domain.PipelineStep) bool {
	open := slices.ContainsFunc(declared.Needs, func(key string) bool { return !ended(f.steps[key].Status) })
	return !open || declared.Join == domain.JoinAny && slices.ContainsFunc(declared.Needs, f.completed)
}

func (f *flow) completed(key string) bool { return f.steps[key].Status == domain.StepCompleted }

// unmetNeed names a need that keeps a step from running. One that did not complete is met all the same if the step's
// condition reads its status, or reads the status of a step before it for whose sake it was skipped.
func (f *flow) unmetNeed(declared domain.PipelineStep) (unmet string) {
	watched := watchedBy(declared)
	for _, key := range declared.Needs {
		met := f.completed(key) || slices.Contains(watched, key)
		if !met && f.steps[key].Status == domain.StepSkipped {
			before := f.graph.Before(key)
			met = slices.ContainsFunc(watched, func(cause string) bool { return before[cause] && !f.completed(cause) })
		}
		if met && declared.Join == domain.JoinAny {
			return ""
		}
		if !met && unmet == "" {
			unmet = key
		}
	}
	return unmet
}

// watchedBy lists the steps whose status a step's condition reads.
func watchedBy(declared domain.PipelineStep) []string {
	if declared.If != nil {
		if condition, err := expr.CompileCondition(*declared.If); err == nil {
			return condition.Statuses
		}
	}
	return nil
}

// unhandledFailure describes the first failed step that no completed step has made up for, by reacting to it or by not needing it.
func (f *flow) unhandledFailure() string {
	var handled []string
	for key, declared := range f.graph {
		if f.completed(key) {
			handled = append(handled, watchedBy(declared)...)
			if declared.Join == domain.JoinAny {
				handled = append(handled, declared.Needs...)
			}
		}
	}
	for _, step := range f.ordered() {
		if step.Status == domain.StepFailed && !slices.Contains(handled, step.Key) {
			return fmt.Sprintf("The step %q failed. %s", step.Key, ptr.Value(step.Reason))
		}
	}
	return ""
}

func (f *flow) scopeOf(key string) expr.Scope {
	scope := expr.Scope{Input: f.run.InputJSON, Steps: map[string]expr.Step{}}
	for earlier := range f.graph.Before(key) {
		step := f.steps[earlier]
		scope.Steps[earlier] = expr.Step{Status: step.Status, Reason: ptr.Value(step.Reason), Attempts: step.Attempts, Outputs: step.OutputsJSON}
	}
	return scope
}

func conditionHolds(source *string, scope expr.Scope) (bool, error) {
	if source == nil {
		return true, nil
	}
	condition, err := expr.CompileCondition(*source)
	if err != nil {
		return false, err
	}
	return condition.Holds(scope)
}

// evaluateInputs returns a JSON object, in the order of the definition.
func evaluateInputs(inputs []domain.StepInput, scope expr.Scope) (json.RawMessage, error) {
	object := []byte("{")
	for i, input := range inputs {
		var value json.RawMessage
		compiled, err := expr.Compile(input.Expression)
		if err == nil {
			value, err = compiled.JSON(scope, maxInputsBytes-len(object))
		}
		if err != nil {
			return nil, fmt.Errorf("%s could not be evaluated: %w", input.Name, err)
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%q:%s", input.Name, value)
	}
	return append(object, '}'), nil
}

// attempt starts a step, afresh. restarts counts its attempts that the server cut off, and lastFailure is why the one before failed.
func (f *flow) attempt(ctx context.Context, step *ent.StepRun, restarts int, lastFailure string) error {
	if err := f.store(ctx, step, f.update(step).AddAttempts(1).ClearConversationID().ClearOutputsJSON().ClearLog()); err != nil {
		return err
	}
	switch step.Kind {
	case domain.StepApproval:
		if err := f.set(ctx, step, domain.StepWaiting, ""); err != nil || f.deadline(step).IsZero() {
			return err
		}
		return f.dispatcher.Enqueue(ctx, advanceJob{PipelineRunID: f.run.ID}, f.deadline(step).Add(clockSkew))
	case domain.StepScript:
		if err := f.set(ctx, step, domain.StepRunning, ""); err != nil {
			return err
		}
		return f.dispatcher.Enqueue(ctx, scriptJob{PipelineRunID: f.run.ID, Key: step.Key, Attempt: step.Attempts, Restarts: restarts}, time.Time{})
	default:
		return f.failOnFault(ctx, step, f.wakeAgent(ctx, step, lastFailure))
	}
}

// failOnFault fails a step that cannot start for a reason which no retry would change. Any other error is returned.
func (f *flow) failOnFault(ctx context.Context, step *ent.StepRun, err error) error {
	if err == nil || fault.CodeOf(err) == fault.Internal {
		return err
	}
	return f.set(ctx, step, domain.StepFailed, "It could not start: "+err.Error())
}

func (f *flow) retryOrFail(ctx context.Context, step *ent.StepRun, restarts int, reason string) error {
	if step.Attempts-min(restarts, maxRestarts) <= f.graph[step.Key].Retries {
		return f.attempt(ctx, step, restarts, reason)
	}
	return f.set(ctx, step, domain.StepFailed, reason)
}
