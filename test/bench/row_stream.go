//go:build linux

package main

import (
	"fmt"
	"time"
)

// wordBytes is the size of a delta, unless a row says otherwise.
const wordBytes = 8

// stream times nothing but work, which runs between the opening and the end of the answer.
func stream(c *cue, listeners []*listener, p *profiler, work func()) {
	together(listeners, (*listener).hearOpening)
	p.during(func() {
		c.begin()
		work()
	})
	c.finish()
	together(listeners, (*listener).hearEnd)
}

func deltas(b *bench) {
	repo, burst := b.newRepo(smallRepo), script{deltas: b.size(20_000, 5_000), bytesEach: wordBytes}
	var pieces samples
	rate := func(on stage, p *profiler) (perSecond float64) {
		c := b.model.cue(burst)
		l := on.perform(c)
		stream(c, []*listener{l}, p, func() {
			check(l.hearText())
			perSecond = float64(c.deltas) / time.Since(<-c.sent).Seconds()
		})
		if _, ours := on.(*rouse); ours {
			pieces = append(pieces, float64(l.pieces-1))
		}
		return perSecond
	}
	r := b.startTeam(repo)
	p := b.profiler(r, b.name)
	var reference side
	if o := b.startOpenCode(repo); o != nil {
		reference = func() samples {
			defer o.settle()
			return samples{rate(o, unprofiled)}
		}
	}
	var ceiling samples
	ours, theirs := interleave(b.size(3, 1), func() (rates samples) {
		for range 3 {
			ceiling = append(ceiling, rate(b.model, unprofiled))
			rates = append(rates, rate(r, p))
			r.settle()
		}
		return rates
	}, reference)
	b.table.compare("Text deltas, model to subscriber, one run", "/s", ours.median(), theirs.median(), peer, atLeast(10))
	b.table.note("Rouse joined %s deltas into %s events. Read directly, the model server gives %s deltas a second.",
		count(burst.deltas), figure(pieces.median()), figure(ceiling.median()))
}

func delay(b *bench) {
	paced := script{deltas: b.size(200, 50), bytesEach: wordBytes, every: time.Second / 50}
	delays := func(on stage, server *process, p *profiler) side {
		return func() (each samples) {
			defer server.settle()
			c := b.model.cue(paced)
			l := on.perform(c)
			stream(c, []*listener{l}, p, func() {
				for i := range c.deltas {
					check(l.until(len(opening) + (i+1)*c.bytesEach))
					each = append(each, millis(time.Since(<-c.sent)))
				}
			})
			return each
		}
	}
	r := b.startTeam(b.newRepo(smallRepo))
	bare := b.startFloor(b.emptyJournal(r))
	ours, theirs := interleave(b.size(4, 2), delays(r, r.process, b.profiler(r, b.name)), delays(bare, bare.process, unprofiled))
	b.table.compare("Delay of a delta at 50 a second, p50", " ms", ours.median(), theirs.median(), "bare relay", atMost(2))
	b.table.compare("The same, p99", " ms", ours.quantile(0.99), theirs.quantile(0.99), "bare relay", atMost(5))
}

// socketsEach is how many of the subscribers are one person's.
const socketsEach = 10

func fanOut(b *bench) {
	subscribers := b.size(1000, 200)
	// Both sizes make 20,000 deliveries a second.
	paced := script{deltas: 100, bytesEach: wordBytes, every: time.Second * time.Duration(subscribers) / 20_000}
	cost := func(server *process, p *profiler, gather func(*cue) []*listener) side {
		return func() samples {
			defer server.settle()
			c := b.model.cue(paced)
			listeners := gather(c)
			together(listeners, (*listener).hearOpening)
			server.settle()
			var used time.Duration
			deliveries := 0
			stream(c, listeners, p, func() {
				before := server.cpu()
				together(listeners, (*listener).hearText)
				used = server.cpu() - before
				for _, l := range listeners {
					deliveries += l.pieces - 1
				}
			})
			return samples{1000 * millis(used) / float64(deliveries)}
		}
	}
	r, bare := b.startTeam(b.newRepo(smallRepo)), b.startFloor("")
	tokens := r.members(subscribers / socketsEach)
	ours, theirs := interleave(b.size(3, 2), cost(r.process, b.profiler(r, b.name), func(c *cue) []*listener {
		runID, listeners := r.say(r.newConversation(), c), make([]*listener, subscribers)
		for i := range listeners {
			listeners[i] = r.follow(tokens[i%len(tokens)], runID, c)
		}
		return listeners
	}), cost(bare.process, unprofiled, func(c *cue) []*listener { return bare.broadcast(c, subscribers) }))
	b.table.compare(fmt.Sprintf("Server CPU for a delivery, %s subscribers on one run", count(subscribers)), " µs",
		ours.median(), theirs.median(), "bare gorilla/websocket", atMost(1.5))
}
