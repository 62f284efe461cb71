package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	"rouse/runtime/check"
)

const (
	maxChecks            = 20
	maxCheckCommandBytes = 16 << 10
	maxCheckSeconds      = 3600
	maxCheckRetries      = 10
)

// The server gives results of these names when it cannot get as far as a repo's own checks.
const (
	OwnCheckPrefix  = "rouse:"
	MergeCheck      = OwnCheckPrefix + "merge"
	CheckpointCheck = OwnCheckPrefix + "checkpoint"
)

// SetChecksInput is the GraphQL input of that name.
type SetChecksInput struct {
	RepoID  uuid.UUID
	Checks  []domain.Check
	Retries *int
}

// SetChecks replaces a repo's checks. A run whose checks have begun keeps those that it had.
func (s *Service) SetChecks(ctx context.Context, in SetChecksInput) (*ent.Repo, error) {
	if _, err := s.managedRepo(ctx, in.RepoID); err != nil {
		return nil, err
	}
	if len(in.Checks) > maxChecks {
		return nil, fault.New(fault.LimitExceeded, "a repo can have at most %d checks", maxChecks)
	}
	if in.Retries != nil && (*in.Retries < 0 || *in.Retries > maxCheckRetries) {
		return nil, fault.New(fault.BadInput, "retries must be from 0 to %d", maxCheckRetries)
	}
	checks := []domain.Check{}
	for i, c := range in.Checks {
		field := fmt.Sprintf("checks[%d].", i)
		var err error
		if c.Name, err = check.Name(field+"name", c.Name); err != nil {
			return nil, err
		}
		if err := check.Text(field+"command", c.Command, maxCheckCommandBytes); err != nil {
			return nil, err
		}
		switch {
		case strings.HasPrefix(c.Name, OwnCheckPrefix) || slices.ContainsFunc(checks, func(other domain.Check) bool { return other.Name == c.Name }):
			return nil, fault.New(fault.BadInput, "%sname %q is taken", field, c.Name)
		case strings.TrimSpace(c.Command) == "":
			return nil, fault.New(fault.BadInput, "%scommand is empty", field)
		case c.TimeoutSeconds < 1 || c.TimeoutSeconds > maxCheckSeconds:
			return nil, fault.New(fault.BadInput, "%stimeoutSeconds must be from 1 to %d", field, maxCheckSeconds)
		}
		checks = append(checks, c)
	}
	return s.db.Repo.UpdateOneID(in.RepoID).SetChecks(checks).SetNillableCheckRetries(in.Retries).Save(ctx)
}
