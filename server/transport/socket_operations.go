package transport

import (
	"context"
	"sync"

	"rouse/fault"
)

// operations are those in progress on one socket.
type operations struct {
	mu   sync.Mutex
	byID map[string]*socketOperation
	// running also counts operations that have given up their id and not yet
	// returned, so that starting and stopping them quickly cannot pile them up.
	running chan struct{}
}

type socketOperation struct {
	id     string
	ctx    context.Context
	cancel context.CancelFunc
}

func newOperations() *operations {
	return &operations{byID: map[string]*socketOperation{}, running: make(chan struct{}, maxOperations)}
}

// add is for the reading goroutine alone. Pair it with finish.
func (o *operations) add(ctx context.Context, id string) (*socketOperation, error) {
	o.mu.Lock()
	taken, full := o.byID[id] != nil, len(o.byID) == maxOperations
	o.mu.Unlock()
	if taken {
		return nil, closeWith(closeDuplicateID, "Subscriber for %s already exists", id)
	}
	if full {
		return nil, fault.New(fault.LimitExceeded, "a socket carries at most %d operations at once", maxOperations)
	}
	select {
	case o.running <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	op := &socketOperation{id: id}
	op.ctx, op.cancel = context.WithCancel(ctx)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.byID[id] = op
	return op, nil
}

// stop ignores an unknown id: the operation may just have ended.
func (o *operations) stop(id string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if op := o.byID[id]; op != nil {
		op.cancel()
		delete(o.byID, id)
	}
}

func (o *operations) freeID(op *socketOperation) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byID[op.id] == op {
		delete(o.byID, op.id)
	}
}

func (o *operations) finish(op *socketOperation) {
	op.cancel()
	<-o.running
}
