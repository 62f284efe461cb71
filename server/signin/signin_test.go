package signin

import (
	"io"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"rouse/fault"
)

func works(t *testing.T, c *Code, given string) (granted bool) {
	err := c.Redeem(given, func() error {
		granted = true
		return nil
	})
	if !granted {
		assert.Equal(t, fault.Unauthenticated, fault.CodeOf(err))
	}
	return granted
}

func TestOnlyTheNewestCodeWorksAndWrongOnesDoNotSpendIt(t *testing.T) {
	var c Code
	assert.False(t, works(t, &c, ""))
	old, code := c.Issue(), c.Issue()
	for _, wrong := range []string{"", old, code[1:], code + "A"} {
		assert.False(t, works(t, &c, wrong))
	}
	assert.True(t, works(t, &c, code))
}

func TestOfManyWhoTryAtOnceOneGetsIn(t *testing.T) {
	var c Code
	var admitted atomic.Int32
	var all sync.WaitGroup
	code := c.Issue()
	for range 16 {
		all.Go(func() {
			if works(t, &c, code) {
				admitted.Add(1)
			}
		})
	}
	all.Wait()
	assert.Equal(t, int32(1), admitted.Load())
}

func TestACodeOutlivesAFailedGrant(t *testing.T) {
	var c Code
	code := c.Issue()
	assert.ErrorIs(t, c.Redeem(code, func() error { return io.EOF }), io.EOF)
	assert.True(t, works(t, &c, code))
}

func TestACodeLastsAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for age, valid := range map[time.Duration]bool{59 * time.Minute: true, 61 * time.Minute: false} {
			var c Code
			code := c.Issue()
			time.Sleep(age)
			assert.Equal(t, valid, works(t, &c, code), age)
		}
	})
}
