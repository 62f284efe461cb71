//go:build linux

package main

import (
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

func idleMemory(b *bench) {
	repo := b.newRepo(smallRepo)
	resident := func(server *process, probe string, anonymous *samples) samples {
		fetch(http.MethodGet, server.url+probe, "", nil)
		server.settle()
		time.Sleep(time.Duration(b.size(3, 1)) * time.Second)
		pids := append(descendants(server.pid()), server.pid())
		*anonymous = append(*anonymous, megabytes("status", "RssAnon", pids...))
		return samples{megabytes("status", "VmRSS", pids...)}
	}
	var ours, theirs, oursAnonymous, theirsAnonymous samples
	for range b.size(3, 1) {
		r := b.startRouse()
		ours = append(ours, resident(r.process, "/readyz", &oursAnonymous)...)
		b.profiler(r, b.name).during(r.settle)
		r.stop()
		if o := b.startOpenCode(repo); o != nil {
			theirs = append(theirs, resident(o.process, "/global/health", &theirsAnonymous)...)
			o.stop()
		}
	}
	b.table.compare("Idle memory, freshly started", " MB", ours.median(), theirs.median(), peer, atMost(0.25))
	b.table.note("Of the idle memory, %s MB is Rouse's own, and %s MB the peer's. The rest is pages of files, which the kernel can drop.",
		figure(oursAnonymous.median()), figure(theirsAnonymous.median()))
}

func crowd(b *bench) {
	const limitMB = 1000
	runs := b.size(500, 30)
	answer := script{deltas: b.size(40, 8), bytesEach: wordBytes, every: time.Second / 4, command: "ls"}
	r := b.startTeam(b.newRepo(smallRepo))
	tokens := r.members(b.size(100, 10))

	var audience errgroup.Group
	cues, sockets, listening := make([]*cue, runs), make([]*socketFeed, runs*socketsEach), make(chan error, 2*runs*socketsEach)
	for i := range cues {
		cues[i] = b.model.cue(answer)
	}
	// A handshake has ten seconds, which one may not get among 500 starting runs, so the sockets come first.
	for i := range sockets {
		sockets[i] = dial(r.url, tokens[i%len(tokens)])
		l := listen(sockets[i], cues[i/socketsEach])
		// Each reads all the time, which answers the server's pings.
		audience.Go(func() error {
			listening <- l.hearOpening()
			err := l.hearText()
			listening <- err
			if err != nil {
				return err
			}
			return l.hearEnd()
		})
	}
	var children []int
	var childrenMB float64
	var starting, streaming time.Duration
	b.profiler(r, b.name).during(func() {
		began := time.Now()
		for i, c := range cues {
			runID := r.say(r.newConversation(), c)
			for _, socket := range sockets[i*socketsEach:][:socketsEach] {
				socket.follow(runID, 0)
			}
		}
		hearAll := func(what string) time.Duration {
			for i := range sockets {
				err := await(what, listening)
				expect(err == nil, "waiting for %s, after %d of %d subscribers: %w", what, i, len(sockets), err)
			}
			return time.Since(began)
		}
		starting = hearAll("every run to start")
		running := r.ask(r.token, `{ runs(first: 0, where: {status: RUNNING}) { totalCount } }`, nil).Get("totalCount").Int()
		expect(int(running) == runs, "%d of %d runs are running", running, runs)
		children = descendants(r.pid())
		childrenMB = megabytes("smaps_rollup", "Pss", children...)
		began = time.Now()
		for _, c := range cues {
			c.begin()
		}
		streaming = hearAll("every delta")
	})
	began := time.Now()
	for _, c := range cues {
		c.finish()
	}
	check(audience.Wait())
	peak := megabytes("status", "VmHWM", r.pid())
	b.table.add(fmt.Sprintf("%d runs and %s subscriptions at once", runs, count(runs*socketsEach)),
		"nothing lost, "+figure(peak)+" MB at the peak", "", "", "nothing lost, under 1 GB", verdict(peak < limitMB))
	b.table.note("The %d runs had %s child processes, with %s MB of PSS between them. They took %s s to start, %s s to deliver %s s of deltas, and %s s to end.",
		runs, count(len(children)), figure(childrenMB), figure(starting.Seconds()), figure(streaming.Seconds()),
		figure((time.Duration(answer.deltas-1) * answer.every).Seconds()), figure(time.Since(began).Seconds()))
}
