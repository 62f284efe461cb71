package journal

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect/sql"

	"rouse/domain"
	"rouse/ent"
)

// SumUsage adds up the runs of a query in the database, each with its subagents, and counts them.
func SumUsage(ctx context.Context, runs *ent.RunQuery) (used domain.Usage, count int, err error) {
	sum := func(name, expression string) ent.AggregateFunc {
		return func(*sql.Selector) string {
			return fmt.Sprintf("CAST(COALESCE(SUM(%s), 0) AS BIGINT) AS %s", expression, name)
		}
	}
	var rows []struct{ Input, Output, Reads, Writes, Cost, Unpriced, Runs int64 }
	err = runs.Aggregate(
		sum("input", "input_tokens + subagent_input_tokens"), sum("output", "output_tokens + subagent_output_tokens"),
		sum("reads", "cache_read_tokens + subagent_cache_read_tokens"), sum("writes", "cache_write_tokens + subagent_cache_write_tokens"),
		sum("cost", "cost_micros + subagent_cost_micros"), sum("unpriced", "CASE WHEN priced AND subagent_priced THEN 0 ELSE 1 END"), sum("runs", "1"),
	).Scan(ctx, &rows)
	if err != nil {
		return used, 0, err
	}
	all := rows[0]
	tokens := domain.Tokens{InputTokens: all.Input, OutputTokens: all.Output, CacheReadTokens: all.Reads, CacheWriteTokens: all.Writes}
	return domain.Usage{Tokens: tokens, CostMicros: all.Cost, Priced: all.Unpriced == 0}, int(all.Runs), nil
}
