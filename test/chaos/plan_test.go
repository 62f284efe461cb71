//go:build linux

package chaos

import (
	"math/rand/v2"
	"time"
)

type faultKind string

const (
	kill faultKind = "kill"
	// killForGood leaves the node down until the others have finished its work.
	killForGood     faultKind = "kill for good"
	terminate       faultKind = "SIGTERM"
	freeze          faultKind = "freeze"
	restartPostgres faultKind = "Postgres restart"
	fillDisk        faultKind = "full disk"
)

// moment is how far the round's target, which is one of its jobs, has come when the fault strikes.
type moment string

const (
	acknowledged moment = "after an acknowledgement"
	spawning     moment = "during a spawn"
	midStream    moment = "mid-stream"
	inCall       moment = "in a tool call"
	ending       moment = "at an end"
	anyTime      moment = "at any time"
)

var moments = []moment{acknowledged, spawning, midStream, inCall, ending, anyTime, anyTime}

// longestDelay is how long after its moment a fault may come.
var longestDelay = map[moment]time.Duration{
	acknowledged: 20 * time.Millisecond, spawning: 60 * time.Millisecond, midStream: 10 * time.Millisecond,
	inCall: 10 * time.Millisecond, ending: 60 * time.Millisecond, anyTime: 800 * time.Millisecond,
}

type strike struct {
	fault  faultKind
	moment moment
}

type setUp struct {
	nodes int
	// lease is zero for the default.
	lease time.Duration
	// opening comes first, and is all of a short run. Rounds after it draw from faults.
	opening []strike
	faults  []faultKind
	rounds  int
}

// plan is all that the seed decides of a round. How its processes interleave is left to the machine.
type plan struct {
	strike
	number int
	delay  time.Duration
	// outage is how long Postgres stays down, or the disk full.
	outage time.Duration
	// again strikes once more after that long, at the recoveries. It is zero for no second kill.
	again time.Duration
	// outlastsDrain keeps the target from ending before a node that was sent SIGTERM gives it up.
	outlastsDrain bool
	// agent has the target.
	agent string
	// tickets replaces the mention as the round's reaction.
	tickets bool
	// steerAfter is the time between two messages to one conversation.
	steerAfter time.Duration
	// dice is for the choices of the round's own goroutine.
	dice *rand.Rand
}

func (s setUp) plan(seed, number int) plan {
	dice := rand.New(rand.NewPCG(uint64(seed), uint64(number)<<8+uint64(s.nodes)))
	upTo := func(limit time.Duration) time.Duration { return time.Duration(dice.Int64N(int64(limit))) }
	p := plan{number: number, dice: dice, agent: coder, strike: strike{s.faults[dice.IntN(len(s.faults))], moments[dice.IntN(len(moments))]}}
	opening := number < len(s.opening)
	if opening {
		p.strike = s.opening[number]
	} else if s.lease == 0 {
		p.moment = []moment{midStream, inCall}[number%2]
	}
	p.delay, p.outage, p.steerAfter = upTo(longestDelay[p.moment]), 200*time.Millisecond+upTo(time.Second), upTo(400*time.Millisecond)
	p.outlastsDrain, p.tickets = opening || dice.IntN(2) == 0, number%4 == 2
	if dice.IntN(5) == 0 {
		p.again = 1 + upTo(300*time.Millisecond)
	}
	switch draw := dice.IntN(25); {
	case draw == 0 && !opening:
		p.agent = claude
	case draw < 4 || p.moment == spawning:
		p.agent = program
	}
	return p
}
