package presence

import (
	"context"
	"iter"
	"slices"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
)

// FollowPresence yields each agent's presence and then each change, until the workspace is deleted.
// The caller checks that the viewer may read it. A state that passes between two readings is not seen.
func (s *Service) FollowPresence(ctx context.Context, workspaceID uuid.UUID) iter.Seq2[*Presence, error] {
	return func(yield func(*Presence, error) bool) {
		sent := map[uuid.UUID]string{}
		for chart, err := range s.FollowOrgChart(ctx, workspaceID) {
			if err != nil {
				yield(nil, err)
				return
			}
			for _, entry := range chart {
				if now := entry.Presence.fingerprint(); now != sent[entry.Agent.ID] {
					if sent[entry.Agent.ID] = now; !yield(entry.Presence, nil) {
						return
					}
				}
			}
		}
	}
}

// FollowOrgChart is FollowPresence for the whole chart. Only the watch's poll notices a change to an agent itself.
func (s *Service) FollowOrgChart(ctx context.Context, workspaceID uuid.UUID) iter.Seq2[[]*OrgEntry, error] {
	return changes(ctx, s, workspaceID, func(ctx context.Context) ([]*OrgEntry, bool, error) {
		chart, err := s.OrgChart(ctx, workspaceID)
		return chart, ent.IsNotFound(err), ent.MaskNotFound(err)
	}, func(a, b *OrgEntry) bool { return a.Presence.fingerprint() == b.Presence.fingerprint() })
}

// FollowRunTree yields a run's tree and then each change, until the run is deleted.
func (s *Service) FollowRunTree(ctx context.Context, r *ent.Run) iter.Seq2[[]*RunTreeEntry, error] {
	outlines := changes(ctx, s, r.WorkspaceID, func(ctx context.Context) ([]node, bool, error) {
		outline, err := s.outline(ctx, r.ID)
		if len(outline) == 0 {
			return nil, true, err
		}
		// Postgres returns the runs below the root in any order.
		slices.SortFunc(outline[1:], func(a, b node) int { return slices.Compare(a.id[:], b.id[:]) })
		return outline, false, err
	}, func(a, b node) bool { return a == b })
	return func(yield func([]*RunTreeEntry, error) bool) {
		for outline, err := range outlines {
			var tree []*RunTreeEntry
			if err == nil {
				tree, err = s.fill(ctx, outline)
			}
			if !yield(tree, err) || err != nil {
				return
			}
		}
	}
}

// changes yields what read returns, at first and whenever it differs, until its subject is gone.
// A failure, or the end of ctx, is the last thing yielded.
func changes[T any](ctx context.Context, s *Service, workspaceID uuid.UUID,
	read func(context.Context) (items []T, gone bool, err error), same func(a, b T) bool,
) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		watch := s.db.Watch(Topic(workspaceID))
		defer watch.Close()
		var sent []T
		for first := true; ctx.Err() == nil; first = false {
			changed := watch.Changed()
			items, gone, err := read(viewer.System(ctx))
			if err != nil {
				yield(nil, err)
				return
			}
			if gone || (first || !slices.EqualFunc(items, sent, same)) && !yield(items, nil) {
				return
			}
			sent = items
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
		yield(nil, context.Cause(ctx))
	}
}
