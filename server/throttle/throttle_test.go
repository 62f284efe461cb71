package throttle

import (
	"context"
	"net/netip"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

var here, elsewhere = netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("192.0.2.1")

func accept() error { return nil }

func reject() error { return fault.New(fault.Unauthenticated, "unknown") }

func TestATokenHasAMinuteOfRequestsAndThenItsRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		requests := NewRequests(2)
		for _, allowed := range []int{120, 2} {
			for range allowed {
				require.NoError(t, requests.Admit("a", here, accept))
			}
			require.Equal(t, fault.RateLimited, fault.CodeOf(requests.Admit(" a ", elsewhere, accept)))
			require.NoError(t, requests.Admit("b", here, accept))
			time.Sleep(time.Second)
		}
	})
}

func TestWrongTokensHoldUpOnlyNewTokensFromTheirNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		requests := NewRequests(100)
		require.NoError(t, requests.Admit("known", here, accept))
		for i := range 60 {
			require.Equal(t, fault.Unauthenticated, fault.CodeOf(requests.Admit(strconv.Itoa(i), here, reject)))
		}
		require.Equal(t, fault.RateLimited, fault.CodeOf(requests.Admit("new", here.Next(), accept)))
		require.NoError(t, requests.Admit("known", here, accept))
		require.NoError(t, requests.Admit("other", elsewhere, accept))
		time.Sleep(time.Second)
		require.NoError(t, requests.Admit("new", here, accept))
	})
}

func TestARateOfZeroLimitsNothing(t *testing.T) {
	requests := NewRequests(0)
	for range 100 {
		require.Equal(t, fault.Unauthenticated, fault.CodeOf(requests.Admit("wrong", here, reject)))
		require.NoError(t, requests.Admit("a", here, accept))
	}
}

func TestBucketsAreBoundedAndKeepThoseInUse(t *testing.T) {
	var b buckets[int]
	busy := b.ensure(-1, 1)
	for i := range 3 * generationSize {
		if b.ensure(i, 1); i%1000 == 0 {
			require.Same(t, busy, b.find(-1))
		}
	}
	require.LessOrEqual(t, len(b.young)+len(b.old), 2*generationSize)
}

func TestAnEndedSubscriptionFreesItsUsersPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var subscriptions Subscriptions
		user := uuid.New()
		first, end := context.WithCancel(t.Context())
		require.NoError(t, subscriptions.Open(first, user))
		for range maxSubscriptions - 1 {
			require.NoError(t, subscriptions.Open(context.Background(), user))
		}
		require.Equal(t, fault.LimitExceeded, fault.CodeOf(subscriptions.Open(t.Context(), user)))
		require.NoError(t, subscriptions.Open(t.Context(), uuid.New()))
		end()
		synctest.Wait()
		require.NoError(t, subscriptions.Open(t.Context(), user))
	})
}
