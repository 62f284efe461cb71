package money

import (
	"context"
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/store"
	"rouse/test/dbtest"
	"rouse/test/rig"
)

const spendQuery = `query($input: SpendInput!) { spend(input: $input) { from to csv total { ...row } rows { ...row } } }
	fragment row on SpendRow { day agentID agentName model conversationID conversationTitle requests estimatedMicros cacheHitRate usage { costMicros priced } }`

func (f *firm) asking(input rig.Vars) rig.Vars {
	return rig.Vars{"input": merged(rig.Vars{"workspaceID": f.WorkspaceID}, input)}
}

func (f *firm) report(input rig.Vars) gjson.Result {
	f.T.Helper()
	return f.Do(spendQuery, f.asking(input))
}

// inMarch2024 is the report of a month that only a ledger writes.
func (f *firm) inMarch2024(input rig.Vars, groupBy ...string) gjson.Result {
	f.T.Helper()
	return f.report(merged(rig.Vars{"to": "2024-03-31", "groupBy": append([]string{}, groupBy...)}, input))
}

func TestSpendIsGroupedAndFiltered(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, database string) {
		server := rig.Start(t, rig.Options{Database: database})
		f, books := newFirm(server.Client), openLedger(t, server, database)
		other := f.hire("other", nil)
		books.db.SpendDay.CreateBulk(
			books.entry(f, "2024-02-29", house).SetCostMicros(7),
			books.entry(f, "2024-03-01", house).SetCostMicros(1_000_001).SetInputTokens(10).SetCacheReadTokens(75).SetCacheWriteTokens(15).SetOutputTokens(900),
			books.entry(f, "2024-03-31", "mystery").SetPriced(false).SetOutputTokens(5_000_000_000),
			books.entry(other, "2024-03-31", house).SetCostMicros(3_000_000_000).SetEstimatedMicros(20).SetRequests(3),
			books.entry(f, "2024-04-01", house).SetCostMicros(7),
			books.entry(newFirm(server.Client), "2024-03-01", house).SetCostMicros(7),
		).ExecX(books.ctx)

		has(t, f.inMarch2024(nil, "DAY"), is{
			"from": "2024-03-01", "rows.#.day": `["2024-03-01","2024-03-31"]`, "rows.#.usage.priced": "[true,false]", "rows.#.agentID": "[null,null]",
			"total.usage.costMicros": "3001000001", "total.usage.priced": "false", "total.requests": "5", "total.estimatedMicros": "20", "total.cacheHitRate": "0.75",
		})
		has(t, f.inMarch2024(nil, "AGENT"), is{"rows.#.agentName": `["other","coder"]`, "rows.#.usage.costMicros": "[3000000000,1000001]"})
		has(t, f.inMarch2024(nil), is{"rows.#.requests": "[5]", "rows.0.day": ""})
		has(t, f.inMarch2024(rig.Vars{"agentID": f.AgentID}, "MODEL"), is{"rows.#.model": `["house","mystery"]`, "total.usage.costMicros": "1000001"})
		has(t, f.inMarch2024(rig.Vars{"conversationID": other.ConversationID}, "DAY"), is{"rows.#.requests": "[3]"})
		has(t, f.inMarch2024(rig.Vars{"from": "2024-03-02", "to": "2024-03-30"}), is{"rows": "[]", "total.usage.priced": "true", "total.cacheHitRate": "0"})
		assert.Equal(t, `model,day,requests,input_tokens,output_tokens,cache_read_tokens,cache_write_tokens,cache_hit_rate,cost_usd,estimated_usd,priced
house,2024-03-01,1,10,900,75,15,0.7500,1.000001,0.000000,true
house,2024-03-31,3,0,0,0,0,0.0000,3000.000000,0.000020,true
mystery,2024-03-31,1,0,5000000000,0,0,0.0000,unpriced,0.000000,false
`, f.inMarch2024(nil, "MODEL", "DAY", "MODEL").Get("csv").Str)

		f.Do(`mutation($id: ID!) { deleteConversation(id: $id) }`, rig.Vars{"id": other.ConversationID})
		has(t, f.inMarch2024(nil, "CONVERSATION"), is{"rows.0.conversationID": other.ConversationID, "rows.#.conversationTitle": `[null,"coder's work"]`})
	})
}

