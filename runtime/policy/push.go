package policy

import (
	"context"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/worktree"
)

// SetPushRuleInput is the GraphQL input of that name. A nil list was left out.
type SetPushRuleInput struct {
	RepoID          uuid.UUID
	PushableRefs    []string
	AllowsForcePush *bool
}

// SetPushRule changes what is given.
func (s *Service) SetPushRule(ctx context.Context, in SetPushRuleInput) (*ent.Repo, error) {
	repo, err := s.db.Repo.Get(ctx, in.RepoID)
	if err != nil {
		return nil, err
	}
	if err := viewer.Require(ctx, repo.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	update := s.db.Repo.UpdateOneID(repo.ID).SetNillableAllowsForcePush(in.AllowsForcePush)
	if in.PushableRefs != nil {
		patterns, err := normalList("pushableRefs", in.PushableRefs, refPattern)
		if err != nil {
			return nil, err
		}
		update.SetPushableRefs(patterns)
	}
	return update.Save(ctx)
}

func refPattern(given string) (string, error) {
	pattern, err := check.Name("a pattern", given)
	// Alternatives are refused because nesting them makes matching take exponential time.
	if err == nil && (!strings.HasPrefix(pattern, "refs/") || strings.ContainsAny(pattern, "{}") || !doublestar.ValidatePattern(pattern)) {
		err = fault.New(fault.BadInput, "%q is not a pattern of full names, such as refs/heads/feature/**", pattern)
	}
	return pattern, err
}

// CheckPush refuses what the repo's rule does not let a conversation with that branch push, whoever might approve it.
func CheckPush(repo *ent.Repo, branch string, updates []worktree.Update) error {
	for _, update := range updates {
		listed := slices.ContainsFunc(repo.PushableRefs, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, update.Ref) })
		switch {
		case update.Ref != "refs/heads/"+branch && !listed:
			return fault.New(fault.Forbidden, "%s may not be pushed: this conversation's branch is %s", update.Ref, branch)
		case update.Delete && !repo.AllowsForcePush:
			return fault.New(fault.Forbidden, "%s may not be deleted", update.Ref)
		case update.Force && !repo.AllowsForcePush:
			return fault.New(fault.Forbidden, "%s may not be forced: the push would drop commits that the remote has", update.Ref)
		}
	}
	return nil
}
