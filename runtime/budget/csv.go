package budget

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"rouse/domain"
	"rouse/internal/ptr"
)

type column struct {
	name string
	cell func(SpendRow) string
}

var keyCells = map[domain.SpendKey][]column{
	domain.SpendByDay: {{"day", func(r SpendRow) string { return *r.Day }}},
	domain.SpendByAgent: {
		{"agent_id", func(r SpendRow) string { return r.AgentID.String() }},
		{"agent", func(r SpendRow) string { return inert(r.AgentName) }},
	},
	domain.SpendByModel: {{"model", func(r SpendRow) string { return inert(r.Model) }}},
	domain.SpendByConversation: {
		{"conversation_id", func(r SpendRow) string { return r.ConversationID.String() }},
		{"conversation", func(r SpendRow) string { return inert(r.ConversationTitle) }},
	},
}

var figureCells = []column{
	{"requests", func(r SpendRow) string { return fmt.Sprint(r.Requests) }},
	{"input_tokens", func(r SpendRow) string { return fmt.Sprint(r.Usage.InputTokens) }},
	{"output_tokens", func(r SpendRow) string { return fmt.Sprint(r.Usage.OutputTokens) }},
	{"cache_read_tokens", func(r SpendRow) string { return fmt.Sprint(r.Usage.CacheReadTokens) }},
	{"cache_write_tokens", func(r SpendRow) string { return fmt.Sprint(r.Usage.CacheWriteTokens) }},
	{"cache_hit_rate", func(r SpendRow) string { return fmt.Sprintf("%.4f", r.CacheHitRate()) }},
	{"cost_usd", cost},
	{"estimated_usd", func(r SpendRow) string { return dollars(r.EstimatedMicros) }},
	{"priced", func(r SpendRow) string { return strconv.FormatBool(r.Usage.Priced) }},
}

// CSV has a header, then a line for each row: what the report is grouped by, and the figures.
func (r SpendReport) CSV() string {
	var columns []column
	for _, key := range r.groupedBy {
		columns = append(columns, keyCells[key]...)
	}
	columns = append(columns, figureCells...)
	lines := make([][]string, 1+len(r.Rows))
	for _, c := range columns {
		lines[0] = append(lines[0], c.name)
		for i, row := range r.Rows {
			lines[1+i] = append(lines[1+i], c.cell(row))
		}
	}
	var text strings.Builder
	// Writing to memory cannot fail.
	_ = csv.NewWriter(&text).WriteAll(lines)
	return text.String()
}

func cost(r SpendRow) string {
	if !r.Usage.Priced && r.Usage.CostMicros == 0 {
		return "unpriced"
	}
	return dollars(r.Usage.CostMicros)
}

func dollars(micros int64) string { return fmt.Sprintf("%d.%06d", micros/1e6, micros%1e6) }

// formula matches what a spreadsheet could evaluate: a sign, perhaps after blanks or quotes, at the start of a
// cell or where a program that splits at semicolons, tabs or line ends would start one.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\pZ\pC"]*)([=+\-@＝＋－＠])`)

// inert puts an apostrophe before each such sign, which makes it text.
func inert(text *string) string { return formula.ReplaceAllString(ptr.Value(text), "$1$2'$3") }
