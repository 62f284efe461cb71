package runtime

import (
	"context"

	"rouse/ent/viewer"
)

// Drain keeps this node from claiming runs, and returns once it holds none, or when ctx ends. It is for the server.
func (d *Dispatcher) Drain(ctx context.Context) {
	d.draining.Store(true)
	if err := d.db.Worker.UpdateOneID(d.settings.NodeID).SetDraining(true).Exec(viewer.System(ctx)); err != nil && ctx.Err() == nil {
		d.parts.Log.WithError(err).Warn("Cannot store that the node is draining")
	}
	for d.awaitClaim(ctx); d.holdsRuns(); {
		select {
		case <-d.released:
		case <-ctx.Done():
			return
		}
	}
}

// Draining is true from the call of Drain on.
func (d *Dispatcher) Draining() bool { return d.draining.Load() }

func (d *Dispatcher) holdsRuns() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.held) > 0
}
