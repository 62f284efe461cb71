package graph

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	spacerow "rouse/ent/space"
	"rouse/fault"
	"rouse/runtime"
	"rouse/runtime/catalog"
	"rouse/runtime/journal"
	"rouse/runtime/space"
	"rouse/runtime/transcript"
)

// LogPath is the route that serves a run's events as JSON Lines.
func LogPath(runID string) string { return "/runs/" + runID + "/log.jsonl" }

func (providerFields) HasAPIKey(_ context.Context, p *ent.Provider) (bool, error) {
	return len(p.SealedKey) > 0, nil
}

func (providerFields) HasOAuth(_ context.Context, p *ent.Provider) (bool, error) {
	return len(p.SealedOauth) > 0, nil
}

func (f providerFields) Prices(ctx context.Context, p *ent.Provider) ([]*catalog.ModelPrice, error) {
	return batch.Load(ctx, p, func(ctx context.Context, providers []*ent.Provider) ([][]*catalog.ModelPrice, error) {
		return f.Catalog.Prices(ctx, batch.Map(providers, func(p *ent.Provider) uuid.UUID { return p.ID })...)
	})
}

func (f spaceFields) Agents(ctx context.Context, s *ent.Space) ([]*ent.Agent, error) {
	return batch.Load(ctx, s, f.Spaces.AgentsOfEach)
}

func (f spaceFields) Repos(ctx context.Context, s *ent.Space) ([]*ent.Repo, error) {
	if s.RepoIds == nil {
		return nil, nil
	}
	return batch.Load(ctx, s, f.Spaces.ReposOfEach)
}

func (spaceFields) PullRequest(_ context.Context, s *ent.Space) (*space.PullRequest, error) {
	if s.PullRequestRepoID == nil {
		return nil, nil
	}
	return &space.PullRequest{RepoID: *s.PullRequestRepoID, Number: *s.PullRequestNumber}, nil
}

// spaceOf is for a field that a conversation takes from its space.
func (f conversationFields) spaceOf(ctx context.Context, c *ent.Conversation) (*ent.Space, error) {
	if c.Edges.Space != nil {
		return c.Edges.Space, nil
	}
	room, err := batch.Load(ctx, c, func(ctx context.Context, conversations []*ent.Conversation) ([]*ent.Space, error) {
		ids := batch.Map(conversations, func(c *ent.Conversation) uuid.UUID { return c.SpaceID })
		return batch.One(ids, func(s *ent.Space) uuid.UUID { return s.ID }, func(ids []uuid.UUID) ([]*ent.Space, error) {
			return f.DB.Space.Query().Where(spacerow.IDIn(ids...)).All(ctx)
		})
	})
	if room == nil && err == nil {
		return nil, fault.New(fault.NotFound, "the conversation's space was deleted")
	}
	return room, err
}

func (f conversationFields) Mode(ctx context.Context, c *ent.Conversation) (domain.Mode, error) {
	room, err := f.spaceOf(ctx, c)
	if err != nil {
		return "", err
	}
	return runtime.ModeOf(c, room), nil
}

func (runFields) Usage(_ context.Context, r *ent.Run) (*domain.Usage, error) {
	return new(journal.UsageOf(r)), nil
}

func (runFields) TotalUsage(_ context.Context, r *ent.Run) (*domain.Usage, error) {
	return new(journal.TotalUsageOf(r)), nil
}

func (f runFields) Prompt(ctx context.Context, r *ent.Run) ([]*domain.PromptSection, error) {
	if r.EventsPrunedAt != nil {
		return nil, journal.ErrPruned
	}
	return batch.Load(ctx, r, f.dispatcher.PromptOfEach)
}

func (f runFields) WaitingFor(ctx context.Context, r *ent.Run) (*string, error) {
	if r.Status.Ended() {
		return nil, nil
	}
	what, err := batch.Load(ctx, r, f.dispatcher.WaitingForEach)
	if what == "" {
		return nil, err
	}
	return &what, err
}

func (runFields) LogPath(_ context.Context, r *ent.Run) (string, error) {
	return LogPath(r.ID.String()), nil
}

func (f runFields) Transcript(ctx context.Context, r *ent.Run) ([]*transcript.Segment, error) {
	folded, err := f.dispatcher.Transcript(ctx, r)
	segments := make([]*transcript.Segment, len(folded))
	for i := range folded {
		segments[i] = &folded[i]
	}
	return segments, err
}
