package space

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/repo"
	"rouse/fault"
)

// PullRequest is the GraphQL type of that name, and its input.
type PullRequest struct {
	RepoID uuid.UUID
	Number int
}

// checkPullRequest leaves it to the first run to find out whether the forge has it.
func (s *Service) checkPullRequest(ctx context.Context, workspaceID uuid.UUID, given PullRequest) error {
	if given.Number < 1 || given.Number > math.MaxInt32 {
		return fault.New(fault.BadInput, "a pull request's number is 1 to %d, not %d", math.MaxInt32, given.Number)
	}
	_, err := s.checkRepos(ctx, workspaceID, []uuid.UUID{given.RepoID})
	return err
}

// keepPinned adds the repo of the space's pull request to a new selection, unless that repo has been deleted.
func (s *Service) keepPinned(ctx context.Context, space *ent.Space, selection []uuid.UUID) ([]uuid.UUID, error) {
	if space.PullRequestRepoID == nil || selection == nil {
		return selection, nil
	}
	if exists, err := s.db.Repo.Query().Where(repo.ID(*space.PullRequestRepoID)).Exist(ctx); err != nil || !exists {
		return selection, err
	}
	return including(selection, *space.PullRequestRepoID), nil
}

func including(selection []uuid.UUID, id uuid.UUID) []uuid.UUID {
	if slices.Contains(selection, id) {
		return selection
	}
	return append(selection, id)
}
