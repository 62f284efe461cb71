package adapters

import (
	"slices"
	"sync"
	"time"
)

// clock moves only when it is told to.
type clock struct {
	mu  sync.Mutex
	now time.Time
	// timers are in the order in which they fall due.
	timers []*timer
}

type timer struct {
	due  time.Time
	call func()
}

func (c *clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *clock) AfterFunc(d time.Duration, f func()) func() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	added := &timer{c.now.Add(d), f}
	c.timers = append(c.timers, added)
	slices.SortStableFunc(c.timers, func(a, b *timer) int { return a.due.Compare(b.due) })
	return func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		before := len(c.timers)
		c.timers = slices.DeleteFunc(c.timers, func(t *timer) bool { return t == added })
		return len(c.timers) < before
	}
}

// advance returns once every timer on the way has been called, each at its own time.
func (c *clock) advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	end := c.now.Add(d)
	for len(c.timers) > 0 && !c.timers[0].due.After(end) {
		next := c.timers[0]
		c.now, c.timers = next.due, c.timers[1:]
		c.mu.Unlock()
		next.call()
		c.mu.Lock()
	}
	c.now = end
}
