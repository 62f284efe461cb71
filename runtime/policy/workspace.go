package policy

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/gateway/address"
)

const (
	maxListEntries     = 500
	maxApprovalSeconds = 24 * 60 * 60
)

// SetWorkspacePolicyInput is the GraphQL input of that name. A nil list was left out.
type SetWorkspacePolicyInput struct {
	WorkspaceID               uuid.UUID
	AllowedHosts              []string
	ApprovalTimeoutSeconds    *int
	UnattendedApprovalSeconds *int
}

// SetWorkspacePolicy changes what is given.
func (s *Service) SetWorkspacePolicy(ctx context.Context, in SetWorkspacePolicyInput) (*ent.Workspace, error) {
	if err := viewer.Require(ctx, in.WorkspaceID, domain.RoleAdmin); err != nil {
		return nil, err
	}
	if err := checkSeconds("approvalTimeoutSeconds", in.ApprovalTimeoutSeconds, 1); err != nil {
		return nil, err
	}
	if err := checkSeconds("unattendedApprovalSeconds", in.UnattendedApprovalSeconds, 0); err != nil {
		return nil, err
	}
	update := s.db.Workspace.UpdateOneID(in.WorkspaceID).
		SetNillableApprovalTimeoutSeconds(in.ApprovalTimeoutSeconds).SetNillableUnattendedApprovalSeconds(in.UnattendedApprovalSeconds)
	if in.AllowedHosts != nil {
		hosts, err := normalList("allowedHosts", in.AllowedHosts, func(host string) (string, error) {
			pattern, err := address.ParsePattern(host)
			return pattern.String(), err
		})
		if err != nil {
			return nil, err
		}
		update.SetAllowedHosts(hosts)
	}
	return update.Save(ctx)
}

func checkSeconds(field string, seconds *int, least int) error {
	if seconds != nil && (*seconds < least || *seconds > maxApprovalSeconds) {
		return fault.New(fault.BadInput, "%s is from %d to %d", field, least, maxApprovalSeconds)
	}
	return nil
}

// normalList returns each entry's normal form, once.
func normalList(field string, given []string, normal func(string) (string, error)) ([]string, error) {
	if len(given) > maxListEntries {
		return nil, fault.New(fault.LimitExceeded, "%s has at most %d entries", field, maxListEntries)
	}
	list := []string{}
	for _, entry := range given {
		entry, err := normal(entry)
		if err != nil {
			return nil, fault.New(fault.CodeOf(err), "%s: %w", field, err)
		}
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return list, nil
}
