// Package memory finds the facts and the older messages that concern a task.
//
// Texts are cut into passages. Each belongs to a scope: a space for a message, a workspace for a fact.
// The tables are those of the hand-written search migration, and no privacy rule guards them,
// so every read names its scope.
package memory

import (
	"context"
	"regexp"
	"sync"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/catalog"
	"rouse/store"
)

const (
	recalledFacts    = 12
	recalledMessages = 6
)

// Service keeps and searches what workspaces remember.
type Service struct {
	db        *store.DB
	providers *catalog.Service
	log       logrus.FieldLogger
	enqueue   func(ctx context.Context, job river.JobArgs) error
	// embedding is held by the one job of this node that is calling the provider.
	embedding sync.Mutex
}

// New returns a service over db. Call Work before anything else.
func New(db *store.DB, providers *catalog.Service, log logrus.FieldLogger) *Service {
	return &Service{db: db, providers: providers, log: log}
}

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

// addressees matches the mentions that open a task. They say who should do it, not what it is about.
var addressees = regexp.MustCompile(`^(\s*@[\w-]+[,:]?\s)+`)

// Recall is for the server. It fails only if the database does.
func (s *Service) Recall(ctx context.Context, q Query) (Recalled, error) {
	return s.gather(viewer.System(ctx), addressees.ReplaceAllString(q.Task, ""),
		search{scope: q.WorkspaceID, first: recalledFacts},
		search{scope: q.SpaceID, first: recalledMessages, skip: q.Shown, unasked: true})
}

// gather searches facts and messages for one text, which it embeds once.
func (s *Service) gather(ctx context.Context, text string, facts, messages search) (Recalled, error) {
	about, err := s.topicOf(ctx, text)
	if err != nil {
		return Recalled{}, err
	}
	recalled := Recalled{Shortfall: about.shortfall}
	if recalled.Facts, err = s.findFacts(ctx, about, facts); err != nil {
		return Recalled{}, err
	}
	found, err := s.find(ctx, about, messages)
	if err != nil {
		return Recalled{}, err
	}
	recalled.Messages, err = s.excerpts(ctx, found)
	return recalled, err
}
