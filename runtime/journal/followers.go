package journal

import "sync"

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

	mu    sync.Mutex
	bells map[bell]struct{}
}

func newFollowers() *followers {
	return &followers{gone: make(chan struct{}), bells: map[bell]struct{}{}}
}

func (f *followers) add(follower bell) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bells[follower] = struct{}{}
}

func (f *followers) remove(follower bell) (last bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.bells, follower)
	if last = len(f.bells) == 0; last {
		close(f.gone)
	}
	return last
}

func (f *followers) ring() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for follower := range f.bells {
		follower.ring()
	}
}
