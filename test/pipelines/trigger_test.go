package pipelines

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/test/rig"
	"rouse/test/scripted"
)

const rotateSecret = `mutation($id: ID!) { rotateWebhookSecret(id: $id) }`

// sender signs deliveries, and has no token.
type sender struct {
	*rig.Client
	path, secret string
	age          time.Duration
}

func (f fixture) senderFor(pipeline gjson.Result) sender {
	secret := f.Do(rotateSecret, rig.Vars{"id": pipeline.Get("id").Str}).Str
	return sender{Client: rig.NewClient(f.T, f.URL, ""), path: pipeline.Get("webhookPath").Str, secret: secret}
}

func (s sender) send(id, body string) rig.Answer {
	s.T.Helper()
	hook, err := standardwebhooks.NewWebhook(s.secret)
	require.NoError(s.T, err)
	at := time.Now().Add(-s.age)
	signature, err := hook.Sign(id, at, []byte(body))
	require.NoError(s.T, err)
	header := http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {strconv.FormatInt(at.Unix(), 10)}, "Webhook-Signature": {signature}}
	return s.Fetch(http.MethodPost, s.path, header, body)
}

func (f fixture) dropped(name string) (why string) {
	f.T.Helper()
	return f.await("PIPELINE_RUN_CHANGED", is{"name": name, "dropped": "true"}).Get("data.failure").Str
}

