package store_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/store"
	"rouse/test/dbtest"
)

func changed(t *testing.T, db *store.DB, topic string) <-chan struct{} {
	watch := db.Watch(topic)
	t.Cleanup(watch.Close)
	return watch.Changed()
}

func openUnpolled(t *testing.T, databaseURL string) *store.DB {
	db := dbtest.Open(t, databaseURL)
	db.StopPolling()
	return db
}

func TestNotifyWakesEveryWatcherOfItsTopicOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		db := openUnpolled(t, databaseURL)
		first, second, other := changed(t, db, "a"), changed(t, db, "a"), changed(t, db, "b")
		db.Notify(t.Context(), "a")
		require.True(t, closed(first))
		require.True(t, closed(second))
		require.False(t, closed(other))
		require.False(t, closed(changed(t, db, "a")))
	})
}

func TestNotifyWaitsForTheCommitAndIsDroppedByARollback(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, databaseURL string) {
		db := openUnpolled(t, databaseURL)
		signal := changed(t, db, "a")
		for _, outcome := range []error{errAbandon, nil} {
			require.Equal(t, outcome, db.Tx(t.Context(), func(ctx context.Context) error {
				db.Notify(ctx, "a")
				require.False(t, closed(signal))
				return outcome
			}))
			require.Equal(t, outcome == nil, closed(signal))
		}
	})
}

func TestNotifyReachesAnotherNodeOnlyWhenCommitted(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	here, there := openUnpolled(t, databaseURL), openUnpolled(t, databaseURL)
	abandoned, committed := changed(t, there, "abandoned"), changed(t, there, "committed")
	for _, step := range []struct {
		topic   string
		outcome error
	}{{"abandoned", errAbandon}, {"committed", nil}} {
		require.Equal(t, step.outcome, here.Tx(t.Context(), func(ctx context.Context) error {
			here.Notify(ctx, step.topic)
			return step.outcome
		}))
	}
	receive(t, committed)
	require.False(t, closed(abandoned))
}

func TestANodeIgnoresItsOwnNotification(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	here, there := openUnpolled(t, databaseURL), openUnpolled(t, databaseURL)
	for range 20 {
		heard, answered := changed(t, there, "call"), changed(t, here, "answer")
		here.Notify(t.Context(), "call")
		echo := changed(t, here, "call")
		receive(t, heard)
		// Postgres delivers in order, so the call is back before the answer.
		there.Notify(t.Context(), "answer")
		receive(t, answered)
		require.False(t, closed(echo))
	}
}

func TestAnyTopicsReachAnotherNodeEvenAsTheSenderCloses(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	here, there := openUnpolled(t, databaseURL), openUnpolled(t, databaseURL)
	topics := []string{"", "nul\x00 ' \" \n \xff", strings.Repeat("long", 5000)}
	for i := range 2000 {
		topics = append(topics, fmt.Sprint("run/", i))
	}
	var signals []<-chan struct{}
	for _, topic := range topics {
		signals = append(signals, changed(t, there, topic))
	}
	here.Notify(t.Context(), topics...)
	require.NoError(t, here.Close())
	for _, signal := range signals {
		receive(t, signal)
	}
}

func TestReconnectingWakesEveryWatcherAndListensAgain(t *testing.T) {
	databaseURL := dbtest.Postgres(t)
	db := openUnpolled(t, databaseURL)
	signal := changed(t, db, "a")
	dropConnections(t, bypass(t, "", databaseURL))
	receive(t, signal)

	signal = changed(t, db, "a")
	dbtest.Open(t, databaseURL).Notify(t.Context(), "a")
	receive(t, signal)
}
