package domain

import "github.com/google/uuid"

// The JSON form of each type here is a storage format: add fields, never rename them.

// PipelineDefinition is what a pipeline does. It is the GraphQL type of that name, and its input.
type PipelineDefinition struct {
	Name        string            `json:"name"`
	Description *string           `json:"description,omitempty"`
	SpaceID     *uuid.UUID        `json:"spaceID,omitempty"`
	Repos       []string          `json:"repos"`
	StartRef    *string           `json:"startRef,omitempty"`
	Triggers    []PipelineTrigger `json:"triggers,omitempty"`
	Steps       []PipelineStep    `json:"steps"`
}

// PipelineTrigger is one way in which a pipeline starts by itself.
type PipelineTrigger struct {
	Kind     TriggerKind `json:"kind"`
	Cron     *string     `json:"cron,omitempty"`
	TimeZone *string     `json:"timeZone,omitempty"`
	Event    *string     `json:"event,omitempty"`
	If       *string     `json:"if,omitempty"`
}

// PipelineStep is one node of a pipeline's graph.
type PipelineStep struct {
	Key            string      `json:"key"`
	Kind           StepKind    `json:"kind"`
	Needs          []string    `json:"needs,omitempty"`
	Join           Join        `json:"join"`
	If             *string     `json:"if,omitempty"`
	Retries        int         `json:"retries,omitempty"`
	Inputs         []StepInput `json:"inputs,omitempty"`
	Agent          *string     `json:"agent,omitempty"`
	Mode           *Mode       `json:"mode,omitempty"`
	Prompt         *string     `json:"prompt,omitempty"`
	Script         *string     `json:"script,omitempty"`
	Message        *string     `json:"message,omitempty"`
	TimeoutSeconds *int        `json:"timeoutSeconds,omitempty"`
	TicketID       *uuid.UUID  `json:"ticketID,omitempty"`
}

// StepInput names the value of an expression.
type StepInput struct {
	Name       string `json:"name"`
	Expression string `json:"expression"`
}
