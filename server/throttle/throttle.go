// Package throttle bounds how much of a node one client can take: its requests
// a second, its failures to authenticate, and its open subscriptions.
package throttle

import (
	"crypto/sha256"
	"net/netip"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"rouse/fault"
)

const (
	// burstSeconds of allowance can be saved up, so that a client can open thousands of subscriptions at once.
	burstSeconds      = 60
	failuresPerSecond = 1
	// generationSize is half of the most tokens, or addresses, that are remembered.
	generationSize = 20_000
)

// Requests limits the rate of requests. Every rate is at least one a second, so a second's wait always helps.
type Requests struct {
	perSecond int
	tokens    buckets[[sha256.Size]byte]
	addresses buckets[netip.Prefix]
}

// NewRequests allows each token perSecond requests a second. Zero allows everything.
func NewRequests(perSecond int) *Requests { return &Requests{perSecond: perSecond} }

// Admit calls authenticate and returns its error, unless the request is refused as RateLimited.
// A token that has worked here is not held to its address's failures, which may be a neighbour's.
func (r *Requests) Admit(token string, from netip.Addr, authenticate func() error) error {
	// Git asks with no token first, and a missing one costs no look-up.
	if token = strings.TrimSpace(token); r.perSecond == 0 || token == "" {
		return authenticate()
	}
	key, network := sha256.Sum256([]byte(token)), networkOf(from)
	known := r.tokens.find(key)
	if known != nil && !known.Allow() {
		return fault.New(fault.RateLimited, "this token is past its limit of %d requests a second; wait a second", r.perSecond)
	}
	if known == nil {
		if failures := r.addresses.find(network); failures != nil && failures.Tokens() < 1 {
			return fault.New(fault.RateLimited, "too many requests from this address had a wrong token; wait a second")
		}
	}
	err := authenticate()
	switch {
	case err == nil && known == nil:
		r.tokens.ensure(key, r.perSecond).Allow()
	case fault.CodeOf(err) == fault.Unauthenticated:
		r.tokens.forget(key)
		r.addresses.ensure(network, failuresPerSecond).Allow()
	}
	return err
}

// networkOf takes an IPv6 address for its /64, all of which one host can use.
func networkOf(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}

// buckets forgets a key once a whole generation of others has been used after it.
type buckets[Key comparable] struct {
	mu         sync.Mutex
	young, old map[Key]*rate.Limiter
}

func (b *buckets[Key]) find(key Key) *rate.Limiter {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.recall(key)
}

func (b *buckets[Key]) ensure(key Key, perSecond int) *rate.Limiter {
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket := b.recall(key)
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
		b.keep(key, bucket)
	}
	return bucket
}

func (b *buckets[Key]) forget(key Key) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.young, key)
	delete(b.old, key)
}

func (b *buckets[Key]) recall(key Key) *rate.Limiter {
	bucket := b.young[key]
	if bucket == nil {
		if bucket = b.old[key]; bucket != nil {
			b.keep(key, bucket)
		}
	}
	return bucket
}

func (b *buckets[Key]) keep(key Key, bucket *rate.Limiter) {
	if b.young == nil || len(b.young) == generationSize {
		b.young, b.old = map[Key]*rate.Limiter{}, b.young
	}
	b.young[key] = bucket
}
