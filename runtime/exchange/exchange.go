// Package exchange holds the types that pass between the API and the dispatcher. They are apart from the
// dispatcher so that a change to it does not recompile the generated executor, which takes minutes.
package exchange

import (
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
)

// AdapterInfo says what an adapter is on this node, and what holds for its runs.
type AdapterInfo struct {
	Adapter                 domain.Adapter
	Name                    string
	Installed, Steers       bool
	Version, Problem        *string
	Providers               []domain.ProviderKind
	Enforces, CannotEnforce []string
}

// GitIdentityInput is who a run's commits are by.
type GitIdentityInput struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}

// VariableInput is one environment variable.
type VariableInput struct{ Name, Value string }

// SendMessageInput is a person's message, and what its runs should know of them.
type SendMessageInput struct {
	ConversationID uuid.UUID
	Text           string
	IdempotencyKey *string
	GitIdentity    *GitIdentityInput
	Environment    []*VariableInput
	RunBudgetCents *int
}

// SendMessagePayload is a stored message and the runs that it set off.
type SendMessagePayload struct {
	Message *ent.Message
	Runs    []*ent.Run
	// Notice says what a command did at once. There is then no message.
	Notice *string
}

// ClusterNode is the GraphQL type of that name.
type ClusterNode struct {
	ID              uuid.UUID
	Host, Version   string
	Role            domain.NodeRole
	Alive, Draining bool
	Running         int
}
