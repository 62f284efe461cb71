package journal

import (
	"slices"
	"sync"
)

// bell wakes one follower, and has room for one ring, which stands for any number.
// Waiting on a channel of its own costs a delivery far less than a select among shared ones.
type bell chan struct{}

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// followers are those of one stream.
type followers struct {
	// gone is closed when the last has left.
	gone chan struct{}

	mu sync.Mutex
	// bells is in the order of joining, which is also that of the followers' memory.
	bells []bell
}

func newFollowers() *followers {
	return &followers{gone: make(chan struct{})}
}

func (f *followers) add(follower bell) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bells = append(f.bells, follower)
}

func (f *followers) remove(follower bell) (last bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.Index(f.bells, follower)
	f.bells = slices.Delete(f.bells, i, i+1)
	if last = len(f.bells) == 0; last {
		close(f.gone)
	}
	return last
}

func (f *followers) ring() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, follower := range f.bells {
		follower.ring()
	}
}
