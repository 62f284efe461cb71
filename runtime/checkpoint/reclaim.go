package checkpoint

import (
	"context"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
)

// Reclaim removes a conversation's working root and home directory, if its checkpoints can bring all the work back.
// mark gets the locked conversation, and fails with Conflict to keep them. It is for the server.
func (s *Service) Reclaim(ctx context.Context, conversationID uuid.UUID, mark func(context.Context, *ent.Conversation) error) (removed bool, err error) {
	ctx = viewer.System(ctx)
	history := s.worktrees.History(conversationID)
	unlock, err := history.Lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	c, trees, err := s.atRest(ctx, conversationID)
	if c == nil {
		return false, err
	}
	taken, err := s.take(ctx, c, taking{trees: trees, reason: domain.CheckpointFound})
	if err != nil {
		return false, err
	}
	if whole, err := history.Holds(ctx, trees, taken.Checkpoint.Snapshots); err != nil || !whole {
		return false, err
	}
	err = s.db.Tx(ctx, func(ctx context.Context) error {
		locked, err := s.journal.Lock(ctx, c.ID)
		if err != nil {
			return err
		} else if locked.Holding != c.Holding {
			return errElsewhere
		}
		return mark(ctx, locked)
	})
	if fault.CodeOf(err) == fault.Conflict {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, history.Shed()
}
