package throttle

import (
	"context"
	"sync"

	"github.com/google/uuid"

	"rouse/fault"
)

const maxSubscriptions = 10_000

// Subscriptions counts what each user has open, over all their tokens and connections. The zero value is ready.
type Subscriptions struct {
	mu   sync.Mutex
	open map[uuid.UUID]int
}

// Open takes one of the user's places until ctx ends.
func (s *Subscriptions) Open(ctx context.Context, userID uuid.UUID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[userID] == maxSubscriptions {
		return fault.New(fault.LimitExceeded, "a user can have %d subscriptions open at once", maxSubscriptions)
	}
	if s.open == nil {
		s.open = map[uuid.UUID]int{}
	}
	s.open[userID]++
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.open[userID]--; s.open[userID] == 0 {
			delete(s.open, userID)
		}
	})
	return nil
}
