package graph

import (
	"context"

	"rouse/domain"
	"rouse/ent"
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
	return f.Catalog.Prices(ctx, p.ID)
}

func (f spaceFields) Agents(ctx context.Context, s *ent.Space) ([]*ent.Agent, error) {
	return f.Spaces.Agents(ctx, s)
}

func (f spaceFields) Repos(ctx context.Context, s *ent.Space) ([]*ent.Repo, error) {
	if s.RepoIds == nil {
		return nil, nil
	}
	selected, err := f.Spaces.Repos(ctx, s)
	return append([]*ent.Repo{}, selected...), err
}

func (spaceFields) PullRequest(_ context.Context, s *ent.Space) (*space.PullRequest, error) {
	if s.PullRequestRepoID == nil {
		return nil, nil
	}
	return &space.PullRequest{RepoID: *s.PullRequestRepoID, Number: *s.PullRequestNumber}, nil
}

func (conversationFields) Mode(ctx context.Context, c *ent.Conversation) (domain.Mode, error) {
	room, err := c.Space(ctx)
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
	return f.dispatcher.Prompt(ctx, r)
}

func (f runFields) WaitingFor(ctx context.Context, r *ent.Run) (*string, error) {
	what, err := f.dispatcher.WaitingFor(ctx, r)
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
