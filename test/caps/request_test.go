package caps

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/prompt"
	"rouse/test/need"
	"rouse/test/rig"
	"rouse/test/scripted"
)

var done = scripted.Turn{Text: "Done."}

func delegate(prompt string) scripted.Turn {
	return scripted.Turn{Calls: []scripted.Call{{Name: "task", Args: rig.Vars{"prompt": prompt}}}}
}

func TestCaps(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{Flags: []string{"--sandbox", "off", "--agent-command", "stranger=" + need.Program(t, "true"), "--own-login", "stranger"}})

	server.Case(t, "an agent's cap ends a run, after a last answer that is lowered to fit", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderGemini, endless)
		c.hire("capped", rig.Vars{"runBudgetCents": 10})
		events := c.end(c.start("capped", nil), overCap)
		c.assertUsedUp(10)
		assert.Contains(t, events.Where("kind", "budget")[0].Get("message").Str, "to fit the run's cap of $0.10")
	})

	server.Case(t, "a message's cap covers subagents and theirs", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn {
			if req.Turn == 0 && slices.Contains(req.Tools, "task") {
				return delegate("Go deeper.")
			}
			return endless(req)
		})
		runID := c.start("coder", rig.Vars{"runBudgetCents": 20})
		c.end(runID, overCap)
		c.assertUsedUp(20)
		totals := c.read("Run", runID, "usage { costMicros } totalUsage { costMicros }")
		assert.Equal(t, c.bill(), totals.Get("totalUsage.costMicros").Int())
		assert.Less(t, totals.Get("usage.costMicros").Int(), c.bill()/2)
	})

	server.Case(t, "requests wait as BLOCKED for reserved room, and get it in order", func(t *testing.T, owner *rig.Client) {
		hold := make(chan struct{})
		c := newCrew(owner, domain.ProviderAnthropic, scripted.Sequence(scripted.Turn{Text: "Working.", Hold: hold}, done))
		policyID := c.gateWorkspace(50)
		holder := c.start("coder", nil)
		c.await(holder, "__typename", "TextEvent")
		var waiters []string
		for i := range 4 {
			waiters = append(waiters, c.start("coder", rig.Vars{"text": fmt.Sprint("@coder Waiter ", i)}))
			c.await(waiters[i], "kind", "budget")
		}
		has(t, c.Run(waiters[0]), is{"status": "RUNNING", "liveness": "BLOCKED", "waitingFor": `room in the budget "gate" of $0.50 a month`})
		c.Do(`mutation($id: ID!) { stopRun(id: $id) { id } }`, rig.Vars{"id": waiters[0]})
		assert.Empty(t, c.windows(waiters[0]))
		require.Len(t, c.Model.Requests(), 1)

		close(hold)

		for _, id := range waiters[1:] {
			c.end(id, completed)
		}
		for i, req := range c.Model.Requests()[1:] {
			assert.Contains(t, req.Prompt, fmt.Sprint("Waiter ", i+1))
		}
		spent, reserved := c.standing(policyID)
		assert.Equal(t, []int64{c.bill(), 0}, []int64{spent, reserved})
	})

	server.Case(t, "what a provider left unsaid costs its worst case, and what it refused nothing", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderAnthropic, scripted.Sequence(
			scripted.Turn{Status: http.StatusServiceUnavailable}, scripted.Turn{Text: "Half", Break: scripted.Cut}, scripted.Turn{Text: "Done.", NoUsage: true}))
		policyID := c.gateWorkspace(500)
		windows := c.windows(c.start("coder", nil))

		require.Equal(t, []string{"true", "true"}, windows.Strings("estimated"))
		cut, silent := c.Model.Requests()[1], c.Model.Requests()[2]
		has(t, windows[0], is{"usage.inputTokens": fmt.Sprint(len(cut.Body) / scripted.BytesPerToken), "usage.outputTokens": fmt.Sprint(cut.OutputLimit())})
		has(t, windows[1], is{"usage.outputTokens": fmt.Sprint(silent.OutputLimit()), "usage.priced": "true"})
		assert.Greater(t, windows[1].Get("usage.inputTokens").Int(), int64(len(silent.Body)))
		spent, reserved := c.standing(policyID)
		assert.Equal(t, []int64{windows[0].Get("usage.costMicros").Int() + windows[1].Get("usage.costMicros").Int(), 0}, []int64{spent, reserved})
	})

	server.Case(t, "a command's own request passes the same meter", func(t *testing.T, owner *rig.Client) {
		need.Program(t, "curl")
		ask := func(members string) scripted.Turn {
			return rig.Shell(`curl -si -H "x-api-key: $ROUSE_GATEWAY_TOKEN" -H "anthropic-version: 2023-06-01" "$ROUSE_GATEWAY_URL/models/v1/messages" ` +
				`-d '{"model":"claude-sonnet-5","messages":[{"role":"user","content":"hi"}],` + members + `}'`)
		}
		c := newCrew(owner, domain.ProviderAnthropic, scripted.Turns(ask(`"MAX_TOKENS":900000`), ask(`"max_tokens":9,"speed":"fast"`), done))
		events := c.Finish(c.start("coder", rig.Vars{"runBudgetCents": 30}))

		side := c.Model.Requests()[1]
		require.Empty(t, side.Tools)
		assert.InDelta(t, 28_000, side.OutputLimit(), 2000)
		assert.NotContains(t, string(side.Body), "900000")
		assert.Contains(t, strings.Join(append(events.Results().Strings("output"), events.Of("ErrorEvent").Strings("message")...), ""), "cannot be bounded")
		for _, req := range c.Model.Requests()[2:] {
			assert.NotEmpty(t, req.Tools, "the command's second request was forwarded")
		}
	})

	server.Case(t, "an unpriced model is refused under a cap, and is not free without one", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderOpenAI, scripted.Turns(done))
		c.hire("gated", rig.Vars{"model": "house", "budgetPolicyID": c.gate(100)})
		c.hire("free", rig.Vars{"model": "house"})
		unpriced := is{"status": "ERROR", "errorCode": "UNPRICED"}
		c.end(c.start("gated", nil), unpriced)
		c.end(c.start("free", rig.Vars{"runBudgetCents": 100}), unpriced)
		assert.Empty(t, c.Model.Requests())

		c.end(c.start("free", nil), is{"status": "COMPLETED", "usage.priced": "false", "usage.outputTokens": "20"})
		assert.Zero(t, c.Model.Requests()[0].OutputLimit(), "with no cap the request is left alone")
	})

	server.Case(t, "a program with its own login does not start under a cap", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderOpenAI, scripted.Turns(done))
		c.hire("stranger", rig.Vars{"adapter": "ACP", "acpAgent": "stranger", "budgetPolicyID": c.gate(100)})
		c.end(c.start("stranger", nil), is{"status": "ERROR", "errorCode": "UNPRICED"})
	})

	server.Case(t, "a goal's limits cap the run of a program, which gets it as text", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderOpenAI, scripted.Turns(done))
		c.hire("stranger", rig.Vars{"adapter": "ACP", "acpAgent": "stranger"})
		runID := c.start("stranger", rig.Vars{"text": "@stranger /goal --budget 2 --tokens 5k tidy up"})
		c.end(runID, is{"errorCode": "UNPRICED"})
		again := c.Do(`mutation($id: ID!) { retryRun(id: $id) { goalID capMicros capTokens } }`, rig.Vars{"id": runID})
		has(t, again, is{"goalID": "", "capMicros": "2000000", "capTokens": "5000"})
	})

	server.Case(t, "a run whose long prompt keeps it from 80% of its cap is still told to wrap up", func(t *testing.T, owner *rig.Client) {
		c := newCrew(owner, domain.ProviderAnthropic, endless)
		c.end(c.start("coder", rig.Vars{"runBudgetCents": 50, "text": "@coder " + strings.Repeat("word ", 12_000)}), overCap)
		requests := c.Model.Requests()
		assert.Less(t, c.bill(), int64(40*cent))
		assert.Contains(t, string(requests[len(requests)-1].Body), prompt.WrapUp())
	})

	server.Case(t, "a run keeps its price, and meets a gate that was set meanwhile", func(t *testing.T, owner *rig.Client) {
		hold := make(chan struct{})
		first := rig.Shell("true")
		first.Text, first.Hold = "Working.", hold
		c := newCrew(owner, domain.ProviderOpenAI, scripted.Sequence(first, done))
		c.hire("house", rig.Vars{"model": "house"})
		c.setPrice("house", 1, 100)
		runID := c.start("house", nil)
		c.await(runID, "__typename", "TextEvent")
		c.setPrice("house", 3, 100)
		c.gateWorkspace(50)
		close(hold)

		assert.Equal(t, []string{"1", "1"}, c.windows(runID).Strings("price.input"))
		assert.InDelta(t, 4700, c.Model.Requests()[1].OutputLimit(), 300)
		assert.Equal(t, []string{"3"}, c.windows(c.start("house", nil)).Strings("price.input"))
	})
}
