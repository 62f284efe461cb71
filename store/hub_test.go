package store

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPollWakesAWatcherThatNobodyNotifies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watch := newHub().watch(keyOf("run"))
		defer watch.Close()
		for range 2 {
			start := time.Now()
			<-watch.Changed()
			require.Equal(t, 5*time.Second, time.Since(start))
		}
	})
}

func TestUnwatchedTopicsKeepNoMemory(t *testing.T) {
	h := newHub()
	h.wake([]topicKey{keyOf("unwatched")})
	require.Empty(t, h.topics)

	first, second := h.watch(keyOf("run")), h.watch(keyOf("run"))
	changed := second.Changed()
	first.Close()
	first.Close()
	require.Len(t, h.topics, 1, "closing one watch twice leaves the other")
	second.Close()
	require.Empty(t, h.topics)
	<-changed
}
