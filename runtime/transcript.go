package runtime

import (
	"context"

	"github.com/google/uuid"

	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/runtime/transcript"
)

// fold adds a run's stored events after a number, and returns the last number added.
func (d *Dispatcher) fold(ctx context.Context, runID uuid.UUID, into *transcript.Fold, after int) (int, error) {
	for entry, err := range d.journal.Stored(ctx, runID, after) {
		if err != nil {
			return after, err
		}
		into.Add(entry.RunSeq, entry.Event)
		after = entry.RunSeq
	}
	return after, nil
}

// Transcript folds the events that a run has stored so far.
func (d *Dispatcher) Transcript(ctx context.Context, r *ent.Run) ([]transcript.Segment, error) {
	var said transcript.Fold
	_, err := d.fold(viewer.System(ctx), r.ID, &said, 0)
	return said.Segments(), err
}
