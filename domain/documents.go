package domain

import "github.com/google/uuid"

// The JSON form of each type here is a storage format: add fields, never rename them.

// PromptSection is one labelled part of a prompt. Its text does not include its label.
type PromptSection struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Stable sections stay byte-identical from run to run, so that a provider can cache them.
	Stable bool `json:"stable"`
}

// Snapshot is one worktree's share of a checkpoint.
type Snapshot struct {
	// RepoID is zero for the files of the working root that lie in no worktree.
	RepoID uuid.UUID `json:"repoID"`
	Name   string    `json:"name"`
	// Commit holds every file, committed or not. Head is the commit that was checked out, if any.
	Commit string `json:"commit"`
	Head   string `json:"head,omitempty"`
}

// Todo is one item of a conversation's to-do list.
type Todo struct {
	Text string `json:"text"`
	Done bool   `json:"done"`
}

// PlanStep is one node of a plan's graph.
type PlanStep struct {
	Key       string   `json:"key" jsonschema_description:"A short name, unique in the plan."`
	Title     string   `json:"title"`
	Detail    string   `json:"detail,omitempty" jsonschema_description:"What to change, and how to check it."`
	DependsOn []string `json:"depends_on,omitempty" jsonschema_description:"The keys of the steps that must come first."`
}

// ProposedRole gives an agent a part in an orchestration.
type ProposedRole struct {
	Name    string    `json:"name"`
	AgentID uuid.UUID `json:"agentID"`
}

// ProposedTicket is one node of an orchestration's tree. Role, Parent and BlockedBy hold names and keys of the same proposal.
type ProposedTicket struct {
	Key       string   `json:"key"`
	Title     string   `json:"title"`
	Body      string   `json:"body,omitempty"`
	Role      string   `json:"role"`
	Parent    *string  `json:"parent,omitempty"`
	BlockedBy []string `json:"blockedBy,omitempty"`
}

// Check is a command that tells whether a repo's worktree is sound.
type Check struct {
	Name           string `json:"name"`
	Command        string `json:"command"`
	TimeoutSeconds int    `json:"timeoutSeconds"`
}