func TestATrigger(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{Flags: []string{"--max-hops=3"}})

	server.Case(t, "by webhook starts one run for each signed delivery", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		pipeline := f.apply("name: hook\ntriggers: [{webhook: true, if: input.action == 'opened'}]\n" + waits)
		id, revoked, hook := pipeline.Get("id").Str, f.senderFor(pipeline), f.senderFor(pipeline)
		const opened = `{"action": "opened"}`

		first := hook.send("1", opened)
		require.Equal(t, http.StatusAccepted, first.Status, first.Body)
		assert.Equal(t, first.Body, hook.send("1", opened).Body)
		has(t, f.run(gjson.Get(first.Body, "pipelineRunID").Str), is{"trigger": "WEBHOOK", "input.action": "opened"})
		assert.JSONEq(t, `{"pipelineRunID": null}`, hook.send("2", `{"action": "closed"}`).Body)

		stale, unknown, malformed := hook, hook, hook
		stale.age, unknown.path, malformed.path = time.Hour, "/hooks/"+uuid.NewString(), "/hooks/x"
		refusal := hook.Fetch(http.MethodPost, hook.path, nil, opened)
		for _, other := range []sender{revoked, stale, unknown, malformed} {
			answer := other.send("3", opened)
			assert.Equal(t, http.StatusUnauthorized, answer.Status)
			assert.Equal(t, refusal.Body, answer.Body)
		}
		assert.Equal(t, http.StatusBadRequest, hook.send("4", "action=opened").Status)
		assert.Equal(t, http.StatusRequestEntityTooLarge, hook.send("5", strings.Repeat(" ", 1<<20+1)).Status)
		f.Do(setEnabled, rig.Vars{"id": id, "enabled": false})
		assert.Equal(t, http.StatusConflict, hook.send("6", opened).Status)
		assert.Len(t, f.runsOf(id), 1)

		f.Do(setEnabled, rig.Vars{"id": id, "enabled": true})
		assert.Equal(t, http.StatusConflict, hook.send("7", "{}").Status)
		assert.Contains(t, f.dropped("hook"), "no such key: action")
	})

	server.Case(t, "is dropped, and can come again, while too many runs are under way", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		pipeline := f.apply("name: busy\ntriggers: webhook\n" + waits)
		hook, start := f.senderFor(pipeline), rig.Vars{"id": pipeline.Get("id").Str}
		var last string
		for range 20 {
			last = f.Do(startPipeline, start).Get("id").Str
		}
		f.Refused("LIMIT_EXCEEDED", startPipeline, start)
		assert.Equal(t, http.StatusConflict, hook.send("1", "").Status)
		assert.Contains(t, f.dropped("busy"), "20 runs under way")
		f.Do(cancelRun, rig.Vars{"id": last})
		assert.Equal(t, http.StatusAccepted, hook.send("1", "").Status)
	})

	server.Case(t, "acts for who saved the pipeline, while they are an admin", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		admin, adminID := f.Join(f.WorkspaceID, "ADMIN")
		hook := f.senderFor(admin.Do(applyPipeline, rig.Vars{"workspace": f.WorkspaceID, "yaml": "name: theirs\ntriggers: webhook\n" + waits}))
		has(t, f.run(gjson.Get(hook.send("1", "").Body, "pipelineRunID").Str), is{"caller.id": adminID})
		f.Do(`mutation($input: SetMemberInput!) { setMember(input: $input) { id } }`,
			rig.Vars{"input": rig.Vars{"workspaceID": f.WorkspaceID, "userID": adminID, "role": "MEMBER"}})
		assert.Equal(t, http.StatusConflict, hook.send("2", "").Status)
		assert.Contains(t, f.dropped("theirs"), "no longer an admin")
	})

	server.Case(t, "on a crossed budget gets the event as its input", func(t *testing.T, owner *rig.Client) {
		costly := done
		costly.Tokens.InputTokens = 10_000_000
		f := newFixture(owner, scripted.Turns(costly))
		f.Do(`mutation($id: ID!) { updateAgent(id: $id, input: {monthlyBudgetCents: 1}) { id } }`, rig.Vars{"id": f.AgentID})
		id := f.apply("name: alarm\ntriggers: [{event: BUDGET_THRESHOLD_CROSSED, if: input.data.level == 'HARD'}]\n" + waits).Get("id").Str
		f.Say("Spend")
		f.await("STEP_CHANGED", is{"name": "alarm", "status": "WAITING"})
		runs := f.runsOf(id)
		require.Len(t, runs, 1)
		has(t, runs[0], is{"trigger": "EVENT", "input.type": "BUDGET_THRESHOLD_CROSSED", "input.data.agentID": f.AgentID})
	})

	// follows is a pipeline that ends at once, and starts when another has.
	follows := func(name, other string) string {
		return "name: " + name + "\nsteps: {none: {if: 'false', script: 'true'}}\ntriggers:\n- event: PIPELINE_RUN_CHANGED\n" +
			"  if: input.data.name == '" + other + "' && input.data.status != 'RUNNING'\n"
	}

	server.Case(t, "does not come round through another pipeline", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		pong := f.apply(follows("pong", "ping")).Get("id").Str
		f.start(follows("ping", "pong"), nil)
		assert.Contains(t, f.dropped("ping"), "one of its own runs")
		assert.Equal(t, []string{"COMPLETED"}, f.runsOf(pong).Strings("status"))
	})

	server.Case(t, "is a hop", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		for i := range 4 {
			f.apply(follows("p"+strconv.Itoa(i+1), "p"+strconv.Itoa(i)))
		}
		f.start(follows("p0", "none"), nil)
		assert.Contains(t, f.dropped("p4"), "3 wakes in a row")
	})

	server.Case(t, "does not come round through its agent's message", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(nil))
		id := f.apply("name: echo\nrepos: []\ntriggers: {event: MESSAGE_RECEIVED}\nsteps: {say: {agent: coder, prompt: Answer}}").Get("id").Str
		f.Do(startPipeline, rig.Vars{"id": id})
		assert.Contains(t, f.dropped("echo"), "one of its own runs")
		assert.Len(t, f.runsOf(id), 2)
	})

	server.Case(t, "does not come round through its agent's ticket", func(t *testing.T, owner *rig.Client) {
		f := newFixture(owner, byPrompt(map[string][]scripted.Turn{"Delegate it": {call("create_ticket", rig.Vars{"title": "Part", "assignee": "helper"}), done}}))
		f.AddAgent("helper")
		id := f.apply(`name: boss
repos: []
triggers: {event: TICKET_CHANGED}
steps: {lead: {agent: coder, prompt: Delegate it}}`).Get("id").Str
		// This one shows when the ticket's last event has been offered.
		f.apply("name: audit\ntriggers: {event: TICKET_CHANGED, if: input.data.status == 'DONE'}\n" + waits)
		f.Do(startPipeline, rig.Vars{"id": id})
		assert.Contains(t, f.dropped("boss"), "one of its own runs")
		f.await("STEP_CHANGED", is{"name": "audit", "status": "WAITING"})
		assert.Len(t, f.runsOf(id), 2)
	})
}

func TestMissedTicksFireOnceAndTicksDoNotOverlap(t *testing.T) {
	t.Parallel()
	first := rig.Start(t, rig.Options{})
	f := newFixture(first.Client, byPrompt(nil))
	pipeline := f.apply("name: often\ntriggers: {cron: '@every 1s'}\n" + waits)
	first.Stop()
	// Only the passing of time makes a tick missed.
	time.Sleep(time.Until(pipeline.Get("nextAt").Time().Add(time.Second)))
	back := time.Now()

	f.Client = rig.Start(t, rig.Options{Data: first.Data}).Client
	assert.Contains(t, f.dropped("often"), "earlier tick is still under way")
	has(t, f.Do(setEnabled, rig.Vars{"id": pipeline.Get("id").Str, "enabled": false}), is{"nextAt": ""})
	runs := f.runsOf(pipeline.Get("id").Str)
	has(t, runs[0], is{"status": "RUNNING", "trigger": "CRON", "input.scheduledAt": pipeline.Get("nextAt").Str})
	madeUp := slices.DeleteFunc(runs, func(r gjson.Result) bool {
		return r.Get("createdAt").Time().Before(back) || r.Get("input.scheduledAt").Time().After(back)
	})
	assert.LessOrEqual(t, len(madeUp), 1)
}
