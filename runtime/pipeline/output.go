package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/pipeline/definition"
	"rouse/runtime/tool"
	"rouse/runtime/wake"
)

const (
	maxOutputs      = 64
	maxOutputsBytes = 256 << 10
)

// outputsOf leaves each value as it was stored.
func outputsOf(step *ent.StepRun) (map[string]any, error) {
	if len(step.OutputsJSON) == 0 {
		return map[string]any{}, nil
	}
	return parseObject(step.OutputsJSON)
}

func parseObject(text []byte) (map[string]any, error) {
	var raw map[string]json.RawMessage
	err := json.Unmarshal(text, &raw)
	object := map[string]any{}
	for name, value := range raw {
		object[name] = value
	}
	return object, err
}

func (f *flow) storeOutputs(ctx context.Context, step *ent.StepRun, outputs map[string]any) error {
	encoded, err := json.Marshal(outputs)
	if err != nil {
		return err
	}
	return f.store(ctx, step, f.update(step).SetOutputsJSON(encoded))
}

// checkOutputs judges what a script or an agent gave. The server adds those that are reserved.
func checkOutputs(outputs map[string]any, reserved ...string) error {
	if encoded, err := json.Marshal(outputs); err != nil {
		return err
	} else if len(outputs) > maxOutputs || len(encoded) > maxOutputsBytes {
		return fault.New(fault.LimitExceeded, "a step is limited to %d outputs, of %d KiB together", maxOutputs, maxOutputsBytes>>10)
	}
	for name := range outputs {
		if !definition.ValueName.MatchString(name) {
			return fault.New(fault.BadInput, "an output's name is up to 64 letters, digits and _, and starts with no digit, which %.80q does not fit", name)
		}
		if slices.Contains(reserved, name) {
			return fault.New(fault.BadInput, "the server sets the output %q itself", name)
		}
	}
	return nil
}

// parseOutputFile reads one JSON object, or lines of NAME=value in which a later one wins.
func parseOutputFile(text string) (outputs map[string]any, err error) {
	if text = strings.TrimPrefix(text, "\uFEFF"); strings.HasPrefix(strings.TrimSpace(text), "{") {
		outputs, err = parseObject([]byte(text))
	} else {
		outputs, err = parseAssignments(text)
	}
	if err != nil {
		return nil, err
	}
	return outputs, checkOutputs(outputs, "stdout", "exitCode")
}

func parseAssignments(text string) (map[string]any, error) {
	outputs := map[string]any{}
	for i, line := range strings.Split(text, "\n") {
		if name, value, found := strings.Cut(strings.TrimSuffix(line, "\r"), "="); found {
			outputs[name] = value
		} else if strings.TrimSpace(line) != "" {
			return nil, fmt.Errorf("line %d is not NAME=value; for a value of several lines, write one JSON object", i+1)
		}
	}
	return outputs, nil
}

type outputArguments struct {
	Name  string `json:"name" jsonschema_description:"Letters, digits and _."`
	Value string `json:"value" jsonschema_description:"The value, as text."`
}

// Tools returns set_output, for a run that carries out a step.
func (s *Service) Tools(actor wake.Actor) []tool.Tool {
	if actor.Run.StepRunID == nil || actor.Run.PipelineRunID == nil {
		return nil
	}
	return []tool.Tool{tool.New(tool.Spec[outputArguments]{
		Name:        "set_output",
		Description: "Pass a named value on to the later steps of this pipeline. Use the names that the task asks for. Setting a name again replaces its value.",
		Run: func(ctx context.Context, arguments outputArguments, _ func(string)) tool.Result {
			name := actor.Clean(arguments.Name)
			if err := s.setOutput(viewer.System(ctx), actor.Run, name, actor.Clean(arguments.Value)); err != nil {
				return actor.Failure(err)
			}
			actor.Delivered()
			return tool.Result{Output: "Set " + name + "."}
		},
	})}
}

var errAttemptOver = fault.New(fault.Conflict, "this attempt at the step is over, so its outputs cannot change")

func (s *Service) setOutput(ctx context.Context, r *ent.Run, name, value string) error {
	return s.withRun(ctx, *r.PipelineRunID, func(ctx context.Context, f *flow) error {
		for _, step := range f.steps {
			if step.ID != *r.StepRunID || step.Status != domain.StepRunning || ptr.Value(step.ConversationID) != r.ConversationID {
				continue
			}
			outputs, err := outputsOf(step)
			outputs[name] = value
			if err := errors.Join(err, checkOutputs(outputs, "reply", "verdict")); err != nil {
				return err
			}
			return f.storeOutputs(ctx, step, outputs)
		}
		return errAttemptOver
	})
}
