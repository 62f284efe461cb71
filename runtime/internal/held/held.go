// Package held lets the services behind a run's tools store something only while the run is this node's.
package held

import (
	"context"

	"rouse/ent"
	"rouse/ent/run"
	"rouse/runtime/journal"
	"rouse/store"
)

// Tx runs write under the conversation's lock. It fails with journal.ErrLeaseLost
// if the run has ended or passed to another node since r was read.
func Tx(ctx context.Context, db *store.DB, log *journal.Journal, r *ent.Run, write func(context.Context) error) error {
	return db.Tx(ctx, func(ctx context.Context) error {
		if _, err := log.Lock(ctx, r.ConversationID); err != nil {
			return err
		}
		if held, err := db.Run.Query().Where(run.ID(r.ID), run.Epoch(r.Epoch)).Exist(ctx); err != nil {
			return err
		} else if !held {
			return journal.ErrLeaseLost
		}
		return write(ctx)
	})
}