func TestASpendReport(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, rig.Options{})
	books := openLedger(t, server, "")

	server.Case(t, "is of this month by day, for anyone in the workspace", func(t *testing.T, owner *rig.Client) {
		f, rival := newFirm(owner), newFirm(owner)
		f.spend(3)
		f.spend(4)
		reader, _ := owner.Join(f.WorkspaceID, "VIEWER")
		today := time.Now().UTC().Format(time.DateOnly)
		has(t, f.as(reader).report(nil), is{"from": today[:8] + "01", "to": today, "rows.0.day": today, "rows.#.requests": "[2]", "total.usage.costMicros": "70000"})

		reader.Refused("NOT_FOUND", spendQuery, rival.asking(nil))
		owner.Refused("NOT_FOUND", spendQuery, rival.asking(rig.Vars{"agentID": f.AgentID}))
		has(t, rival.report(rig.Vars{"conversationID": f.ConversationID}), is{"rows": "[]"})
	})

	server.Case(t, "has no cell that a spreadsheet would evaluate", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner).elsewhere("=1+1")
		want := map[string]string{
			"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", " \u00a0=1": " \u00a0'=1", "\t=1": "\t'=1", "\r=1": "\r'=1",
			"a;=1": "a;'=1", "a\n=1": "a\n'=1", `"=1`: `"'=1`, `a,"b"`: `a,"b"`, "gpt-5+x": "gpt-5+x",
		}
		for model := range want {
			books.entry(f, "2024-03-01", model).ExecX(books.ctx)
		}
		report := f.inMarch2024(nil, "MODEL", "CONVERSATION")
		lines, err := csv.NewReader(strings.NewReader(report.Get("csv").Str)).ReadAll()
		require.NoError(t, err)
		got := map[string]string{}
		for i, line := range lines[1:] {
			got[report.Get(fmt.Sprintf("rows.%d.model", i)).Str] = line[0]
			assert.Equal(t, "'=1+1", line[2])
		}
		assert.Equal(t, want, got)
	})

	server.Case(t, "refuses bad days, a long span and too many rows", func(t *testing.T, owner *rig.Client) {
		f := newFirm(owner)
		for _, input := range []rig.Vars{{"from": "2023-02-29"}, {"to": "2024-3-1"}, {"from": ""}, {"from": "2024-03-02", "to": "2024-03-01"}} {
			f.Refused("BAD_INPUT", spendQuery, f.asking(input))
		}
		f.report(rig.Vars{"from": "2010-01-01", "to": "2020-01-08"})
		f.Refused("LIMIT_EXCEEDED", spendQuery, f.asking(rig.Vars{"from": "2010-01-01", "to": "2020-01-09"}))

		require.NoError(t, books.db.Tx(books.ctx, func(ctx context.Context) error {
			_, err := store.SQLTx(ctx).ExecContext(ctx, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <= 10000)
				INSERT INTO spend_days (id, created_at, workspace_id, agent_id, conversation_id, day, model, requests)
				SELECT printf('%032d', i), CURRENT_TIMESTAMP, ?, ?, ?, '2024-03-01', 'model-' || i, 1 FROM n`, f.WorkspaceID, f.AgentID, f.ConversationID)
			return err
		}))
		f.Refused("LIMIT_EXCEEDED", spendQuery, f.asking(rig.Vars{"to": "2024-03-31", "groupBy": []string{"MODEL"}}))
		has(t, f.inMarch2024(nil, "DAY"), is{"total.requests": "10001"})
	})
}
