package adapters

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

const chatSilenceLimit = 15 * time.Minute

var endedForSilence = is{"status": "ERROR", "liveness": "STALLED", "errorFamily": "SILENT_RUN", "errorCode": "SILENT_RUN"}

func (r *run) liveness() string { return r.Run(r.id).Get("liveness").Str }

func TestSilenceWatchdog(t *testing.T) {
	t.Parallel()
	watch := &clock{}
	server := sandboxed(t, rig.Options{Clock: watch, Flags: puppetFlags(t)})

	for _, limited := range []struct {
		name, mode string
		settings   rig.Vars
		limit      time.Duration
	}{
		{"a chat", "CHAT", nil, chatSilenceLimit},
		{"a review", "REVIEW", nil, 10 * time.Minute},
		{"an agent with a limit of its own", "CHAT", rig.Vars{"silenceTimeoutMinutes": 240}, 4 * time.Hour},
	} {
		server.Case(t, limited.name+" stalls at half and ends at the limit, with no survivor", func(t *testing.T, owner *rig.Client) {
			c := newPuppetCrew(owner, limited.settings)
			c.setMode(limited.mode)
			r, background := c.begin("Go."), newSleeper()
			r.order("run " + background.detached())
			background.await(t)

			watch.advance(limited.limit/2 - time.Second)
			assert.Equal(t, "ALIVE", r.liveness())
			watch.advance(time.Second)
			has(t, r.Run(r.id), is{"status": "RUNNING", "liveness": "STALLED"})
			watch.advance(limited.limit / 2)
			assert.Equal(t, "Error Done", outline(r.end(endedForSilence)))
			assert.False(t, background.alive(t), "a detached process outlived the run")
		})
	}

	server.Case(t, "output starts the count again", func(t *testing.T, owner *rig.Client) {
		r := newPuppetCrew(owner, nil).begin("Go.")
		for _, word := range []string{"One.", "Two.", "Three."} {
			watch.advance(chatSilenceLimit/2 - time.Second)
			assert.Equal(t, "ALIVE", r.liveness())
			watch.advance(chatSilenceLimit / 2)
			assert.Equal(t, "STALLED", r.liveness())
			r.say(word)
		}
		r.dismiss()
	})

	server.Case(t, "waiting for a person is not silence", func(t *testing.T, owner *rig.Client) {
		c := newPuppetCrew(owner, nil)
		c.setRule(rig.Vars{"commandPrefix": "mkdir", "decision": "PROMPT"})
		approvals, r := c.attend(), c.begin("Go.")
		r.start(scripted.Turn{Text: "ask mkdir approved"})
		request := approvals.Take(1)[0]
		eventually(t, "the run is blocked", func() bool { return r.liveness() == "BLOCKED" })
		watch.advance(10*chatSilenceLimit + time.Minute)
		assert.Equal(t, "BLOCKED", r.liveness())

		c.approve(request)
		r.awaitRequest()
		assert.Equal(t, "allowed", r.last.Prompt)
		watch.advance(chatSilenceLimit/2 - time.Second)
		assert.Equal(t, "ALIVE", r.liveness())
		watch.advance(chatSilenceLimit/2 + time.Second)
		r.end(endedForSilence)
	})

	server.Case(t, "the harness is not watched", func(t *testing.T, owner *rig.Client) {
		r := newCrew(owner, domain.ProviderAnthropic, rig.Vars{"silenceTimeoutMinutes": 1}).begin("Go.")
		watch.advance(24 * time.Hour)
		assert.Equal(t, "ALIVE", r.liveness())
		r.dismiss()
	})
}
