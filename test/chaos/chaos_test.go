//go:build linux

// Package chaos strikes real servers with faults while they work, and checks after each that nothing was lost or doubled.
// docs/recovery.md has the method.
package chaos

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/rig"
)

const (
	// patience turns a hang into a failure.
	patience = 2 * time.Minute
	pollTime = 40 * time.Millisecond
	// maxFailedRounds keeps one cause from filling the output.
	maxFailedRounds = 5
	// roundsPerFailover is the share of rounds that are added at the default lease, where each takes half a minute.
	roundsPerFailover = 20
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == agentArgument {
		runAgent()
		return
	}
	rig.Main(m)
}

func TestFaultsOnSQLite(t *testing.T) {
	play(t, setUp{
		nodes: 1, lease: 20 * time.Second, rounds: setting(t, "CHAOS_ROUNDS", 0),
		faults: []faultKind{kill, kill, kill, kill, terminate, fillDisk},
		opening: []strike{
			{kill, acknowledged}, {kill, midStream}, {kill, inCall}, {kill, spawning}, {kill, ending}, {terminate, inCall}, {fillDisk, acknowledged},
		},
	})
}

func TestFaultsOnPostgres(t *testing.T) {
	play(t, setUp{
		nodes: 3, lease: 2 * time.Second, rounds: setting(t, "CHAOS_ROUNDS", 0),
		faults: []faultKind{kill, kill, kill, killForGood, terminate, terminate, freeze, restartPostgres, fillDisk},
		opening: []strike{
			{killForGood, inCall}, {terminate, midStream}, {freeze, midStream}, {restartPostgres, anyTime}, {fillDisk, acknowledged},
		},
	})
}

// TestFaultsAtTheDefaultLease reports the time of a failover, and asserts nothing of it.
func TestFaultsAtTheDefaultLease(t *testing.T) {
	rounds := setting(t, "CHAOS_ROUNDS", 0) / roundsPerFailover
	if rounds == 0 {
		t.Skip("only `make chaos` has the time")
	}
	play(t, setUp{nodes: 3, rounds: rounds, faults: []faultKind{killForGood}})
}

func play(t *testing.T, s setUp) {
	t.Parallel()
	seed := setting(t, "CHAOS_SEED", 1)
	t.Logf("CHAOS_SEED=%d", seed)
	w := newWorld(t, s)
	began, failed := time.Now(), 0
	for number := range max(s.rounds, len(s.opening)) {
		p := s.plan(seed, number)
		r := &round{world: w, plan: p}
		if !t.Run(fmt.Sprintf("%d %s %s", number, p.fault, p.moment), r.play) {
			require.True(t, r.settled, "no further round can follow one that did not come to rest")
			failed++
			require.Less(t, failed, maxFailedRounds)
			w.conversations = nil
		}
	}
	w.rereadEverything(t)
	// Under load a node can lose a short lease by itself, so some work may run out of recoveries, but not most.
	assert.Greater(t, w.tally["jobs finished"], 2*w.tally["jobs out of recoveries"])

	t.Logf("CHAOS_SEED=%d took %s, and %d rounds failed", seed, time.Since(began).Round(time.Second), failed)
	for _, what := range slices.Sorted(maps.Keys(w.tally)) {
		t.Logf("%7d %s", w.tally[what], what)
	}
	if len(w.failovers) > 0 {
		t.Logf("From a node's death to the agent's launch on another: %s to %s, over %d runs",
			slices.Min(w.failovers).Round(10*time.Millisecond), slices.Max(w.failovers).Round(10*time.Millisecond), len(w.failovers))
	}
}

func setting(t *testing.T, name string, otherwise int) int {
	text := os.Getenv(name)
	if text == "" {
		return otherwise
	}
	value, err := strconv.Atoi(text)
	require.NoError(t, err, name)
	return value
}
