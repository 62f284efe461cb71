//go:build linux

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// timeToModel runs ask, which sends the cue's prompt, and then lets the run end. The model holds
// its answer meanwhile, and subscribe comes afterwards, so that neither competes with the start.
func timeToModel(c *cue, ask func(), subscribe func() *listener) float64 {
	began := time.Now()
	ask()
	var took time.Duration
	select {
	case at := <-c.arrived:
		took = at.Sub(began)
	case <-time.After(time.Minute):
	}
	c.begin()
	c.finish()
	l := subscribe()
	if took == 0 {
		// A run that failed says why at once. One that is stuck says nothing.
		time.AfterFunc(5*time.Second, func() { _ = l.Close() })
		check(errors.Join(errors.New("the model was not asked within a minute"), l.hearEnd()))
	}
	check(l.hearEnd())
	return millis(took)
}

var shortAnswer = script{deltas: 10, bytesEach: wordBytes}

// timeToModel starts a run in the conversation that the function returns, and includes its time.
func (r *rouse) timeToModel(c *cue, conversation func() string) float64 {
	defer r.settle()
	var runID string
	return timeToModel(c, func() { runID = r.say(conversation(), c) }, func() *listener { return r.follow(r.token, runID, c) })
}

func warmStart(b *bench) {
	repo := b.newRepo(smallRepo)
	r := b.startTeam(repo)
	conversationID := r.newConversation()
	product := func() samples {
		return samples{r.timeToModel(b.model.cue(shortAnswer), func() string { return conversationID })}
	}
	var reference side
	if o := b.startOpenCode(repo); o != nil {
		sessionID := o.newSession()
		reference = func() samples {
			defer o.settle()
			c := b.model.cue(shortAnswer)
			l := o.follow(sessionID, c)
			return samples{timeToModel(c, func() { o.say(sessionID, c) }, func() *listener { return l })}
		}
	}
	// The peer's compiler needs more than one warm-up.
	interleave(b.size(3, 0), product, reference)
	b.profiler(r, b.name).during(func() {
		ours, theirs := interleave(b.size(15, 5), product, reference)
		b.table.compare("`sendMessage` to the model request, warm conversation", " ms", ours.median(), theirs.median(), peer, atMost(0.1))
	})
}

func coldStart(b *bench) {
	repo := b.newRepo(largeRepo)
	r := b.startTeam(repo)
	product := func() samples {
		var id string
		took := r.timeToModel(b.model.cue(shortAnswer), func() string {
			id = r.newConversation()
			return id
		})
		expectCheckout(r.ask(r.token, `query($id: ID!) { conversation(id: $id) { worktrees { path } } }`, vars{"id": id}).Get("worktrees.0.path").Str, largeRepo)
		return samples{took}
	}
	reference := func() samples {
		dir := b.tempDir()
		began := time.Now()
		git(repo, "worktree", "add", "--quiet", "-b", filepath.Base(dir), dir)
		took := time.Since(began)
		expectCheckout(dir, largeRepo)
		return samples{millis(took)}
	}
	b.profiler(r, b.name).during(func() {
		ours, theirs := interleave(b.size(7, 2), product, reference)
		b.table.compare(fmt.Sprintf("`sendMessage` to the model request, new conversation, %s files", count(largeRepo)), " ms",
			ours.median(), theirs.median(), "`git worktree add`", atMost(0.2))
	})
}
