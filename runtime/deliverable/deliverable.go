// Package deliverable takes what read-only runs hand in: plans, proposals and reviews.
package deliverable

import (
	"context"
	"errors"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/internal/held"
	"rouse/runtime/journal"
	"rouse/runtime/tool"
	"rouse/store"
)

// Service stores deliverables, and people's decisions about them.
type Service struct {
	db      *store.DB
	journal *journal.Journal
}

// New returns a service over db.
func New(db *store.DB, log *journal.Journal) *Service { return &Service{db: db, journal: log} }

// Author is the run that hands something in.
type Author struct {
	Run *ent.Run
	// Redact removes the run's secrets from text.
	Redact func(string) string
	// Delivered is called with the tool's name after each call that stored something.
	Delivered func(tool string)
}

// Tools are submit_plan, propose_orchestration, record_finding and submit_verdict. No guardrail judges them.
func (s *Service) Tools(author Author) []tool.Tool {
	d := desk{s, author}
	return []tool.Tool{
		declare(d, "submit_plan", planDescription, d.submitPlan),
		declare(d, "propose_orchestration", proposalDescription, d.propose),
		declare(d, "record_finding", findingDescription, d.recordFinding),
		declare(d, "submit_verdict", verdictDescription, d.submitVerdict),
	}
}

// desk takes one run's deliverables.
type desk struct {
	*Service
	Author
}

// declare makes a tool of take, whose errors the model reads only if they have a fault code.
func declare[A any](d desk, name, description string, take func(context.Context, A) (receipt string, err error)) tool.Tool {
	return tool.New(tool.Spec[A]{
		Name: name, Description: description,
		Run: func(ctx context.Context, arguments A, _ func(string)) tool.Result {
			receipt, err := take(viewer.System(ctx), arguments)
			switch {
			case err == nil:
				d.Delivered(name)
				return tool.Result{Output: receipt}
			case errors.Is(err, journal.ErrLeaseLost):
				return tool.Errorf("nothing was stored, because this run has ended")
			case fault.CodeOf(err) == fault.Internal:
				return tool.Errorf("the server could not store it; make the same call again")
			default:
				return tool.Errorf("nothing was stored: %v", err)
			}
		},
	})
}

func (d desk) whileHeld(ctx context.Context, write func(context.Context) error) error {
	return held.Tx(ctx, d.db, d.journal, d.Run, write)
}
