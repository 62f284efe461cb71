//go:build linux

package chaos

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// strikeNow returns once the fault is over, but for a node that is to stay down.
func (r *round) strikeNow(t *testing.T) {
	victim := r.victim(t)
	time.Sleep(r.delay)
	r.tally["rounds with the fault: "+string(r.fault)]++
	switch r.fault {
	case kill:
		r.kill(t, victim)
		victim.start(t)
		if r.again > 0 {
			time.Sleep(r.again)
			r.kill(t, victim)
			victim.start(t)
		}
	case killForGood:
		r.kill(t, victim)
	case terminate:
		victim.signal(t, syscall.SIGTERM)
		if !r.outlastsDrain {
			r.release()
		}
		victim.await(t)
		assert.NoError(t, victim.status, "the node's exit")
		r.release()
		if len(r.nodes) == 1 {
			victim.start(t)
		}
	case freeze:
		r.freeze(t, victim)
	case restartPostgres:
		require.NoError(t, r.postgres.Crash())
		r.release()
		time.Sleep(r.outage)
		require.NoError(t, r.postgres.Restart())
	case fillDisk:
		defer fill(t, victim.data)()
		r.release()
		time.Sleep(r.outage)
	}
}

// victim is the node that took the target's message, if that is the moment, and otherwise the one that has its worktree.
func (r *round) victim(t *testing.T) *node {
	if len(r.nodes) == 1 {
		return r.nodes[0]
	}
	first := r.messages[0]
	if r.moment == acknowledged && r.fault != fillDisk {
		return first.answerer
	}
	if holder := r.nodeIn(r.read(t, "Conversation", first.to.id, "worktrees { path }").Raw); holder != nil {
		return holder
	}
	return r.nodes[r.dice.IntN(len(r.nodes))]
}

func (r *round) kill(t *testing.T, n *node) {
	if _, again := r.killed[n]; !again {
		r.killed[n] = time.Now()
	}
	n.kill(t)
	r.release()
}

// freeze wakes the node once the others have closed its runs, with the model's answers waiting in its sockets.
func (r *round) freeze(t *testing.T, n *node) {
	n.signal(t, syscall.SIGSTOP)
	n.shun()
	r.release()
	id := n.read(t, "node.id")
	require.True(t, r.until(func() bool {
		seen := r.ask(t, `{ clusterNodes { id alive running } }`, nil).Get(`#(id=="` + id + `")`)
		return !seen.Get("alive").Bool() && seen.Get("running").Int() == 0
	}), "nobody takes the frozen node's runs")
	time.Sleep(r.outage / 4)
	n.signal(t, syscall.SIGCONT)
	n.admit(t)
}

func (r *round) restartTheDead(t *testing.T) {
	for _, n := range r.nodes {
		if !n.running() {
			assert.Nil(t, n.address.Load(), "%s has ended by itself: %v", n.name, n.status)
			n.start(t)
		}
	}
}
