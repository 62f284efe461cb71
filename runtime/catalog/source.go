package catalog

import (
	"context"

	"rouse/runtime/credential"
	"rouse/runtime/worktree"
)

// WithReadAccess is for the server. It lends what ReadAccess gives, outside of any run, until read returns.
func (s *Service) WithReadAccess(ctx context.Context, location string, trusted bool, read func(worktree.Access) error) error {
	lease := s.opts.Forge.Lease(credential.LeaseOptions{OwnerOnly: func(context.Context) (bool, error) { return trusted, nil }})
	defer lease.Close()
	access, err := s.ReadAccess(ctx, lease, location, trusted)
	if err != nil {
		return err
	}
	return read(access)
}
