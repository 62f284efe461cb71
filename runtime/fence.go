package runtime

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"rouse/runtime/internal/held"
	"rouse/runtime/tool"
	"rouse/store"
)

// requireLease fails if other nodes may have taken this one's runs.
func (d *Dispatcher) requireLease() error { return context.Cause(d.lease.current()) }

// requireHeld fails once the run has been closed. A script has no run, and is held for as long as the lease.
func (e *execution) requireHeld(ctx context.Context) error {
	if e.run.ID == uuid.Nil {
		return cmp.Or(e.requireLease(), context.Cause(e.term))
	}
	return held.Require(ctx, e.db, e.run)
}

// fenced returns a context whose transactions commit only while this node holds the run.
func (e *execution) fenced(ctx context.Context) context.Context {
	return store.Fenced(ctx, e.requireHeld)
}

// fenceTools keeps a node that has lost a run from starting a tool, and from storing what one did.
// It also holds every tool back until the first checkpoint has been taken.
func (e *execution) fenceTools(tools []tool.Tool) []tool.Tool {
	for i, t := range tools {
		tools[i].Run = func(ctx context.Context, arguments json.RawMessage, progress func(string)) tool.Result {
			if err := cmp.Or(e.trail.begin(), e.requireLease()); err != nil {
				return e.toolFailure(err)
			}
			return t.Run(e.fenced(ctx), arguments, progress)
		}
	}
	return tools
}

// liveTerm renews a lease that has lapsed, so that a job does not fail for having woken before the lease's loop.
func (d *Dispatcher) liveTerm(ctx context.Context) (term context.Context, err error) {
	if d.requireLease() != nil {
		err = d.renewLease(ctx)
	}
	return d.lease.current(), err
}
