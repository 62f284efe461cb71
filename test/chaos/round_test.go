//go:build linux

package chaos

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const (
	// conversationRounds is how long a conversation is used, which lets it move away from a node and back.
	conversationRounds = 8
	// eventsPerConnection is the most that a subscriber takes before it goes to another node.
	eventsPerConnection = 40
)

// round is one workload, one fault, and the audit of what became of them.
type round struct {
	*world
	plan

	// reached is closed at the plan's moment, and released once the fault has struck.
	reached, released chan struct{}
	reach, release    func()

	messages  []*message
	ticketIDs []string
	// subscribers is by the id of what they follow.
	subscribers map[string]*subscriber
	// runSubscriber follows the target's first run.
	runSubscriber subscriber

	// killed holds when each node first died.
	killed  map[*node]time.Time
	settled bool
}

type message struct {
	to       *conversation
	job      string
	input    rig.Vars
	answer   gjson.Result
	answerer *node
}

func (r *round) job(kind string) string { return fmt.Sprintf("job%d%s", r.number, kind) }

func (r *round) target() string { return r.job(target) }

func (r *round) play(t *testing.T) {
	if r.fault == fillDisk && r.noDisks != nil {
		need.Missing(t, "a tmpfs to fill: "+r.noDisks.Error())
	}
	defer r.showLogsOnFailure(t)()
	r.reached, r.released, r.killed = make(chan struct{}), make(chan struct{}), map[*node]time.Time{}
	r.reach, r.release = sync.OnceFunc(func() { close(r.reached) }), sync.OnceFunc(func() { close(r.released) })
	r.model.begin(r)
	r.prepare(t)

	ctx, cancel := context.WithCancel(r.alive)
	var clients, senders sync.WaitGroup
	defer func() {
		r.release()
		cancel()
		senders.Wait()
		clients.Wait()
		assert.Empty(t, r.takeComplaints())
	}()
	r.subscribe(ctx, &clients)
	if r.tickets {
		first := r.create(t, "Ticket", rig.Vars{"title": "Do [" + r.job("-blocker") + "]", "assigneeID": r.agentIDs[helper]})
		second := r.create(t, "Ticket", rig.Vars{"title": "Do [" + r.job("-blocked") + "]", "assigneeID": r.agentIDs[coder], "blockerIDs": []string{first}})
		r.ticketIDs = []string{first, second}
	}
	senders.Go(func() {
		if first := r.messages[0]; r.send(ctx, first) {
			r.arrive(acknowledged)
			clients.Go(func() { r.followTarget(ctx, first.answer.Get("runs.0.id").Str) })
		}
	})
	senders.Go(func() { _ = r.send(ctx, r.messages[1]) && pause(ctx, r.steerAfter) && r.send(ctx, r.messages[2]) })
	r.arrive(anyTime)

	select {
	case <-r.reached:
	case <-time.After(patience):
		require.FailNow(t, "the moment never came", r.unfinished(t))
	}
	r.strikeNow(t)
	senders.Wait()
	require.True(t, r.until(func() bool { return r.unfinished(t) == "" }), "work is left: %s", r.unfinished(t))
	r.restartTheDead(t)
	r.settled = true
	r.audit(t, cancel)
}

func (r *round) prepare(t *testing.T) {
	if r.number%conversationRounds == 0 || r.conversations == nil {
		r.conversations = []*conversation{{id: r.create(t, "Conversation", rig.Vars{})}, {id: r.create(t, "Conversation", rig.Vars{})}}
		r.past = append(r.past, r.conversations...)
	}
	write := func(to *conversation, agent, job string) {
		r.messages = append(r.messages, &message{to: to, job: job, input: rig.Vars{
			"conversationID": to.id, "text": fmt.Sprintf("@%s, do [%s].", agent, job), "idempotencyKey": job,
		}})
	}
	// The conversations take turns at being struck.
	struck, other := r.conversations[r.number%2], r.conversations[1-r.number%2]
	write(struck, r.agent, r.target())
	if r.tickets {
		write(other, coder, r.job("-plain"))
	} else {
		write(other, coder, r.job(relay))
	}
	// This one steers the run, or gets its own if it comes too early or too late.
	write(other, coder, r.job("-later"))
}

func (r *round) send(ctx context.Context, m *message) bool {
	var err error
	if m.answer, m.answerer, err = r.insist(ctx, rig.SendMessage, rig.Vars{"input": m.input}); err != nil {
		r.complain("no node took %s: %v", m.job, err)
	}
	return err == nil
}

func (r *round) subscribe(ctx context.Context, clients *sync.WaitGroup) {
	r.subscribers = map[string]*subscriber{}
	add := func(f feed, id string, after int) {
		s := new(subscriber)
		r.subscribers[id] = s
		clients.Go(func() {
			r.follow(ctx, f, id, after, eventsPerConnection, func(item gjson.Result) bool {
				s.add(item)
				return true
			})
		})
	}
	add(workspaceFeed, r.workspaceID, len(r.notices))
	for _, c := range r.conversations {
		add(conversationFeed, c.id, len(c.events))
	}
}

func (r *round) followTarget(ctx context.Context, runID string) {
	// A run that has ended brings no moment any more.
	defer r.reach()
	r.follow(ctx, runFeed, runID, 0, eventsPerConnection, func(event gjson.Result) bool {
		r.runSubscriber.add(event)
		if event.Get("kind").Str == "launch" {
			r.arrive(spawning)
		} else if event.Get("__typename").Str == "TextEvent" && strings.Contains(event.Get("text").Str, "step1") {
			r.arrive(midStream)
		}
		return event.Get("__typename").Str != "DoneEvent"
	})
}

func (r *round) arrive(at moment) {
	if at == r.moment {
		r.reach()
	}
}

// pace keeps the target from passing the moment before the fault has struck, however slow the machine is.
func (r *round) pace(turn *scripted.Turn, step int) {
	select {
	case <-r.released:
		return
	default:
	}
	switch last := len(turn.Calls) == 0; {
	case last:
		r.reach()
		if r.moment != ending && r.moment != anyTime {
			turn.Hold = r.released
		}
	case step == 1 && r.moment == midStream && r.agent != program:
		turn.Hold = r.released
	case step == 1 && r.moment == inCall:
		r.ledger.watch(turn.Calls[0].ID, r.reach)
		letGo := r.ledger.hold(turn.Calls[0].ID)
		go func() {
			<-r.released
			letGo()
		}()
	}
}

// unfinished says what has still to happen. Tickets are read first, since the end of one queues the run of the next.
func (r *round) unfinished(t *testing.T) string {
	for _, id := range r.ticketIDs {
		ticket := r.read(t, "Ticket", id, "title status result")
		if status := ticket.Get("status").Str; status == "FAILED" {
			break
		} else if status != "DONE" {
			return ticket.Raw
		}
	}
	return r.ask(t, `{ runs(first: 1, where: {statusIn: [PENDING, RUNNING]}) { edges { node { id status liveness waitingFor attempt } } } }`, nil).Get("edges.0").Raw
}

func (r *round) showLogsOnFailure(t *testing.T) (show func()) {
	const maxShown = 6000
	before := map[*node]int{}
	for _, n := range r.nodes {
		before[n] = len(n.log())
	}
	return func() {
		for _, n := range r.nodes {
			if t.Failed() {
				lines := slices.Compact(strings.Split(n.log()[before[n]:], "\n"))
				t.Logf("%s logged:\n%.*s", n.name, maxShown, strings.Join(lines, "\n"))
			}
		}
	}
}
