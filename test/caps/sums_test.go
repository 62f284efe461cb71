package caps

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"rouse/domain"
	"rouse/test/rig"
	"rouse/test/scripted"
)

var nothing = domain.Usage{Priced: true}

func usageOf(result gjson.Result) domain.Usage {
	return domain.Usage{
		Tokens: domain.Tokens{
			InputTokens: result.Get("inputTokens").Int(), OutputTokens: result.Get("outputTokens").Int(),
			CacheReadTokens: result.Get("cacheReadTokens").Int(), CacheWriteTokens: result.Get("cacheWriteTokens").Int(),
		},
		CostMicros: result.Get("costMicros").Int(), Priced: result.Get("priced").Bool(),
	}
}

var anyTurn = rapid.Custom(func(t *rapid.T) scripted.Turn {
	turn := rapid.SampledFrom([]scripted.Turn{
		delegate("Help."), delegate("Help more."), done, {Text: "Half", Break: scripted.Cut},
		{Calls: []scripted.Call{{Name: "find", Args: rig.Vars{"pattern": "*"}}}, NoUsage: true},
	}).Draw(t, "turn")
	count := rapid.Int64Range(0, 50_000)
	turn.Tokens = domain.Tokens{
		InputTokens: count.Draw(t, "input"), OutputTokens: count.Draw(t, "output"),
		CacheReadTokens: count.Draw(t, "read"), CacheWriteTokens: count.Draw(t, "write"),
	}
	return turn
})

// ledger adds up the usage events of one agent.
type ledger struct {
	usage               domain.Usage
	requests, estimated int64
}

// audit books the events of a run and its subagents, holds each run's totals to them, and returns their sum and depth.
func (l *ledger) audit(t *rapid.T, c *crew, runID string) (total domain.Usage, depth int) {
	own := nothing
	for _, window := range c.windows(runID) {
		spent := usageOf(window.Get("usage"))
		own, l.usage, l.requests = own.Plus(spent), l.usage.Plus(spent), l.requests+1
		if window.Get("estimated").Bool() {
			l.estimated += spent.CostMicros
		}
	}
	run := c.read("Run", runID, "usage "+usage+" totalUsage "+usage+" subagents { edges { node { id } } }")
	total = own
	for _, id := range run.Get("subagents.edges.#.node.id").Array() {
		below, levels := l.audit(t, c, id.Str)
		total, depth = total.Plus(below), max(depth, levels+1)
	}
	require.Equal(t, own, usageOf(run.Get("usage")))
	require.Equal(t, total, usageOf(run.Get("totalUsage")))
	return total, depth
}

func TestEventsTotalsRollUpsAndSpendAgreeToTheMicroDollar(t *testing.T) {
	t.Parallel()
	var script atomic.Pointer[scripted.Script]
	team := rig.Start(t, rig.Options{}).NewTeam(domain.ProviderAnthropic, func(req scripted.Request) scripted.Turn { return (*script.Load())(req) })
	c := &crew{Team: team}
	// Every request at this price has a fraction of a micro-dollar to round.
	c.setPrice("odd", 0.333333, 7.000001)
	agents := map[string]string{
		"gated":    c.hire("gated", rig.Vars{"model": "odd", "budgetPolicyID": c.gate(1_000_000)}),
		"listed":   c.hire("listed", nil),
		"unpriced": c.hire("unpriced", rig.Vars{"model": "house"}),
	}
	ledgers := map[string]*ledger{"gated": {usage: nothing}, "listed": {usage: nothing}, "unpriced": {usage: nothing}}
	deepest := 0

	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"gated", "listed", "unpriced"}).Draw(t, "agent")
		script.Store(new(scripted.Sequence(append(rapid.SliceOfN(anyTurn, 2, 6).Draw(t, "turns"), done)...)))
		books := ledgers[name]
		runID := c.start(name, nil)
		_, depth := books.audit(t, c, runID)
		if c.Run(runID).Get("errorFamily").Str == "TRANSIENT_UPSTREAM" {
			books.audit(t, c, c.Recovery(runID))
		}
		deepest = max(deepest, depth)

		require.Equal(t, books.usage.CostMicros, c.read("Agent", agents[name], "monthToDateMicros").Get("monthToDateMicros").Int())
		report := c.Do(`query($id: ID!) { spend(input: {workspaceID: $id, groupBy: [AGENT]}) {
			total { usage `+usage+` } rows { agentName requests estimatedMicros usage `+usage+` } } }`, rig.Vars{"id": c.WorkspaceID})
		row := report.Get(`rows.#(agentName=="` + name + `")`)
		require.Equal(t, *books, ledger{usageOf(row.Get("usage")), row.Get("requests").Int(), row.Get("estimatedMicros").Int()})
		all := ledgers["gated"].usage.Plus(ledgers["listed"].usage).Plus(ledgers["unpriced"].usage)
		require.Equal(t, all, usageOf(report.Get("total.usage")))
		require.Equal(t, all.CostMicros, c.read("Workspace", c.WorkspaceID, "monthToDateMicros").Get("monthToDateMicros").Int())
	})
	require.Equal(t, 2, deepest, "no run had a subagent's subagent")
	require.Positive(t, ledgers["gated"].estimated, "no request was estimated")
}
