// Package signin holds the code of the link that a server prints as it starts. What a server prints
// often ends up in a log, so the code is never stored, works once, and expires.
package signin

import (
	"crypto/rand"
	"crypto/subtle"
	"sync/atomic"
	"time"

	"rouse/fault"
)

// Lifetime is how long an unused code works.
const Lifetime = time.Hour

// Code has no valid value until Issue is called.
type Code struct{ unused atomic.Pointer[issued] }

type issued struct {
	secret  string
	expires time.Time
}

// Issue returns a new code, which replaces any earlier one.
func (c *Code) Issue() string {
	// Round drops the monotonic clock, which stands still while a laptop sleeps.
	code := &issued{secret: rand.Text(), expires: time.Now().Round(0).Add(Lifetime)}
	c.unused.Store(code)
	return code.secret
}

// Redeem calls grant if the code is right. The code is spent unless grant fails.
func (c *Code) Redeem(given string, grant func() error) error {
	code := c.unused.Load()
	if code == nil || subtle.ConstantTimeCompare([]byte(given), []byte(code.secret)) != 1 ||
		time.Now().After(code.expires) || !c.unused.CompareAndSwap(code, nil) {
		return fault.New(fault.Unauthenticated, "this sign-in link is wrong, was used, or has expired; `rouse console` prints a new one")
	}
	err := grant()
	if err != nil {
		c.unused.CompareAndSwap(nil, code)
	}
	return err
}
