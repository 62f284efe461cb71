package api

import (
	"encoding/json"
	"fmt"
)

// These are the answers to node(id), for which the generator would write a type for every kind of node.

// Kind is the name of a node's GraphQL type.
type Kind struct {
	Name string `json:"__typename"`
}

// StepDetail is what is too large to ask of every step while a pipeline run is followed.
type StepDetail struct {
	Log         string
	Inputs      json.RawMessage
	PipelineRun struct {
		Definition struct {
			Steps []struct{ Key, Message string }
		}
	}
	// Runs holds the step's latest run, if it has any.
	Runs struct {
		Edges []struct{ Node struct{ ID, Summary string } }
	}
}

// Question is what the approval step with that key asks, and the values that came with it.
func (d StepDetail) Question(key string) (text string) {
	for _, step := range d.PipelineRun.Definition.Steps {
		if step.Key == key {
			text = step.Message
		}
	}
	if inputs := string(d.Inputs); inputs != "null" && inputs != "{}" {
		text = fmt.Sprintf("%s\nInputs: %s", text, inputs)
	}
	return text
}
