// Package memory finds the facts and the older messages that concern a task.
package memory

import (
	"context"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"

	"rouse/ent"
	"rouse/runtime/catalog"
	"rouse/runtime/tool"
	"rouse/store"
)

type Service struct{}

func New(db *store.DB, providers *catalog.Service, log logrus.FieldLogger) *Service { panic("todo") }

// Index makes a message searchable, in the transaction that stores it.
func (s *Service) Index(ctx context.Context, stored *ent.Message) error { panic("todo") }

// Query is what a run is about.
type Query struct {
	WorkspaceID, SpaceID uuid.UUID
	Task                 string
	// Shown holds the messages that the prompt has already, or that wait to be delivered.
	Shown map[uuid.UUID]bool
}

// Recalled is best first, and small enough for a prompt.
type Recalled struct {
	Facts []*ent.Fact
	// Messages have their User and Agent edges. The Text of a long one is the part that concerns the task.
	Messages []*ent.Message
	// Shortfall says why embeddings were not used although a model is set.
	Shortfall string
}

// Recall is for the server. It fails only if the database does.
func (s *Service) Recall(ctx context.Context, q Query) (Recalled, error) { panic("todo") }

// Agent is the run that uses the tools.
type Agent struct {
	Run     *ent.Run
	SpaceID uuid.UUID
	// Permit puts a change to the guardrails. Its error is for the model to read.
	Permit func(ctx context.Context, summary string) error
	// Redact removes the run's secrets from text.
	Redact func(string) string
}

// Tools are search_memory, save_memory and retire_memory.
func (s *Service) Tools(user Agent) []tool.Tool { panic("todo") }

func (s *Service) SaveFact(ctx context.Context, workspaceID uuid.UUID, text string) (*ent.Fact, error) {
	panic("todo")
}
func (s *Service) RetireFact(ctx context.Context, id uuid.UUID) (*ent.Fact, error) { panic("todo") }
func (s *Service) SearchFacts(ctx context.Context, workspaceID uuid.UUID, query string, first int) ([]*ent.Fact, error) {
	panic("todo")
}
func (s *Service) SearchMessages(ctx context.Context, spaceID uuid.UUID, query string, first int) ([]*ent.Message, error) {
	panic("todo")
}
func (s *Service) SetEmbeddingModel(ctx context.Context, providerID uuid.UUID, model *string) (*ent.Provider, error) {
	panic("todo")
}

// Work registers the service's River workers, and gives it the way to add a job to the transaction in ctx.
// The job runs as the system viewer, normally within milliseconds of the commit.
func (s *Service) Work(workers *river.Workers, enqueue func(ctx context.Context, job river.JobArgs) error) {
	panic("todo")
}
