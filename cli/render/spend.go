package render

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/internal/ptr"
)

// Spend writes a table with a column for each key, of which there is at least one, and a last row for the total.
func (s *Screen) Spend(report api.Spend, keys []domain.SpendKey) {
	s.table(func(columns io.Writer) {
		for _, key := range keys {
			fmt.Fprintf(columns, "%s\t", key)
		}
		fmt.Fprintln(columns, "REQUESTS\tIN\tOUT\tCACHE READ\tCACHE WRITE\tCACHE HITS\tCOST")
		for _, row := range report.Rows {
			for _, key := range keys {
				fmt.Fprintf(columns, "%s\t", group(row, key))
			}
			fmt.Fprintln(columns, figures(row))
		}
		fmt.Fprintln(columns, "total"+strings.Repeat("\t", len(keys))+figures(report.Total))
	})
}

func group(row api.SpendRow, key domain.SpendKey) string {
	switch key {
	case domain.SpendByDay:
		return Line(ptr.Value(row.Day), nameWidth)
	case domain.SpendByAgent:
		return Line(ptr.Value(row.AgentName), nameWidth)
	case domain.SpendByModel:
		return Line(ptr.Value(row.Model), taskWidth)
	}
	return cmp.Or(Line(ptr.Value(row.ConversationID)+" "+Line(ptr.Value(row.ConversationTitle), nameWidth), lineWidth), "-")
}

func figures(row api.SpendRow) string {
	used, price := row.Usage, cost(row.Usage)
	if row.EstimatedMicros > 0 {
		price += " (" + dollars(row.EstimatedMicros) + " estimated)"
	}
	return strings.Join([]string{
		grouped(row.Requests), grouped(used.InputTokens), grouped(used.OutputTokens), grouped(used.CacheReadTokens),
		grouped(used.CacheWriteTokens), fmt.Sprintf("%.0f%%", 100*row.CacheHitRate), price,
	}, "\t")
}
