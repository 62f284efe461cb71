package runtime

import (
	"context"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/run"
	"rouse/store"
)

// headStart claims a run in the transaction that queues it, which spares its start a commit.
// It takes only a run that competes with no other, and so leaves every choice to the claim loop.
type headStart struct {
	*Dispatcher
	hasTurn bool
	// inDoubt is true from a claim until it is known to have committed.
	inDoubt bool
}

// try takes a transaction that holds the conversation's lock. It does not wait for its turn, since whoever has it may be waiting for that lock.
func (s *headStart) try(ctx context.Context, queued *ent.Run) error {
	if queued.Status != domain.RunPending || queued.NotBefore != nil {
		return nil
	}
	if s.hasTurn = s.hasTurn || s.claiming.TryAcquire(1); !s.hasTurn {
		return nil
	}
	held, term := s.heldRuns(), s.lease.current()
	if s.freeSlots(held, term) <= 0 || vacatingOf(nil, held)[queued.ConversationID] {
		return nil
	}
	beside := run.And(run.StatusEQ(domain.RunRunning), run.ConversationID(queued.ConversationID))
	if rivals, err := s.db.Run.Query().Where(run.Or(run.StatusEQ(domain.RunPending), beside), run.IDNEQ(queued.ID)).Exist(ctx); err != nil || rivals {
		return err
	}
	claimed, err := s.claim(ctx, queued)
	if s.inDoubt = claimed != nil; s.inDoubt {
		store.AfterCommit(ctx, func() {
			s.inDoubt = false
			s.launch(term, claimed)
		})
	}
	return err
}

// finish follows the transaction, however it ended.
func (s *headStart) finish() {
	if s.hasTurn {
		s.claiming.Release(1)
	}
	if s.inDoubt {
		s.lookAgain()
	}
}
