package worktree

import (
	"context"
	"sync"
)

// locks is a set of named mutexes whose waiters can give up. The zero value is ready.
type locks struct {
	held sync.Map // name -> chan struct{}, closed on release
}

func (l *locks) acquire(ctx context.Context, name string) (release func(), err error) {
	mine := make(chan struct{})
	for {
		theirs, taken := l.held.LoadOrStore(name, mine)
		if !taken {
			return func() {
				l.held.Delete(name)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
