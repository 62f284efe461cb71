// Package held lets the parts that work for a run store something only while the run is this node's.
package held

import (
	"cmp"
	"context"

	"rouse/ent"
	"rouse/ent/run"
	"rouse/ent/viewer"
	"rouse/runtime/journal"
	"rouse/store"
)

// Require fails with journal.ErrLeaseLost if the run has ended or passed to another node since r was read.
func Require(ctx context.Context, db *store.DB, r *ent.Run) error {
	if held, err := db.Run.Query().Where(run.ID(r.ID), run.Epoch(r.Epoch)).Exist(viewer.System(ctx)); err != nil || !held {
		return cmp.Or(err, journal.ErrLeaseLost)
	}
	return nil
}

// Tx runs write under the conversation's lock, unless Require fails.
func Tx(ctx context.Context, db *store.DB, log *journal.Journal, r *ent.Run, write func(context.Context) error) error {
	return db.Tx(ctx, func(ctx context.Context) error {
		// A conversation that is gone has taken its runs with it, which Require finds.
		if _, err := log.Lock(ctx, r.ConversationID); ent.MaskNotFound(err) != nil {
			return err
		}
		if err := Require(ctx, db, r); err != nil {
			return err
		}
		return write(ctx)
	})
}
