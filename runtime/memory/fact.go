package memory

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/fact"
	"rouse/ent/viewer"
	"rouse/ent/workspace"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/internal/rowlock"
)

const (
	maxFactBytes = 4096
	// maxFacts counts those of a workspace that are not retired.
	maxFacts = 10_000
)

// SaveFact returns the fact that has this text already, if one is not retired.
func (s *Service) SaveFact(ctx context.Context, workspaceID uuid.UUID, text string) (*ent.Fact, error) {
	if err := viewer.Require(ctx, workspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	text, err := factText(text)
	if err != nil {
		return nil, err
	}
	userID := viewer.From(ctx).UserID
	return s.save(ctx, workspaceID, text, func(create *ent.FactCreate) { create.SetUserID(userID) })
}

func factText(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", fault.New(fault.BadInput, "text is empty")
	}
	return text, check.Text("text", text, maxFactBytes)
}

func (s *Service) save(ctx context.Context, workspaceID uuid.UUID, text string, sign func(*ent.FactCreate)) (*ent.Fact, error) {
	var saved *ent.Fact
	err := s.db.Tx(viewer.System(ctx), func(ctx context.Context) (err error) {
		if _, err := s.db.Workspace.Query().Where(workspace.ID(workspaceID), rowlock.AgainstWriters).OnlyID(ctx); err != nil {
			return err
		}
		current := s.db.Fact.Query().Where(fact.WorkspaceID(workspaceID), fact.RetiredAtIsNil())
		if saved, err = current.Clone().Where(fact.Text(text)).First(ctx); !ent.IsNotFound(err) {
			return err
		}
		if count, err := current.Count(ctx); err != nil {
			return err
		} else if count >= maxFacts {
			return fault.New(fault.LimitExceeded, "the workspace has %d facts, which is the limit; retire some first", maxFacts)
		}
		create := s.db.Fact.Create().SetWorkspaceID(workspaceID).SetText(text)
		sign(create)
		if saved, err = create.Save(ctx); err != nil {
			return err
		}
		return s.insert(ctx, split(passage{scope: workspaceID, fact: uuid.NullUUID{UUID: saved.ID, Valid: true}}, text))
	})
	return saved, err
}

// RetireFact keeps a fact out of every prompt and search. Retiring it again changes nothing.
func (s *Service) RetireFact(ctx context.Context, id uuid.UUID) (*ent.Fact, error) {
	found, err := s.db.Fact.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, found.WorkspaceID, domain.RoleMember); err != nil {
		return nil, err
	}
	if err := s.retire(ctx, id); err != nil {
		return nil, err
	}
	return s.db.Fact.Get(ctx, id)
}

func (s *Service) retire(ctx context.Context, id uuid.UUID) error {
	return s.db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		now := time.Now().UTC().Truncate(time.Microsecond)
		if err := s.db.Fact.Update().Where(fact.ID(id), fact.RetiredAtIsNil()).SetRetiredAt(now).Exec(ctx); err != nil {
			return err
		}
		return s.db.ExecSQL(ctx, "DELETE FROM search_passages WHERE fact_id = $1", id)
	})
}
