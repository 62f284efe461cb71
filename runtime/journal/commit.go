package journal

import (
	"context"
	"errors"
	"slices"
	"time"

	"rouse/ent/run"
	"rouse/store"
)

const retryEvery = 250 * time.Millisecond

func (j *Journal) enlist(w *Writer) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return errClosed
	}
	j.waiting = append(j.waiting, w)
	select {
	case j.wake <- struct{}{}:
	default:
	}
	return nil
}

// commitLoop has no timer: a group is whatever arrived during the commit before it.
func (j *Journal) commitLoop(ctx context.Context) {
	defer close(j.stopped)
	for closed := false; !closed; {
		select {
		case <-j.wake:
		case <-ctx.Done():
			closed = true
		}
		group := j.takeWaiting(closed)
		j.commit(ctx, group)
		for _, b := range group {
			b.settle()
		}
	}
}

// takeWaiting returns the batches in the order in which their conversations are locked.
func (j *Journal) takeWaiting(closed bool) []*batch {
	j.mu.Lock()
	writers := j.waiting
	j.waiting, j.closed = nil, closed
	j.mu.Unlock()
	group := make([]*batch, len(writers))
	for i, w := range writers {
		group[i] = w.take()
	}
	slices.SortFunc(group, func(a, b *batch) int { return slices.Compare(a.at.ConversationID[:], b.at.ConversationID[:]) })
	return group
}

// commit stores a group, or sets the error of each batch that it cannot store. It outlasts
// an outage of the database, during which runs block and nothing is dropped.
func (j *Journal) commit(ctx context.Context, group []*batch) {
	if len(group) == 0 {
		return
	}
	began := time.Now()
	err := j.tryCommit(ctx, group)
	if err != nil && store.Transient(err) {
		j.log.WithError(err).Warn("Runs are waiting for the database")
		for _, b := range group {
			b.inDoubt = true
		}
	}
	for err != nil && store.Transient(err) && ctx.Err() == nil {
		select {
		case <-time.After(retryEvery):
		case <-ctx.Done():
		}
		err = j.tryCommit(ctx, group)
	}
	if err == nil {
		for _, observer := range j.observers {
			observer.Committed(time.Since(began))
		}
		return
	}
	for _, b := range group {
		switch {
		case ctx.Err() != nil:
			b.err = errClosed
		case len(group) == 1:
			b.err = err
		default:
			j.commit(ctx, []*batch{b})
		}
	}
}

func (j *Journal) tryCommit(ctx context.Context, group []*batch) error {
	return j.db.Tx(ctx, func(ctx context.Context) error {
		for _, b := range group {
			if len(b.events) == 0 {
				continue
			}
			if b.err = j.appendInTx(ctx, b.at, b.events); !errors.Is(b.err, ErrLeaseLost) {
				if b.err != nil {
					return b.err
				}
				continue
			}
			if !b.inDoubt {
				continue
			}
			stored, err := j.db.Run.Query().Where(run.ID(b.at.RunID), run.Epoch(b.at.Epoch), run.LastSeq(b.at.LastSeq+len(b.events))).Exist(ctx)
			if err != nil {
				return err
			}
			if stored {
				b.err = nil
				j.db.Notify(ctx, conversationTopic(b.at.ConversationID))
			}
		}
		return nil
	})
}
